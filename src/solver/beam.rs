//! Finds the keys to press through some foreseen frames, by trying every move from each of the best few places.
//!
//! Its places and gaps are exact, so it can thread a gap that is narrower than a guide's cell.

use super::flight::Frame;
use super::guide::{Aims, Guide};
use super::hazards::Hazards;
use super::job::pause;
use super::moves::{MOVES, Move, ShipModel};
use crate::engine::Body;
use glam::Vec2;

const COST_OF_CHANGE: f32 = 2.5;
/// The ticks after these will be planned again before they are flown, and get a quarter of the care.
const CAREFUL_TICKS: usize = 40;
/// No more than a fifth of the places that are kept may be this near to one another.
const CROWD_RADIUS: f32 = 7.0;

#[derive(Clone, Copy)]
pub struct Beam {
    /// The keys change only this often.
    pub hold_ticks: usize,
    /// How many places are kept, and how far apart they must be.
    pub width: usize,
    pub spacing: f32,
}

#[derive(Clone, Copy)]
struct Node {
    place: Vec2,
    cost: f32,
    keys: Move,
    /// Its index among those before it.
    parent: usize,
}

/// What a plan is made from. `frames` are of the ticks that follow `tick`.
pub struct Outlook<'a> {
    pub tick: u32,
    pub place: Vec2,
    pub held: Move,
    pub frames: &'a [Frame],
    pub guide: &'a Guide,
    pub ship: &'a ShipModel,
    pub aims: Aims,
}

impl Outlook<'_> {
    /// Every move from each of `nodes` that is not hit in `frames`.
    fn expand(&self, nodes: &[Node], frames: &[Frame]) -> Vec<Node> {
        let (low, high) =
            nodes.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), it| (low.min(it.place), high.max(it.place)));
        let mut reached = Vec::with_capacity(nodes.len() * MOVES);
        for (parent, node) in nodes.iter().enumerate() {
            let cost_of = |keys| node.cost + if keys == node.keys { 0.0 } else { COST_OF_CHANGE };
            reached.extend(Move::all().map(|keys| Node { place: node.place, cost: cost_of(keys), keys, parent }));
        }
        let (mut near_any, mut near, mut reach) = (Hazards::default(), Hazards::default(), 0.0);
        for Frame { forces, hazards, .. } in frames {
            reach += self.ship.speed + forces.pull.abs().max_element();
            near_any.take_near(hazards, low - reach, high + reach, self.aims.gap);
            for family in reached.chunk_by_mut(|a, b| a.parent == b.parent) {
                let from = nodes[family[0].parent].place;
                near.take_near(&near_any, from - reach, from + reach, self.aims.gap);
                for node in family {
                    let position = self.ship.moved(node.place, node.keys, *forces);
                    let gap = near.gap(Body { position, velocity: position - node.place });
                    let cost = if gap > 0.01 { self.aims.cost_of_gap(gap) } else { f32::INFINITY };
                    (node.place, node.cost) = (position, node.cost + cost + self.aims.cost_of_place(position));
                }
            }
            reached.retain(|node| node.cost < f32::INFINITY);
        }
        reached
    }

    /// From the best.
    fn best_of(&self, nodes: &[Node], tick: u32, width: usize, spacing: f32) -> Vec<Node> {
        // No cost is negative, so their bits are in their order.
        let rank = |node: &Node| u64::from((node.cost + self.guide.cost_from(node.place, tick)).to_bits()) << 32;
        let mut order = Vec::from_iter(nodes.iter().zip(0..).map(|(node, index)| rank(node) | index));
        order.sort_unstable();
        let mut kept: Vec<Node> = Vec::with_capacity(width);
        for node in order.into_iter().map(|key| nodes[key as u32 as usize]) {
            let within =
                |radius: f32| kept.iter().filter(|it| it.place.distance_squared(node.place) < radius * radius).count();
            if within(spacing) == 0 && within(CROWD_RADIUS) <= width / 5 {
                kept.push(node);
                if kept.len() == width {
                    break;
                }
            }
        }
        kept
    }

    /// A move for each frame, or for as many as any ship survives.
    pub async fn plan(&self, Beam { hold_ticks, width, spacing }: Beam) -> Vec<Move> {
        let mut layers = vec![vec![Node { place: self.place, cost: 0.0, keys: self.held, parent: 0 }]];
        for (layer, frames) in self.frames.chunks(hold_ticks).enumerate() {
            let (reached, ticks) = (self.expand(&layers[layer], frames), layer * hold_ticks + frames.len());
            if reached.is_empty() {
                break;
            }
            let width = if ticks <= CAREFUL_TICKS { width } else { width / 4 };
            layers.push(self.best_of(&reached, self.tick + ticks as u32, width, spacing));
            pause().await;
        }
        let (mut moves, mut index) = (Vec::new(), 0);
        for layer in layers[1..].iter().rev() {
            moves.extend(std::iter::repeat_n(layer[index].keys, hold_ticks));
            index = layer[index].parent;
        }
        moves.reverse();
        moves
    }
}
