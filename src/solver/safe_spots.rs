//! Finds places at which a ship that presses nothing is never hit.

use super::flight::Frame;
use super::guide::Grid;
use super::job::{Job, Progress, pause};
use super::moves::{Move, ShipModel};
use crate::engine::share_out;
use crate::game::Game;
use glam::{Vec2, vec2};

const MAX_LISTED: usize = 8;
const SPOTS_AT_ONCE: usize = 32;
const TICKS_BETWEEN_PAUSES: u32 = 4;
/// When the spots that it has tried have taken this many ticks, it tries no more.
const MAX_TICKS: u64 = 5_000_000;

pub struct SafeSpots {
    /// Each has been played through the real game.
    pub spots: Vec<Vec2>,
    /// Whether every point of the grid was either tried or ruled out.
    pub is_complete: bool,
}

fn with_ship_at(spot: Vec2, start: &Game) -> Game {
    let mut game = start.clone();
    game.place_ship(spot);
    game
}

/// Whether each point is hit on the same tick wherever three ships stand. What does that is not aimed, and would hit a ship there.
async fn ruled_out(start: &Game, ticks: u32, grid: Grid, limits: Vec2) -> Result<Vec<bool>, String> {
    let mut games = [vec2(-0.9, 0.95), vec2(0.8, 0.1), vec2(-0.5, -0.9)].map(|spot| with_ship_at(spot * limits, start));
    games.iter_mut().for_each(Game::shield_ship);
    let mut is_hit = vec![false; grid.size().0 * grid.size().1];
    for _ in start.arena().tick..ticks {
        let mut gaps = Vec::new();
        for game in &mut games {
            let frame = Frame::play(game, Move::STILL)?;
            // From here on, a ship is no longer where it was put.
            if frame.forces.pull != Vec2::ZERO {
                return Ok(is_hit);
            }
            gaps.push(grid.gaps(&frame, 0.0));
        }
        for (index, is_hit) in is_hit.iter_mut().enumerate().filter(|(_, is_hit)| !**is_hit) {
            *is_hit = gaps.iter().all(|gaps| gaps.is_hit_at(index));
        }
        pause().await;
    }
    Ok(is_hit)
}

/// Plays each until it is hit, or reaches the tick `ticks`.
async fn stand_still(games: &mut [Game], ticks: u32, threads: usize) {
    let goes_on = |game: &Game| game.arena().tick < ticks && game.run().tally.hits == 0;
    while games.iter().any(goes_on) {
        share_out(threads, games.iter_mut(), |game| {
            let until = game.arena().tick + TICKS_BETWEEN_PAUSES;
            while goes_on(game) && game.arena().tick < until {
                game.tick(Move::STILL.input(), &mut ());
            }
        });
        pause().await;
    }
}

/// It tries points that are about a tick's flight apart: first a few that are far apart, with the corners, and then
/// those between. It stops when it has enough to list.
async fn search(mut start: Game, ticks: u32, progress: Progress) -> Result<SafeSpots, String> {
    let (ship, threads) = (ShipModel::of(&start), start.arena().options.threads);
    // A boss flies in before it fires, and a ship need not be in its way by then.
    while start.arena().tick < ticks
        && start.status().stage.is_some()
        && start.status().boss.is_none_or(|it| it.attack_age < 0)
    {
        start.tick(Move::STILL.input(), &mut ());
    }
    let grid = Grid::new(&ship, 1.0);
    let ((width, height), is_hit) = (grid.size(), ruled_out(&start, ticks, grid, ship.limits).await?);
    let coarseness = |at: usize, count: usize| if at == count - 1 { 7 } else { at.trailing_zeros().min(7) };
    let rank = |index: usize| 7 - coarseness(index % width, width).min(coarseness(index / width, height));
    let mut order =
        Vec::from_iter((0..is_hit.len()).filter(|&it| !is_hit[it]).map(|it| u64::from(rank(it)) << 32 | it as u64));
    order.sort_unstable();

    let (mut spots, mut ticks_played) = (Vec::new(), 0);
    for (number, batch) in order.chunks(SPOTS_AT_ONCE).enumerate() {
        progress.set((number * SPOTS_AT_ONCE) as u32, order.len() as u32);
        if spots.len() >= MAX_LISTED || ticks_played > MAX_TICKS {
            spots.truncate(MAX_LISTED);
            return Ok(SafeSpots { spots, is_complete: false });
        }
        let places = batch.iter().map(|&key| grid.point(key as u32 as usize));
        let mut games = Vec::from_iter(places.clone().map(|spot| with_ship_at(spot, &start)));
        stand_still(&mut games, ticks, threads).await;
        ticks_played += games.iter().map(|game| u64::from(game.arena().tick - start.arena().tick)).sum::<u64>();
        spots.extend(places.zip(&games).filter(|(_, game)| game.run().tally.hits == 0).map(|(spot, _)| spot));
    }
    let is_complete = spots.len() <= MAX_LISTED;
    spots.truncate(MAX_LISTED);
    Ok(SafeSpots { spots, is_complete })
}

/// Those of the first `ticks` of a game that has had none.
pub fn safe_spots(first: Game, ticks: u32) -> Job<SafeSpots> {
    Job::new(move |progress| search(first, ticks, progress))
}
