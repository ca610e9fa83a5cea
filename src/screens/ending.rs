//! What lies over a game that has ended: a heading, and the run's figures.

use super::run::Run;
use crate::{
    problem::grouped,
    sim::{World, arena::Outcome, scenes::Target},
    view::{
        horde_hud::clock,
        hud::flourish,
        palette::*,
        pen::{Pen, Style},
    },
};
use macroquad::prelude::*;

const ROW: f32 = 24.0;
const EPILOGUE: &str = "The wheels turn, the frost runs, and the lanterns go out.";

fn figures(world: &World, ticks: u32) -> Vec<(&'static str, String)> {
    let tally = &world.arena().tally;
    let mut figures = vec![
        ("Score", grouped(tally.score)),
        ("Time", clock(ticks)),
        ("Enemies", grouped(tally.kills)),
        ("Hits taken", grouped(tally.hits)),
    ];
    match world.status().horde {
        Some(horde) => figures.push(("Level", grouped(horde.level))),
        None => figures.extend([
            ("Graze", grouped(tally.grazes)),
            ("Bombs used", grouped(tally.bombs)),
            ("Attacks unscathed", format!("{} of {}", tally.bonuses, tally.attacks)),
        ]),
    }
    figures.extend((tally.continues > 0).then(|| ("Continues", grouped(tally.continues))));
    figures
}

/// `ticks` is when it ended. Gives the height at which a menu can follow.
pub fn draw(target: &Target, world: &World, run: Option<&Run>, ticks: u32, field: Rect, pen: &Pen) -> f32 {
    let (arena, figures) = (world.arena(), figures(world, ticks));
    let (heading, colour, note) = match (arena.outcome, target) {
        (Outcome::Won, Target::Story) => ("Morning", AMBER, EPILOGUE.to_owned()),
        (Outcome::Won, Target::Horde) => ("Dawn", AMBER, String::new()),
        (Outcome::Won, Target::Attack(..)) => {
            (if arena.tally.bonuses > 0 { "Unscathed" } else { "Survived" }, AMBER, String::new())
        }
        (Outcome::Won, _) => ("Stage clear", AMBER, String::new()),
        _ => ("Game over", ROSE, String::new()),
    };
    let (middle, height) = (field.center().x, figures.len() as f32 * ROW + 230.0);
    let mut y = (field.center().y - height / 2.0).max(field.y) + 44.0;
    pen.text(heading, vec2(middle, y), Style::display(44.0, colour).centred());
    flourish(vec2(middle, y + 16.0), 150.0, colour, pen);
    pen.text_within(&note, vec2(middle, y + 38.0), Style::display(13.5, FAINT).centred(), field.w);
    y += 68.0;

    let is_best = run.is_some_and(|run| run.best.is_some_and(|best| arena.tally.score > best));
    if let Some(mark) = run.and_then(Run::mark).or(is_best.then_some("a new best")) {
        pen.text(mark, vec2(middle - 68.0, y), Style::figures(10.0, MINT));
    }
    for (label, value) in &figures {
        pen.text(label, vec2(middle - 125.0, y), Style::display(16.0, FAINT));
        pen.text(value, vec2(middle + 125.0, y), Style::display(18.0, TEXT).right());
        y += ROW;
    }
    y - 6.0
}
