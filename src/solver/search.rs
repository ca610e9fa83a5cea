//! The search for a route, which may see the future and take back its moves.
//!
//! What is fired can depend on where the ship is, so no one forecast holds. It therefore goes on a few ticks at a time:
//! it plays its plan in a copy of the game, plans afresh against what was fired there, and plays that too before it
//! trusts it. When it is trapped, it goes back and tries harder, or another way.

use super::beam::{Beam, Outlook};
use super::flight::{Flight, Frame};
use super::guide::{Aims, Grid, Guide, WIDEST_GAP};
use super::job::{Job, Progress};
use super::moves::{Move, ShipModel};
use super::route::Route;
use crate::game::Game;
use fastrand::Rng;
use glam::vec2;
use std::rc::Rc;

/// A plan is for this many ticks. It is judged mostly by its first few, as the rest will be planned again.
const PLAN_TICKS: usize = 72;
const JUDGED_TICKS: usize = 32;
const MAX_REPLANS: usize = 3;
/// How far the guide of the whole attack looks, and how much of that must be left.
const FAR_TICKS: u32 = 3600;
const LEAST_FAR_TICKS: u32 = 900;
const TICKS_BETWEEN_CHECKPOINTS: u32 = 48;
const MAX_CHECKPOINTS: usize = 48;
/// A trap is behind it once it has gone this far past.
const TICKS_PAST_TRAP: u32 = 40;
/// All the traps of a route together have this many times the retries of one.
const RETRIES_OF_A_ROUTE: usize = 6;
/// It is drawn faintly to where it started, and strongly to a place that a retry picks.
const HOME_DRAW: f32 = 0.0004;
const LURE_DRAW: f32 = 0.01;

#[derive(Clone, Copy)]
struct Effort {
    beam: Beam,
    /// Ticks that are flown for each plan.
    stride: usize,
    fineness: f32,
}

const USUAL: Effort = Effort { beam: Beam { hold_ticks: 4, width: 32, spacing: 1.5 }, stride: 16, fineness: 1.0 };
const HARDER: Effort = Effort { beam: Beam { hold_ticks: 2, width: 64, spacing: 1.0 }, stride: 8, fineness: 1.0 };
const HARDEST: Effort = Effort { beam: Beam { hold_ticks: 1, width: 96, spacing: 0.4 }, stride: 8, fineness: 2.0 };

/// What it tries at a trap, in turn: the ticks to go back, the effort, and whether it is lured to somewhere else.
const RETRIES: [(u32, Effort, bool); 14] = [
    (60, HARDER, false),
    (120, USUAL, true),
    (300, USUAL, false),
    (60, HARDEST, false),
    (240, USUAL, true),
    (120, HARDER, true),
    (480, USUAL, true),
    (240, HARDEST, false),
    (240, HARDER, true),
    (960, USUAL, false),
    (120, HARDER, true),
    (480, USUAL, true),
    (480, HARDER, true),
    (1920, USUAL, true),
];

/// It first keeps to wide gaps, and settles for narrower ones only when this many retries have failed at one place.
const LEAST_GAPS: [(f32, usize); 3] = [(6.0, 2), (2.5, 4), (0.0, RETRIES.len())];

/// A game that has not been hit, and how it got there.
#[derive(Clone)]
struct Attempt {
    game: Game,
    moves: Vec<Move>,
    margin: f32,
    /// Earlier games, each with its margin. The oldest are dropped.
    checkpoints: Vec<(Rc<Game>, f32)>,
}

impl Attempt {
    fn tick(&self) -> u32 {
        self.game.arena().tick
    }

    fn fly(&mut self, flight: &Flight, ticks: usize) {
        for (&keys, frame) in flight.moves.iter().zip(&flight.frames).take(ticks) {
            if self.tick().is_multiple_of(TICKS_BETWEEN_CHECKPOINTS) {
                self.checkpoints.drain(..usize::from(self.checkpoints.len() == MAX_CHECKPOINTS));
                self.checkpoints.push((Rc::new(self.game.clone()), self.margin));
            }
            self.game.tick(keys.input(), &mut ());
            self.moves.push(keys);
            self.margin = self.margin.min(frame.gap);
        }
    }

    fn taken_back(&self, ticks: u32) -> Attempt {
        let kept = self.checkpoints.iter().rposition(|(game, _)| game.arena().tick + ticks <= self.tick()).unwrap_or(0);
        let Some((game, margin)) = self.checkpoints.get(kept) else { return self.clone() };
        let (moves, checkpoints) =
            (self.moves[..game.arena().tick as usize].to_vec(), self.checkpoints[..kept].to_vec());
        Attempt { game: Game::clone(game), moves, margin: *margin, checkpoints }
    }
}

struct Search {
    ship: ShipModel,
    last_tick: u32,
    aims: Aims,
    /// A gap as narrow as this counts as a trap.
    least_gap: f32,
    threads: usize,
    progress: Progress,
}

/// Lower is better.
fn cost_of(flight: &Flight, tick: u32, aims: Aims, guide: &Guide) -> f32 {
    let (clear, judged) = (flight.ticks_wider_than(0.0), &flight.frames[..flight.frames.len().min(JUDGED_TICKS)]);
    let gaps: f32 = judged.iter().take(clear).map(|frame| aims.cost_of_gap(frame.gap)).sum();
    let then = guide.cost_from(judged[judged.len() - 1].ship.position, tick + judged.len() as u32);
    gaps + then + (flight.frames.len() - clear) as f32 * if clear < judged.len() { 10_000.0 } else { 1.0 }
}

impl Search {
    /// Of the danger that two ships both meet, and so that probably any would. One makes `moves`. The other flies
    /// far from it, or with `is_alone` there is none.
    async fn far_guide(
        &self,
        from: &Game,
        moves: &[Move],
        is_alone: bool,
        ticks: u32,
        fineness: f32,
        aims: Aims,
    ) -> Result<Guide, String> {
        let (grid, mut first, tick) = (Grid::new(&self.ship, fineness), from.clone(), from.arena().tick);
        first.shield_ship();
        let away = if from.arena().player.body.position.x > 0.0 { Move::UP_AND_LEFT } else { Move::UP_AND_RIGHT };
        let (mut second, mut all) = ((!is_alone).then(|| first.clone()), Vec::new());
        let ticks = ticks.min(self.last_tick - tick) as usize;
        while all.len() < ticks {
            let (done, count) = (all.len(), PLAN_TICKS.min(ticks - all.len()));
            let frames =
                Frame::play_all(&mut first, (done..done + count).map(|at| moves.get(at).copied().unwrap_or_default()))
                    .await?;
            all.extend(grid.gaps_in(&frames, aims.gap, self.threads).await);
            if let Some(second) = &mut second {
                let frames = Frame::play_all(second, std::iter::repeat_n(away, count)).await?;
                let others = grid.gaps_in(&frames, aims.gap, self.threads).await;
                all[done..].iter_mut().zip(&others).for_each(|(own, other)| own.keep_shared(other));
            }
        }
        Ok(Guide::new(tick, &all, grid, &self.ship, aims, None).await)
    }

    /// The best flight that it can find from where `attempt` is. `known` is one from there that has been played.
    async fn next_flight(
        &self,
        attempt: &Attempt,
        known: Flight,
        far: &Guide,
        effort: Effort,
        aims: Aims,
    ) -> Result<Flight, String> {
        let (tick, place, ship) = (attempt.tick(), attempt.game.arena().player.body.position, &self.ship);
        let (grid, held) = (Grid::new(ship, effort.fineness), attempt.moves.last().copied().unwrap_or_default());
        let ticks = (PLAN_TICKS + effort.stride).min((self.last_tick - tick) as usize);
        let (mut flights, mut first_guide) = (vec![known], None);
        for _ in 0..MAX_REPLANS {
            let frames = &flights[flights.len() - 1].frames;
            let frames = &frames[..frames.len().min(PLAN_TICKS)];
            let gaps = grid.gaps_in(frames, aims.gap, self.threads).await;
            let guide = Guide::new(tick, &gaps, grid, ship, aims, Some(far)).await;
            let moves = Outlook { tick, place, held, frames, guide: &guide, ship, aims }.plan(effort.beam).await;
            let flight = Flight::fly(&attempt.game, moves, ticks).await?;
            let is_as_foreseen = |(played, foreseen): (&Frame, &Frame)| {
                played.gap > 0.0
                    && played.gap + 0.5 > foreseen.hazards.gap(played.ship).min(attempt.margin).min(aims.gap)
            };
            if flight.frames.iter().zip(frames).take(JUDGED_TICKS).all(is_as_foreseen) {
                return Ok(flight);
            }
            flights.push(flight);
            first_guide.get_or_insert(guide);
        }
        // What follows the ship foils each plan that is made against it, and may be escaped by simply flying on.
        for keys in Move::all() {
            flights.push(Flight::fly(&attempt.game, vec![keys; ticks], ticks).await?);
        }
        let guide = first_guide.as_ref().unwrap_or(far);
        let costs = Vec::from_iter(flights.iter().map(|flight| cost_of(flight, tick, aims, guide)));
        let best = (0..flights.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
        Flight::fly(&attempt.game, flights.swap_remove(best).moves, ticks).await
    }

    /// Gives whether it has got to `goal`. Otherwise it is left on the tick before a gap that is too narrow.
    async fn fly_on(
        &self,
        attempt: &mut Attempt,
        goal: u32,
        far: &Guide,
        effort: Effort,
        aims: Aims,
    ) -> Result<bool, String> {
        let ticks = PLAN_TICKS.min((self.last_tick - attempt.tick()) as usize);
        let mut flight = Flight::fly(&attempt.game, Vec::new(), ticks).await?;
        while attempt.tick() < goal {
            // Much more room than it has had at its tightest is not worth more changes of direction.
            let aims = Aims { gap: (attempt.margin + 6.0).clamp(10.0, aims.gap), ..aims };
            flight = self.next_flight(attempt, flight, far, effort, aims).await?;
            let (clear, stride) = (flight.ticks_wider_than(self.least_gap), effort.stride.min(flight.frames.len()));
            attempt.fly(&flight, clear.min(stride));
            self.progress.set(attempt.tick(), self.last_tick);
            if clear < stride {
                return Ok(false);
            }
            flight.drop_first(stride);
        }
        Ok(true)
    }

    /// Gives whether `best` has got past its trap. If not, it is the attempt that got furthest.
    async fn escape(&self, best: &mut Attempt, retries: usize, retries_left: &mut usize) -> Result<bool, String> {
        let (goal, mut random) =
            ((best.tick() + TICKS_PAST_TRAP).min(self.last_tick), Rng::with_seed(best.tick().into()));
        for (index, (back, effort, is_lured)) in RETRIES.into_iter().enumerate().take(retries.min(*retries_left)) {
            *retries_left -= 1;
            let lure = (vec2(random.f32(), random.f32()) * 2.0 - 1.0) * self.ship.limits;
            let aims = if is_lured { Aims { home: lure, draw: LURE_DRAW, ..self.aims } } else { self.aims };
            let mut attempt = best.taken_back(back);
            // Every other guide is of all that was fired at the trapped route, aimed or not.
            let (moves, ticks) = (&best.moves[attempt.moves.len()..], goal - attempt.tick() + 300);
            let far = self.far_guide(&attempt.game, moves, index % 2 == 0, ticks, effort.fineness, aims).await?;
            let is_past = self.fly_on(&mut attempt, goal, &far, effort, aims).await?;
            if attempt.tick() > best.tick() {
                *best = attempt;
            }
            if is_past {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn run(&mut self, first: &Game) -> Result<Route, String> {
        let mut best = Attempt { game: first.clone(), moves: Vec::new(), margin: WIDEST_GAP, checkpoints: Vec::new() };
        let (mut far, last_tick) = (None::<Guide>, self.last_tick);
        let good_until = |far: &Guide| if far.last == last_tick { far.last } else { far.last - LEAST_FAR_TICKS };
        for (least_gap, retries) in LEAST_GAPS {
            let (mut retries_left, mut is_going) = (retries * RETRIES_OF_A_ROUTE, true);
            self.least_gap = least_gap;
            while is_going && best.tick() < last_tick {
                let guide = match far.take().filter(|far| best.tick() < good_until(far)) {
                    Some(guide) => guide,
                    None => self.far_guide(&best.game, &[], false, FAR_TICKS, 1.0, self.aims).await?,
                };
                is_going = self.fly_on(&mut best, good_until(&guide), &guide, USUAL, self.aims).await?
                    || self.escape(&mut best, retries, &mut retries_left).await?;
                far = Some(guide);
            }
        }
        // Whatever the search believes, only this counts.
        Route::fly(first, &best.moves, last_tick).await
    }
}

/// The aims of a ship that starts in `first`.
pub(super) fn usual_aims(first: &Game) -> Aims {
    Aims { gap: WIDEST_GAP, home: first.arena().player.body.position, draw: HOME_DRAW }
}

/// The best route that it finds through the first `ticks` of a game that has had none.
pub fn solve(first: Game, ticks: u32) -> Job<Route> {
    Job::new(async move |progress| {
        Search {
            ship: ShipModel::of(&first),
            last_tick: ticks,
            aims: usual_aims(&first),
            least_gap: 0.0,
            threads: first.arena().options.threads,
            progress,
        }
        .run(&first)
        .await
    })
}
