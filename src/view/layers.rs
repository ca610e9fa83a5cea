//! Sorts the entities that are in view into layers, and draws each layer.

use super::atlas::Atlas;
use super::dots::{Dots, Projection, boldness, split};
use super::game_id::GameId;
use super::gather::Gathered;
use super::gpu::{Gpu, Instance, Material, PaintedInstance, Program, Uniforms};
use super::painted::{self, Drawn};
use super::pictures::Pictures;
use super::resident::ResidentBullets;
use super::ribbons::Ribbons;
use super::shade::Shading;
use super::style::{ANY_SIZE, LEAST_PIXELS, style};
use crate::engine::{Arena, Kind, TableId};
use crate::game::Game;
use glam::{Vec2, vec2};

pub const SHOT_OPACITY: f32 = 0.6;
/// An enemy keeps its shape down to this share of the size at which a bullet loses its own.
const SPECK_SHARE: f32 = 0.75;
/// Ranges of radii, from small to large. Enemies and bullets are drawn one size class at a time.
const SIZE_CLASSES: [Vec2; 3] = [vec2(0.0, 7.0), vec2(7.0, 14.0), vec2(14.0, ANY_SIZE.y)];

/// Sprites in the order of their tables and rows. An entity never changes row, so those that overlap do not flicker.
struct Layer {
    material: Material,
    opacity: f32,
    sprites: Vec<Instance>,
    is_in_atlas: bool,
    /// These go under the rest, because additive light would wash out a plain bullet.
    painted: Vec<PaintedInstance>,
}

impl Layer {
    fn new(material: Material, opacity: f32) -> Layer {
        Layer { material, opacity, sprites: Vec::new(), is_in_atlas: false, painted: Vec::new() }
    }

    fn draw(&self, atlas: &Atlas, pictures: &mut Pictures, gpu: &mut Gpu, frame: &Uniforms) {
        let uniforms = Uniforms { style: style(self.material, ANY_SIZE).into(), ..frame.faded(self.opacity) };
        match atlas.texture().filter(|_| self.is_in_atlas) {
            Some(atlas) => gpu.stamp_sprites(self.material, &self.sprites, atlas, &uniforms),
            None => pictures.draw_sprites(self.material, &self.sprites, gpu, &uniforms),
        }
    }
}

fn size_class(radius: f32) -> usize {
    SIZE_CLASSES[1..].iter().filter(|radii| radius >= radii.x).count()
}

pub struct Layers {
    pub pictures: Pictures,
    pickups: Layer,
    shots: Layer,
    /// One for each size class.
    enemies: [Layer; 3],
    bullets: [Layer; 3],
    harmless_bullets: Vec<PaintedInstance>,
    ribbons: Ribbons,
    /// As `dots::boldness` gives it.
    boldness: f32,
    dots: Dots,
    specks: Dots,
    resident: ResidentBullets,
    atlas: Atlas,
    gathered: Gathered,
    /// The sprites of a table that has more than one size class.
    unsorted: Vec<Instance>,
}

impl Default for Layers {
    fn default() -> Layers {
        Layers {
            pictures: Pictures::default(),
            pickups: Layer::new(Material::Pickup, 1.0),
            shots: Layer::new(Material::Shot, SHOT_OPACITY),
            enemies: SIZE_CLASSES.map(|_| Layer::new(Material::Enemy, 1.0)),
            bullets: SIZE_CLASSES.map(|_| Layer::new(Material::Bullet, 1.0)),
            harmless_bullets: Vec::new(),
            ribbons: Ribbons::default(),
            boldness: 1.0,
            dots: Dots::default(),
            specks: Dots::default(),
            resident: ResidentBullets::default(),
            atlas: Atlas::default(),
            gathered: Gathered::default(),
            unsorted: Vec::new(),
        }
    }
}

impl Layers {
    fn each_with_atlas(&mut self) -> (impl Iterator<Item = &mut Layer>, &mut Atlas) {
        let layers = self.bullets.iter_mut().chain(&mut self.enemies).chain([&mut self.shots, &mut self.pickups]);
        (layers, &mut self.atlas)
    }

    /// Call once in a frame, before drawing any layer. `frame` has the camera, the clock and the palette.
    pub fn prepare(&mut self, game: &Game, game_id: GameId, projection: Projection, gpu: &mut Gpu, frame: &Uniforms) {
        let (arena, zoom) = (game.arena(), frame.frame[2]);
        let is_resident = self.resident.update(arena, game_id, projection.dot_radius, zoom, gpu);
        self.atlas.start(zoom, &self.pictures.looks);
        self.resident.add_to_atlas(&mut self.atlas, gpu);
        self.collect(arena, projection, is_resident);
        if let Some(boss) = game.status().boss {
            // It is drawn apart, in its pose.
            let is_boss = |quad: &Instance| (quad.position, quad.sprite) == (boss.position, boss.sprite);
            self.enemies[size_class(boss.sprite.radius())].sprites.retain(|quad| !is_boss(quad));
        }
        self.boldness = boldness(arena.entities.count(Kind::Bullet), arena.bounds.half_size * 2.0 * zoom);
        let shading = Shading::new(&frame.palette, arena.tick);
        self.collect_painted(arena, projection, &shading, zoom);
        self.ribbons.prepare(arena, projection, &shading, zoom);
        let (layers, atlas) = self.each_with_atlas();
        for Layer { material, opacity, sprites, is_in_atlas, .. } in layers {
            *is_in_atlas = gpu.has(Program::Stamp(*material)) && atlas.add(*material, *opacity, sprites);
        }
        self.atlas.paint(&mut self.pictures, gpu, frame);
    }

    fn collect(&mut self, arena: &Arena, projection: Projection, is_resident: bool) {
        self.each_with_atlas().0.for_each(|layer| layer.sprites.clear());
        for dots in [&mut self.dots, &mut self.specks] {
            dots.places.clear();
            dots.sprites.clear();
        }
        for table in arena.entities.tables().iter().filter(|table| table.count() > 0) {
            let (layers, dots) = match table.id.kind() {
                Kind::Bullet => (&mut self.bullets[..], Some(&mut self.dots)),
                Kind::Shot => (std::slice::from_mut(&mut self.shots), None),
                Kind::Enemy => (&mut self.enemies[..], Some(&mut self.specks)),
                Kind::Pickup => (std::slice::from_mut(&mut self.pickups), None),
            };
            let (last, (least, most)) = (layers.len() - 1, table.radii());
            let class = |radius| size_class(radius).min(last);
            let quads =
                if class(least) == class(most) { &mut layers[class(least)].sprites } else { &mut self.unsorted };
            if is_resident && table.id == TableId::StraightBullets {
                self.resident.add_other_quads(table, projection, quads);
            } else if let (Kind::Pickup, Some(size)) = (table.id.kind(), self.pictures.largest_item()) {
                // A picture in an item's place may be larger than the item.
                let wider = Projection { half_size: projection.half_size + size * 2.0, ..projection };
                split(&self.gathered.of(table), wider, None, quads);
                quads.iter_mut().for_each(|quad| quad.sprite = self.pictures.for_item(quad.sprite));
                // Items of all kinds lie mixed, and each look takes a draw call.
                quads.sort_by_key(|quad| quad.sprite.own_look());
            } else {
                let dot_radius = projection.dot_radius * if table.id.kind() == Kind::Enemy { SPECK_SHARE } else { 1.0 };
                split(&self.gathered.of(table), Projection { dot_radius, ..projection }, dots, quads);
            }
            for instance in self.unsorted.drain(..) {
                layers[class(instance.sprite.radius())].sprites.push(instance);
            }
        }
    }

    fn collect_painted(&mut self, arena: &Arena, projection: Projection, shading: &Shading, zoom: f32) {
        self.each_with_atlas().0.for_each(|layer| layer.painted.clear());
        self.harmless_bullets.clear();
        for table in arena.entities.tables().iter().filter(|table| arena.paints.is_used_by(table.id)) {
            let is_hostile = table.id.kind() == Kind::Bullet;
            let layers = if is_hostile { &mut self.bullets[..] } else { std::slice::from_mut(&mut self.shots) };
            let class = |radius| if is_hostile { size_class(radius) } else { 0 };
            // The smallest bullet is as large as a dot would be.
            let least_radius = (LEAST_PIXELS / zoom).max(projection.dot_radius * self.boldness * f32::from(is_hostile));
            painted::collect(table, arena, projection, (shading, least_radius), |drawn| match drawn {
                Drawn::Plain(quad) => layers[class(quad.sprite.radius())].sprites.push(quad),
                Drawn::Painted(quad) if is_hostile && quad.shade.harmless > 0 => self.harmless_bullets.push(quad),
                Drawn::Painted(quad) => layers[class(quad.sprite.radius())].painted.push(quad),
            });
        }
    }

    pub fn draw_pickups(&mut self, gpu: &mut Gpu, frame: &Uniforms) {
        self.pickups.draw(&self.atlas, &mut self.pictures, gpu, frame);
    }

    pub fn draw_shots(&mut self, gpu: &mut Gpu, frame: &Uniforms) {
        let dim = frame.faded(SHOT_OPACITY);
        gpu.draw_ribbons(&self.ribbons.of_shots, &dim);
        self.pictures.draw_painted(Material::PaintedShot, &self.shots.painted, gpu, &dim);
        self.shots.draw(&self.atlas, &mut self.pictures, gpu, frame);
    }

    /// Large over small.
    pub fn draw_enemies(&mut self, gpu: &mut Gpu, frame: &Uniforms) {
        gpu.draw_dots(Material::Speck, &self.specks.places, &self.specks.sprites, frame);
        self.enemies.iter().for_each(|layer| layer.draw(&self.atlas, &mut self.pictures, gpu, frame));
    }

    /// Hostile trails, and the hostile tails and bullets that cannot hurt now.
    pub fn draw_harmless(&mut self, gpu: &mut Gpu, frame: &Uniforms) {
        gpu.draw_ribbons(&self.ribbons.harmless, frame);
        self.pictures.draw_painted(Material::PaintedBullet, &self.harmless_bullets, gpu, frame);
    }

    /// Over their tails, and small over large. `window` is in device pixels.
    pub fn draw_bullets(&mut self, window: Vec2, gpu: &mut Gpu, frame: &Uniforms) {
        gpu.draw_ribbons(&self.ribbons.harmful, frame);
        for (layer, radii) in self.bullets.iter().zip(SIZE_CLASSES).rev() {
            self.pictures.draw_painted(Material::PaintedBullet, &layer.painted, gpu, frame);
            self.resident.draw_quads(radii, &self.atlas, gpu, frame);
            layer.draw(&self.atlas, &mut self.pictures, gpu, frame);
        }
        let uniforms = Uniforms { style: [window.x, window.y, self.boldness, 0.0], ..*frame };
        self.resident.draw_dots(gpu, &uniforms);
        gpu.draw_dots(Material::Dot, &self.dots.places, &self.dots.sprites, &uniforms);
    }
}
