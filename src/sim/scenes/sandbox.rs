//! A scene of one pattern file.

use super::{Scene, Status};
use crate::sim::{
    arena::Arena,
    hash::Digest,
    script::{Anchor, Scripts, Side},
    ship::Stakes,
};
use glam::{Vec2, vec2};

const SAFE_TICKS: u32 = 60;

#[derive(Clone)]
pub struct Sandbox {
    path: String,
    emitter: Vec2,
}

impl Sandbox {
    fn open(path: &str, emitter: Vec2, arena: &Arena, scripts: &mut Scripts) -> Sandbox {
        let pattern = scripts.patterns.load(arena.content.pattern(path), Side::Hostile, &[]);
        scripts.add_emitter(pattern, Anchor::Point(emitter), arena.generator("sandbox"));
        Sandbox { path: path.to_owned(), emitter }
    }

    pub fn to_dodge(path: &str, arena: &mut Arena, scripts: &mut Scripts) -> Sandbox {
        let height = arena.field.half_size.y;
        arena.launch_ship(vec2(0.0, height * 0.75), Stakes::Counted { safe_ticks: SAFE_TICKS });
        Sandbox::open(path, vec2(0.0, height * -0.375), arena, scripts)
    }

    pub fn to_trace(path: &str, target: Vec2, cull: bool, arena: &mut Arena, scripts: &mut Scripts) -> Sandbox {
        arena.launch_ship(target, Stakes::Absent);
        if !cull {
            arena.field.margin = f32::INFINITY;
        }
        Sandbox::open(path, Vec2::ZERO, arena, scripts)
    }
}

impl Scene for Sandbox {
    fn status<'a>(&'a self, arena: &'a Arena) -> Status<'a> {
        Status { title: &arena.content.pattern(&self.path).name, emitter: Some(self.emitter), ..Status::default() }
    }

    fn digest(&self, _: &mut Digest) {}

    fn duplicate(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}
