//! A pilot who sees the field late, knows nothing of what will be fired, and takes nothing back.

use super::beam::{Beam, Outlook};
use super::flight::Frame;
use super::guide::{Grid, Guide};
use super::hazards::{FAR, Hazards};
use super::job::{Job, pause};
use super::moves::{Forces, Move, ShipModel};
use super::rating::Rating;
use super::route::Route;
use super::search::usual_aims;
use crate::engine::World;
use crate::game::Game;
use std::collections::VecDeque;

const TICKS_BETWEEN_LOOKS: u32 = 8;
const FORESEEN_TICKS: usize = 48;
const BEAM: Beam = Beam { hold_ticks: 4, width: 24, spacing: 1.5 };
/// With no forecast to guide it, it keeps more firmly to the low middle, where there is most time to react.
const HOME_DRAW: f32 = 0.003;

/// What follows the present tick of `game`, if nothing more is fired and nothing changes its mind after `seen`.
async fn foresee(mut seen: World, game: &Game) -> Result<Vec<Frame>, String> {
    let (mut frames, ship) = (Vec::new(), game.arena().player.body);
    seen.arena.player.body = ship;
    while frames.len() < FORESEEN_TICKS {
        seen.coast();
        if seen.arena.tick > game.arena().tick {
            frames.push(Frame { forces: Forces::of(&seen.arena), hazards: Hazards::of(&seen.arena)?, ship, gap: FAR });
        }
        pause().await;
    }
    Ok(frames)
}

async fn choose_moves(seen: World, game: &Game, held: Move, first: &Game) -> Result<Vec<Move>, String> {
    let (tick, place, ship) = (game.arena().tick, game.arena().player.body.position, &ShipModel::of(game));
    let (frames, grid, mut aims) = (&foresee(seen, game).await?, Grid::new(ship, 1.0), usual_aims(first));
    aims.draw = HOME_DRAW;
    let gaps = grid.gaps_in(frames, aims.gap, game.arena().options.threads).await;
    let guide = &Guide::new(tick, &gaps, grid, ship, aims, None).await;
    Ok(Outlook { tick, place, held, frames, guide, ship, aims }.plan(BEAM).await)
}

/// Flies the first `ticks` of a game that has had none, seeing it as it was `reaction` ticks ago. The route ends at
/// its first hit, and the rating goes on through every hit.
pub fn react(first: Game, ticks: u32, reaction: u32) -> Job<(Route, Rating)> {
    Job::new(async move |progress| {
        let (mut game, mut moves, mut gaps) = (first.clone(), Vec::<Move>::new(), Vec::new());
        let (mut sights, mut plan) = (VecDeque::new(), Vec::new().into_iter());
        for tick in 0..ticks {
            sights.extend((tick + reaction).is_multiple_of(TICKS_BETWEEN_LOOKS).then(|| game.world().clone()));
            if sights.front().is_some_and(|seen: &World| seen.arena.tick + reaction == tick)
                && let Some(seen) = sights.pop_front()
            {
                plan = choose_moves(seen, &game, moves.last().copied().unwrap_or_default(), &first).await?.into_iter();
            }
            let keys = plan.next().unwrap_or_default();
            moves.push(keys);
            gaps.push(Frame::play(&mut game, keys)?.gap);
            progress.set(tick, ticks);
            pause().await;
        }
        Ok((Route::fly(&first, &moves, ticks).await?, Rating::of(&gaps)))
    })
}
