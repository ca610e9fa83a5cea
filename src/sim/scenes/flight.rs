//! The enemies of a stage's waves, each on its path.

use crate::sim::{
    arena::Arena,
    content::{EnemyKind, Path, Squad},
    entity::{Body, Entity},
    hash,
    rules::Straight,
    script::{Anchor, Scripts, Side},
    store::Handle,
};
use glam::{Vec2, vec2};
use std::{
    hash::{Hash, Hasher},
    rc::Rc,
};

/// An enemy opens fire once it is this far inside the field, so that nothing comes from off screen.
const IN_VIEW: f32 = 8.0;

/// One enemy on its path. It is an ordinary row, whose velocity is set here each tick.
#[derive(Clone)]
pub struct Flight {
    pub enemy: Handle,
    kind: Rc<EnemyKind>,
    path: Rc<Path>,
    shift: Vec2,
    flip: f32,
    age: u32,
    /// The generator of its attack, until that starts.
    unarmed: Option<fastrand::Rng>,
}

impl Hash for Flight {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.enemy, self.age, self.unarmed.is_some()).hash(state);
        hash::floats(&[self.shift.x, self.shift.y, self.flip], state);
    }
}

impl Flight {
    /// Adds the members of `squad` that start on this tick of its act. `place` tells it from every other squad.
    pub fn launch(squad: &Squad, clock: u32, place: (u64, usize), flights: &mut Vec<Flight>, arena: &mut Arena) {
        for member in (0..squad.count).filter(|member| squad.at + member * squad.gap == clock) {
            let shift = squad.shift + squad.step * member as f32;
            for (side, &flip) in squad.flips.iter().enumerate() {
                let (kind, start) =
                    (squad.enemy.clone(), (squad.path.at(0).unwrap_or_default() + shift) * vec2(flip, 1.0));
                let enemy = arena.entities.spawn(Entity::new(Body::at(start), Straight {}, kind.sprite, kind.enemy));
                let unarmed = Some(arena.generator((place, member, side)));
                flights.push(Flight { enemy, kind, path: squad.path.clone(), shift, flip, age: 0, unarmed });
            }
        }
    }

    fn position(&self) -> Option<Vec2> {
        self.path.at(self.age).map(|point| (point + self.shift) * vec2(self.flip, 1.0))
    }

    /// Whether it is still flying.
    pub fn fly(&mut self, arena: &mut Arena, scripts: &mut Scripts) -> bool {
        self.age += 1;
        let Some(next) = self.position() else {
            arena.entities.remove(self.enemy);
            return false;
        };
        if arena.entities.update(self.enemy, |enemy| enemy.body.velocity = next - enemy.body.position).is_none() {
            return false;
        }
        let is_in_view = next.abs().cmple(arena.field.half_size - IN_VIEW).all();
        if let (Some(attack), Some(random)) = (&self.kind.attack, self.unarmed.take_if(|_| is_in_view)) {
            let pattern = scripts.patterns.load(arena.content.pattern(attack), Side::Hostile, &[]);
            scripts.add_emitter(pattern, Anchor::Enemy(self.enemy), random);
        }
        true
    }
}
