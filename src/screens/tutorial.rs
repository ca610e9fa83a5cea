//! The tutorial. Each lesson stays until the player has done what it says, or until it times out.

use super::controls::Controls;
use crate::game::{Game, Input, Outcome};
use crate::saves::Action;
use crate::view::{Camera, Pen, Style, palette::*};
use macroquad::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lesson {
    Move,
    Fire,
    Focus,
    Graze,
    Collect,
    Bomb,
}

const LESSONS: [Lesson; 6] = [Lesson::Move, Lesson::Fire, Lesson::Focus, Lesson::Graze, Lesson::Collect, Lesson::Bomb];
const MIN_TICKS: u32 = 150;
const MAX_TICKS: u32 = 540;
const FADE_TICKS: u32 = 40;

#[derive(Default)]
pub struct Tutorial {
    index: usize,
    age: u32,
    /// The `age` at which the player did what the lesson says.
    completed_at: Option<u32>,
}

impl Tutorial {
    pub fn is_finished(&self) -> bool {
        self.index == LESSONS.len()
    }

    /// Call after each tick, with that tick's input. A lesson waits while the ship is hit or dead.
    pub fn update(&mut self, input: Input, game: &Game) {
        let (arena, run) = (game.arena(), game.run());
        let Some(&lesson) = LESSONS.get(self.index) else { return };
        if run.outcome != Outcome::Running || run.ship.rescue_until.is_some() {
            return;
        }
        self.age += 1;
        let top_zone = run.content.tuning.items.top_zone - arena.bounds.half_size.y;
        let is_done = match lesson {
            Lesson::Move => input.steer != Vec2::ZERO,
            Lesson::Fire => input.fire,
            Lesson::Focus => input.focus,
            Lesson::Graze => run.tally.grazes > 0,
            Lesson::Collect => arena.player.body.position.y < top_zone,
            Lesson::Bomb => input.bomb || run.tally.bombs > 0,
        };
        self.completed_at = self.completed_at.or(is_done.then_some(self.age));
        if self.age >= self.end() {
            *self = Tutorial { index: self.index + 1, ..Tutorial::default() };
        }
    }

    fn end(&self) -> u32 {
        self.completed_at.map_or(MAX_TICKS, |age| (age + FADE_TICKS).max(MIN_TICKS))
    }

    pub fn draw(&self, controls: &Controls, camera: &Camera, pen: &Pen) {
        let Some(&lesson) = LESSONS.get(self.index) else { return };
        let (key, by_touch) = (|action| controls.label(action), controls.by_touch());
        let instruction = match lesson {
            Lesson::Move if by_touch => "Drag anywhere to fly",
            Lesson::Move => &format!("Fly with {}", key(Action::Left)),
            Lesson::Fire if by_touch => "The ship fires by itself",
            Lesson::Fire => &format!("Hold {} to fire", key(Action::Fire)),
            Lesson::Focus if by_touch => "Tap FOCUS to slow down, or speed up",
            Lesson::Focus => &format!("Hold {} to slow down", key(Action::Focus)),
            Lesson::Graze => "Let a bullet pass close by",
            Lesson::Collect => "Fly near the top",
            Lesson::Bomb if by_touch => "Tap BOMB when you are cornered",
            Lesson::Bomb => &format!("Press {} to bomb", key(Action::Bomb)),
        };
        let reason = match lesson {
            Lesson::Fire => "Orange items give it more power",
            Lesson::Focus => "Only the dot in the middle can be hit",
            Lesson::Graze => "Each graze makes every item worth more",
            Lesson::Collect => "Every item on the field comes to you",
            Lesson::Bomb => "It saves you even just after a hit",
            Lesson::Move => "",
        };
        let opacity = self.age.min(self.end() - self.age) as f32 / 20.0;
        let (at, colour) = (camera.project(vec2(0.0, 40.0)), if self.completed_at.is_some() { MINT } else { TEXT });
        // The words shrink with a phone's narrow field.
        let scale = (camera.area.w / 370.0).min(1.0);
        pen.text_within(
            instruction,
            at,
            Style::text(21.0 * scale, colour).centred().outlined().faded(opacity),
            camera.area.w,
        );
        let style = Style::text(15.0 * scale, TEXT).centred().outlined().faded(opacity);
        pen.text_within(reason, at + vec2(0.0, 23.0), style, camera.area.w);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lessons_end_within_a_minute_and_sooner_for_one_who_follows_them() {
        let game = crate::game::tests::game_of("stage1");
        let obedient = Input { steer: Vec2::X, fire: true, focus: true, bomb: true, ..Input::default() };
        let ticks = [Input::default(), obedient].map(|input| {
            let mut tutorial = Tutorial::default();
            let is_last_tick = |_: &u32| {
                tutorial.update(input, &game);
                tutorial.is_finished()
            };
            (1..).find(is_last_tick).unwrap()
        });
        assert_eq!(ticks, [6 * MAX_TICKS, 2 * MAX_TICKS + 4 * MIN_TICKS]);
        assert!(ticks[0] <= 3600);
    }

    #[test]
    fn no_lesson_is_used_up_while_the_ship_is_dead() {
        let (mut game, mut tutorial) = (crate::game::tests::game_of("stage1"), Tutorial::default());
        while game.run().outcome == Outcome::Running {
            game.tick(Input::default(), &mut ());
        }
        (0..6 * MAX_TICKS).for_each(|_| tutorial.update(Input { steer: Vec2::X, ..Input::default() }, &game));
        assert_eq!((game.run().outcome, tutorial.index, tutorial.age), (Outcome::Lost, 0, 0));
    }
}
