//! What came of some moves when they were played through the real game.

use super::flight::Frame;
use super::hazards::least_distance;
use super::job::pause;
use super::moves::Move;
use crate::engine::{Id, Kind, Origin};
use crate::game::content::Content;
use crate::game::scenes::{Target, attack_ticks};
use crate::game::{Game, Input};
use glam::Vec2;

/// No wider a margin is looked for.
pub const MAX_MARGIN: f32 = 16.0;
const PATTERN_TICKS: u32 = 1800;
/// What lies this near to a trapped ship is part of the trap.
const TRAP_RADIUS: f32 = 24.0;
const MAX_TRAP_LINES: usize = 4;

/// How long `target` is to be dodged for. An attack's time includes its announcement.
pub fn default_ticks(target: &Target, content: &Content) -> u32 {
    let Target::Attack(stage, index) = target else { return PATTERN_TICKS };
    content.stages[stage].attacks().nth(*index).map_or(0, |(.., attack)| attack_ticks(attack))
}

/// Where a route is hit.
pub struct Trap {
    pub tick: u32,
    pub place: Vec2,
    /// The steps that fired what hit it, and then what lay round it.
    pub origins: Vec<Origin>,
}

pub struct Route {
    /// One for each tick, up to and with any hit.
    pub inputs: Vec<Input>,
    /// Where the ship is after each tick, from 0.
    pub path: Vec<Vec2>,
    /// The gap in each tick that it survives, from 1.
    pub gaps: Vec<f32>,
    pub trap: Option<Trap>,
}

impl Trap {
    fn of(game: &Game) -> Trap {
        let (arena, patterns, place) =
            (game.arena(), &game.world().scripts.patterns, game.arena().player.body.position);
        let is_near = |id: Id| {
            let bullet = arena.entities.at(id);
            let is_hostile = id.table().kind() == Kind::Bullet && arena.is_harmful(id, bullet.sprite);
            is_hostile && bullet.body.is_within(place, TRAP_RADIUS + bullet.sprite.radius())
        };
        let bullets = arena.entities.sources().filter(|&(id, _)| is_near(id)).map(|(_, source)| source);
        let tails = arena.tails.iter().filter(|tail| tail.is_hostile() && tail.is_within(place, TRAP_RADIUS));
        let lasers = arena.lasers.iter().filter(|laser| {
            let distance = least_distance(laser.beam().position - place, laser.beam().velocity);
            laser.is_hostile() && laser.lit <= arena.tick && distance <= TRAP_RADIUS + laser.radius
        });
        let around = bullets.chain(tails.filter_map(|tail| tail.source())).map(|source| patterns.bullet_origin(source));
        let around = around.chain(lasers.map(|laser| patterns.laser_origin(laser.pattern, laser.place)));
        let mut origins: Vec<Origin> = Vec::new();
        for origin in game.run().last_hit.iter().filter_map(|hit| hit.origin.clone()).chain(around) {
            let is_new = origins.iter().all(|known| (known.path(), known.place) != (origin.path(), origin.place));
            origins.extend((is_new && origins.len() < MAX_TRAP_LINES).then_some(origin));
        }
        Trap { tick: arena.tick, place, origins }
    }
}

impl Route {
    /// Plays a copy of `first` for `ticks`, or until it counts a hit. After its `moves`, the ship stands still.
    pub(super) async fn fly(first: &Game, moves: &[Move], ticks: u32) -> Result<Route, String> {
        let mut game = first.clone();
        let mut route =
            Route { inputs: vec![], path: vec![game.arena().player.body.position], gaps: vec![], trap: None };
        while game.arena().tick < ticks && route.trap.is_none() {
            let keys = moves.get(route.inputs.len()).copied().unwrap_or_default();
            let frame = Frame::play(&mut game, keys)?;
            route.inputs.push(keys.input());
            route.path.push(frame.ship.position);
            route.trap = (game.run().tally.hits > 0).then(|| Trap::of(&game));
            route.gaps.extend(route.trap.is_none().then_some(frame.gap));
            pause().await;
        }
        // A pattern that has been stopped fires nothing, and to outlast that is no proof.
        game.errors().next().map_or(Ok(route), |error| Err(error.to_string()))
    }

    /// How many it survives.
    pub fn ticks(&self) -> u32 {
        self.gaps.len() as u32
    }

    /// 0 if it is hit.
    pub fn margin(&self) -> f32 {
        self.gaps.iter().fold(if self.trap.is_some() { 0.0 } else { MAX_MARGIN }, |least, &gap| least.min(gap))
    }

    /// How often the keys change.
    pub fn changes(&self) -> usize {
        self.inputs.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }
}
