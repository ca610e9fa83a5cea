//! What is found by running a spare copy of the world: one bullet's path, and where all of them pass.

use super::transport::SLICE_SECONDS;
use crate::{
    platform,
    screens::session::Session,
    sim::{
        World,
        arena::Arena,
        store::{Handle, Kind},
    },
    view::{camera::Camera, palette::*, pen::Pen},
};
use macroquad::prelude::*;

/// A path is followed this many ticks to either side of the moment at which its bullet was picked.
const PATH_TICKS: u32 = 1200;
/// A click picks a bullet whose edge is this near, in the pen's units.
const PICK_REACH: f32 = 14.0;
const MOST_CELLS_A_SIDE: f32 = 224.0;
/// With more bullets than this, the heat map leaves ticks out.
const MOST_BULLETS_A_TICK: usize = 20_000;

/// Past the recorded inputs, its ship stands still.
struct Spare {
    world: World,
    until: u32,
}

impl Spare {
    /// Runs a slice, showing each tick to `look`, which gives whether to go on. Gives whether there is more.
    fn run(&mut self, session: &Session, mut look: impl FnMut(&Arena) -> bool) -> bool {
        let end = platform::seconds() + SLICE_SECONDS / 2.0;
        while self.world.arena().tick < self.until && platform::seconds() < end {
            self.world.tick(session.tape().input_after(self.world.arena().tick).unwrap_or(session.orders), &mut ());
            if !look(self.world.arena()) {
                return false;
            }
        }
        self.world.arena().tick < self.until
    }
}

pub struct Selection {
    pub handle: Handle,
    /// Where it was after each tick from `born` on.
    path: Vec<Vec2>,
    pub born: Option<u32>,
    spare: Option<Spare>,
    /// Those of the timeline that it was found in. In another, its handle may be another bullet's.
    pub rewrites: u32,
}

impl Selection {
    /// The bullet nearest to `point`, which is in the pen's units.
    pub fn pick(point: Vec2, camera: &Camera, session: &Session) -> Option<Selection> {
        let (arena, mut nearest) = (session.world.arena(), (PICK_REACH, None));
        for table in arena.entities.of_kind(Kind::Bullet).chain(arena.entities.of_kind(Kind::Shot)) {
            table.visit(|slot, body, sprite| {
                let gap = camera.project(body.position).distance(point) - sprite.radius() * camera.zoom;
                if gap < nearest.0 && !sprite.is_hidden() {
                    nearest = (gap, Some(table.handle(slot)));
                }
            });
        }
        let handle = nearest.1?;
        let spare = Spare {
            world: session.tape().before(arena.tick.saturating_sub(PATH_TICKS)).clone(),
            until: arena.tick + PATH_TICKS,
        };
        Some(Selection { handle, path: Vec::new(), born: None, spare: Some(spare), rewrites: session.tape().rewrites })
    }

    pub fn update(&mut self, session: &Session) {
        let look = |arena: &Arena| {
            let Some(bullet) = arena.entities.get(self.handle) else { return self.path.is_empty() };
            if self.path.is_empty() {
                self.born = Some(arena.tick - 1);
                self.path.push(bullet.body.position - bullet.body.velocity);
            }
            self.path.push(bullet.body.position);
            true
        };
        if !self.spare.as_mut().is_some_and(|spare| spare.run(session, look)) {
            self.spare = None;
        }
    }

    /// Solid behind it, and dashed ahead.
    pub fn draw(&self, arena: &Arena, camera: &Camera, pen: &Pen) {
        let age = arena.tick.saturating_sub(self.born.unwrap_or(0)) as usize;
        for (tick, pair) in self.path.windows(2).enumerate().filter(|&(tick, _)| tick < age || tick % 6 < 3) {
            let [from, to] = [pair[0], pair[1]].map(|point| camera.project(point));
            if camera.area.contains(to) {
                pen.line(from, to, 1.6, if tick < age { AMBER } else { TEXT.with_alpha(0.7) });
            }
        }
        if let Some(bullet) =
            arena.entities.get(self.handle).filter(|bullet| camera.area.contains(camera.project(bullet.body.position)))
        {
            pen.ring(camera.project(bullet.body.position), bullet.sprite.radius() * camera.zoom + 6.0, AMBER);
        }
    }
}

/// For each place, on how many ticks a ship there would have been touched.
pub struct Heat {
    spare: Spare,
    counts: Vec<u32>,
    cell: f32,
    size: UVec2,
    texture: Option<Texture2D>,
    pub rewrites: u32,
}

impl Heat {
    pub fn new(session: &Session) -> Heat {
        let mut world = session.tape().before(0).clone();
        // A ship that stopped bullets would leave a shadow, which would look like a safe spot.
        world.shield_ship();
        let field = world.arena().field.half_size * 2.0;
        let cell = field.max_element() / MOST_CELLS_A_SIDE;
        let size = (field / cell).ceil().as_uvec2();
        let counts = vec![0; (size.x * size.y) as usize];
        Heat { spare: Spare { world, until: 0 }, counts, cell, size, texture: None, rewrites: session.tape().rewrites }
    }

    pub fn update(&mut self, session: &Session) {
        self.spare.until = session.length();
        if self.spare.world.arena().tick >= self.spare.until {
            return;
        }
        let (cell, size, counts) = (self.cell, self.size, &mut self.counts);
        self.spare.run(session, |arena| {
            let reach = arena.content.tuning.ship.hit_radius;
            let mut stamp = |centre: Vec2, radius: f32| {
                let (centre, radius) =
                    ((centre + arena.field.half_size) / cell - 0.5, ((radius + reach) / cell).max(0.71));
                let (low, high) = ((centre - radius).ceil().as_uvec2(), (centre + radius + 1.0).as_uvec2().min(size));
                for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
                    counts[(y * size.x + x) as usize] +=
                        u32::from(vec2(x as f32, y as f32).distance_squared(centre) <= radius * radius);
                }
            };
            if (arena.tick as usize).is_multiple_of(arena.entities.bullets() / MOST_BULLETS_A_TICK + 1) {
                for table in arena.entities.of_kind(Kind::Bullet).chain(arena.entities.of_kind(Kind::Shot)) {
                    // Twice a tick, so that a fast one leaves a line.
                    table.visit(|_, body, sprite| {
                        let shares = [0.0, 0.5].into_iter().filter(|_| !sprite.is_hidden());
                        shares.for_each(|share| stamp(body.position - body.velocity * share, sprite.hit_radius()));
                    });
                }
            }
            for laser in arena.lasers.iter().filter(|laser| laser.lit <= arena.tick) {
                let step = laser.hit_radius() + reach;
                (0..=(laser.length / step) as u32).for_each(|along| {
                    stamp(laser.origin.position + laser.direction * along as f32 * step, laser.hit_radius())
                });
            }
            true
        });
        self.paint();
    }

    /// Green where nothing has passed, and from blue to yellow as more has.
    fn paint(&mut self) {
        let mean = self.counts.iter().map(|&count| count as f32).sum::<f32>() / self.counts.len() as f32;
        let colour = |&count: &u32| -> [u8; 4] {
            let heat = count as f32 / (count as f32 + mean * 2.0 + 1.0);
            let cool = vec3(0.08, 0.06, 0.3).lerp(vec3(0.7, 0.12, 0.35), (heat * 2.0).min(1.0));
            let colour = if count == 0 {
                vec3(0.1, 0.5, 0.36)
            } else {
                cool.lerp(vec3(1.0, 0.8, 0.3), (heat * 2.0 - 1.0).max(0.0))
            };
            Color::from_vec(colour.extend(0.8)).into()
        };
        let image = Image {
            bytes: self.counts.iter().flat_map(colour).collect(),
            width: self.size.x as u16,
            height: self.size.y as u16,
        };
        self.texture.get_or_insert_with(|| Texture2D::from_image(&image)).update(&image);
    }

    pub fn draw(&self, area: Rect, pen: &Pen) {
        let params = DrawTextureParams { dest_size: Some(area.size() * pen.scale), ..Default::default() };
        self.texture.iter().for_each(|texture| {
            draw_texture_ex(texture, area.x * pen.scale, area.y * pen.scale, WHITE, params.clone())
        });
    }
}
