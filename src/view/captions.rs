//! Draws the text on a stage's field: its title, the names of bosses and attacks, and rewards.

use super::boss::Banner;
use super::camera::Camera;
use super::effects::{Effects, Reward};
use super::ornaments::draw_divider;
use super::palette::*;
use super::pen::{Pen, Style};
use super::{boss_bar, tally};
use crate::game::scenes::{ANNOUNCEMENT_TICKS, BossStatus, HINT_TICKS, STAGE_CLEAR_TICKS, StageStatus};
use crate::game::{Game, Outcome, Run};
use crate::problem::grouped;
use macroquad::prelude::*;

const OPENING_TICKS: f32 = 210.0;
const REWARD_TICKS: f32 = 110.0;
const MAX_SUBTITLE_LINES: usize = 3;

/// From 0 up to 1 and down again, over `length` ticks.
fn fade(tick: f32, length: f32) -> f32 {
    (tick.min(length - tick) / 24.0).clamp(0.0, 1.0)
}

pub fn draw(game: &Game, effects: &Effects, camera: &Camera, pen: &Pen) {
    let (run, status) = (game.run(), game.status());
    let (Some(stage), None) = (status.stage, status.dialogue) else { return };
    if let Some(boss) = &status.boss {
        draw_boss(boss, camera, pen);
    } else if let Some(ticks) = stage.cleared.and_then(|ticks| ticks.checked_sub(STAGE_CLEAR_TICKS / 4)) {
        // It waits for the boss's last burst.
        let age = ticks as f32 - 24.0;
        if age > 0.0 && run.outcome == Outcome::Running {
            return tally::draw(&stage, &run.tally, age, camera, pen);
        }
    } else if run.outcome == Outcome::Running {
        draw_opening(&stage, run, camera, pen);
        stage.hint.into_iter().for_each(|(text, age)| draw_hint(text, age, camera, pen));
    }
    draw_rewards(run, effects, camera, pen);
}

fn draw_rewards(run: &Run, effects: &Effects, camera: &Camera, pen: &Pen) {
    let age_of = |reward| Some(effects.reward_ages[reward as usize] as f32).filter(|&age| age < REWARD_TICKS);
    let style = |size, colour, age: f32| {
        Style::heading(size, colour).centred().outlined().faded(fade(age + 16.0, REWARD_TICKS + 16.0))
    };
    if let Some(age) = age_of(Reward::Bonus) {
        let at = camera.project(vec2(0.0, -14.0 - 26.0 * (age / 30.0).min(1.0).powi(2)));
        pen.text("Unscathed", at, style(26.0, AMBER, age));
        pen.text(&format!("+{}", grouped(run.tally.last_bonus)), at + vec2(0.0, 24.0), style(19.0, TEXT, age));
    }
    let power = if run.power_level() == run.content.tuning.power.levels { "Full power" } else { "Power up" };
    for (reward, text, y, colour) in [(Reward::Life, "Extra life", 128.0, ROSE), (Reward::Power, power, 148.0, AMBER)] {
        if let Some(age) = age_of(reward) {
            pen.text(text, camera.project(vec2(0.0, y - age * 0.1)), style(18.0, colour, age));
        }
    }
}

/// At most `MAX_SUBTITLE_LINES`. What is left over joins the last line, which is then cut short.
fn subtitle_lines(text: &str, style: Style, width: f32, pen: &Pen) -> Vec<String> {
    let mut lines = pen.wrap(text, style, width);
    let last = lines.split_off(lines.len().min(MAX_SUBTITLE_LINES) - 1).concat();
    lines.push(last);
    lines
}

/// A title, a rule and a subtitle, whose last line has its baseline at `foot`.
fn draw_title(title: &str, below: &str, foot: Vec2, width: f32, accent: Color, opacity: f32, pen: &Pen) -> Vec2 {
    let size = (width / 20.0).clamp(12.0, 16.0);
    let (style, step) = (Style::text(size, accent).centred().outlined().faded(opacity), size + 3.0);
    let lines = subtitle_lines(below, style, width, pen);
    let first = foot - vec2(0.0, (lines.len() - 1) as f32 * step);
    for (row, line) in lines.iter().enumerate() {
        pen.text_within(line.trim_end(), first + vec2(0.0, row as f32 * step), style, width);
    }
    let baseline = first - vec2(0.0, size + 22.0);
    draw_divider(baseline + vec2(0.0, 14.0), width * 0.42 * opacity.sqrt(), accent.with_alpha(opacity), pen);
    let style = Style::heading((width / 9.0).min(42.0), TEXT).centred().outlined().faded(opacity);
    pen.text_fitted(title, baseline, style, width, 14.0);
    baseline
}

fn draw_opening(stage: &StageStatus, run: &Run, camera: &Camera, pen: &Pen) {
    // The name waits for an opening dialogue to end.
    let age = (stage.age - stage.dialogue_ticks) as f32;
    let opacity = fade(age, OPENING_TICKS);
    if opacity <= 0.0 || stage.stage.name.is_empty() {
        return;
    }
    // The tutorial's hint lies just below.
    let (foot, width) = (camera.project(vec2(0.0, -22.0 - age * 0.03)), camera.area.w * 0.92);
    let baseline = draw_title(&stage.stage.name, &stage.stage.about, foot, width, AMBER, opacity, pen);
    if let Some(index) = run.content.story().iter().position(|&(scene, _)| scene == stage.scene) {
        let style = Style::heading(16.0, AMBER).centred().outlined().faded(opacity);
        pen.text(&format!("Stage {}", index + 1), baseline - vec2(0.0, (width / 9.0).min(42.0) + 2.0), style);
    }
}

/// Its first line says what to do, and any others say why.
fn draw_hint(text: &str, age: u32, camera: &Camera, pen: &Pen) {
    let (scale, mut at) = ((camera.area.w / 370.0).min(1.0), camera.project(vec2(0.0, -34.0)));
    for (index, part) in text.split('\n').enumerate() {
        let (size, colour) = if index == 0 { (21.0 * scale, AMBER) } else { (15.0 * scale, TEXT) };
        let style = Style::text(size, colour).centred().outlined().faded(fade(age as f32, HINT_TICKS as f32));
        for line in pen.wrap(part, style, camera.area.w * 0.92) {
            pen.text(line.trim_end(), at, style);
            at.y += size + 3.0;
        }
    }
}

fn draw_boss(boss: &BossStatus, camera: &Camera, pen: &Pen) {
    let is_entering = boss.attack_age < -ANNOUNCEMENT_TICKS;
    if !is_entering {
        boss_bar::draw(boss, camera.area, pen);
    }
    let Some(banner) = Banner::of(boss) else { return };
    let seconds = boss.ticks_left.div_ceil(60);
    let task = format!("Survive for {seconds} second{}", if seconds == 1 { "" } else { "s" });
    let (title, below, accent) = match (is_entering, boss.is_survival) {
        (true, _) => (boss.name, boss.about, AMBER),
        (false, true) => (boss.attack, &*task, boss_bar::ICE),
        (false, false) => (boss.attack, boss.name, AMBER),
    };
    // The portrait has the left of the band.
    let (band, drift) = (banner.area(camera), (1.0 - banner.openness) * 30.0 - banner.age * 8.0);
    let foot = vec2(band.x + band.w * 0.68 + drift, band.center().y + 34.0);
    draw_title(title, below, foot, band.w * 0.58, accent, banner.openness.powi(3), pen);
}
