//! `trace`: where a pattern's bullets are, as CSV.

use super::arguments::{SharedArgs, TraceArgs, TraceColumn};
use super::load::load_pattern;
use super::{Failure, fail_on_problems, open_assets};
use crate::engine::pattern::look::{Colour, Look};
use crate::engine::pattern::{angle::degrees_between, bulletml::NO_TOP};
use crate::engine::{Entity, Id, Kind, Setup};
use crate::game::{Game, Input, scenes::Target};
use crate::platform;
use crate::trees::CollectTree;
use clap::ValueEnum;
use glam::Vec2;
use std::{collections::BTreeSet, io::Write};

pub fn trace(options: &TraceArgs, shared: &SharedArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let names = options.columns.iter().filter_map(TraceColumn::to_possible_value);
    let header = names.map(|name| name.get_name().to_owned()).collect::<Vec<_>>().join(",");
    let mut assets = open_assets(shared)?;
    let path = load_pattern(&options.file, &mut assets)?;
    let target = Target::Trace { path, origin: options.origin, target: options.target, cull: !options.no_cull };
    if let [problem] = assets.problems_for(&target).collect::<Vec<_>>()[..]
        && problem.problem.cause == NO_TOP
    {
        // BulletML allows a file with no top action, so this is a warning and the trace is empty.
        platform::say(problem);
        return Ok(writeln!(out, "{header}")?);
    }
    fail_on_problems(assets.problems_for(&target))?;
    let setup = shared.setup(assets.limits_for(&target));
    let setup =
        Setup { rank: options.rank.unwrap_or(setup.rank), fixed_random: options.rand, health: options.health, ..setup };
    let mut game = Game::new(&target, setup, assets.content().clone(), shared.engines()[0]);

    writeln!(out, "{header}")?;
    for tick in options.at.iter().copied().chain(shared.ticks).collect_tree::<BTreeSet<u32>>() {
        // Once nothing is left, no later tick has a row.
        while game.arena().tick < tick && !game.world().is_finished() {
            game.tick(Input::default(), &mut ());
            fail_on_problems(game.errors())?;
        }
        for (id, bullet) in game.arena().entities.records().filter(|(id, _)| id.table().kind() == Kind::Bullet) {
            let cells: Vec<String> =
                options.columns.iter().map(|&column| cell(column, tick, id, &bullet, &game)).collect();
            writeln!(out, "{}", cells.join(","))?;
        }
    }
    Ok(())
}

fn cell(column: TraceColumn, tick: u32, id: Id, bullet: &Entity, game: &Game) -> String {
    let world = game.world();
    // Adding zero turns -0 into 0.
    let number = |number: f32| (number + 0.0).to_string();
    match column {
        TraceColumn::Tick => tick.to_string(),
        TraceColumn::X => number(bullet.body.position.x),
        TraceColumn::Y => number(bullet.body.position.y),
        TraceColumn::Heading => number(degrees_between(Vec2::Y, bullet.heading()) as f32),
        TraceColumn::Speed => number(bullet.speed()),
        TraceColumn::Look => match bullet.sprite.own_look() {
            Some(number) => {
                let mut looks = game.run().content.names.looks.iter();
                looks
                    .find(|(_, look)| usize::from(look.number) == number)
                    .map(|(name, _)| name.clone())
                    .unwrap_or_default()
            }
            None => Look::NAMES[usize::from(bullet.sprite.look())].to_owned(),
        },
        TraceColumn::Colour => match world.arena.paints.of(id, bullet.sprite).rgb {
            Some([red, green, blue]) => format!("#{red:02x}{green:02x}{blue:02x}"),
            None => Colour::NAMES[bullet.sprite.colour() as usize].to_owned(),
        },
        TraceColumn::Size => number(bullet.sprite.radius()),
        TraceColumn::Line => {
            bullet.role.source().map_or(0, |source| world.scripts.patterns.bullet_origin(source).place.line).to_string()
        }
    }
}
