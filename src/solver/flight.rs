//! Plays a copy of the real game, to see what it would fire at a ship that made certain moves.

use super::hazards::{Circle, Hazards};
use super::job::pause;
use super::moves::{Forces, Move};
use crate::engine::{Body, HitBy};
use crate::game::Game;

/// One tick, as it was or is foreseen to be.
pub struct Frame {
    pub forces: Forces,
    pub hazards: Hazards,
    pub ship: Body,
    /// Above 0 unless the ship was hit.
    pub gap: f32,
}

impl Frame {
    /// Plays a tick. A hit costs the ship nothing, so that what follows can still be seen.
    pub fn play(game: &mut Game, keys: Move) -> Result<Frame, String> {
        let (forces, hits) = (Forces::of(game.arena()), game.run().tally.hits);
        game.tick(keys.input(), &mut ());
        let (arena, run, mut hazards) = (game.arena(), game.run(), Hazards::of(game.arena())?);
        let hit = run.last_hit.as_ref().map(|last| last.hit).filter(|_| run.tally.hits > hits);
        // A bullet ends as it hits, and so is no longer on the field.
        if let Some(hit) = hit.filter(|hit| matches!(hit.by, HitBy::Bullet(_)) && hit.body != arena.player.body) {
            let reach = hit.sprite.hit_radius(&arena.own_hitboxes) + arena.player.hit_radius;
            hazards.moving.push(Circle { body: hit.body, reach });
        }
        let ship = arena.player.body;
        let gap = if hit.is_some() { 0.0 } else { hazards.gap(ship).max(f32::MIN_POSITIVE) };
        if hit.is_some() {
            game.forgive_hit();
        }
        Ok(Frame { forces, hazards, ship, gap })
    }

    pub async fn play_all(game: &mut Game, moves: impl Iterator<Item = Move>) -> Result<Vec<Frame>, String> {
        let mut frames = Vec::new();
        for keys in moves {
            frames.push(Frame::play(game, keys)?);
            pause().await;
        }
        Ok(frames)
    }
}

/// Some moves, and a frame for each.
#[derive(Default)]
pub struct Flight {
    pub moves: Vec<Move>,
    pub frames: Vec<Frame>,
}

impl Flight {
    /// After its `moves`, the ship stands still.
    pub async fn fly(from: &Game, mut moves: Vec<Move>, ticks: usize) -> Result<Flight, String> {
        moves.resize(ticks, Move::STILL);
        Ok(Flight { frames: Frame::play_all(&mut from.clone(), moves.iter().copied()).await?, moves })
    }

    /// How long its gap stays wider than `least`. With 0, that is until it is hit.
    pub fn ticks_wider_than(&self, least: f32) -> usize {
        self.frames.iter().take_while(|frame| frame.gap > least).count()
    }

    pub fn drop_first(&mut self, ticks: usize) {
        self.moves.drain(..ticks);
        self.frames.drain(..ticks);
    }
}
