//! `bench --drawing`: the CPU time to hand a scene to GL, against macroquad's `draw_texture`.

use crate::{
    library::Library,
    measure::{
        statistics::{percentile, sorted},
        timed,
    },
    sim::{World, ship::Input},
    view::{Effects, FieldPainter, camera::Camera, flush, pen::Pen},
};
use macroquad::prelude::*;
use nanoserde::SerJson;

const USUAL_FRAMES: u32 = 20;

#[derive(SerJson)]
struct Comparison {
    live: usize,
    instanced_ms: f64,
    draw_texture_ms: f64,
    draw_calls: u32,
    uploaded_bytes: usize,
}

/// The two take turns, a frame each. Gives their medians as JSON.
pub async fn compare_drawing(mut world: World, library: Library, frames: Option<u32>) -> Result<String, String> {
    let (mut painter, mut pen, effects) = (FieldPainter::new(), Pen::new(), Effects::default());
    if let Some(problem) = painter.compile_shaders(&library).first() {
        return Err(problem.to_string());
    }
    let texture = Texture2D::from_image(&Image::gen_image_color(4, 4, PINK));
    let (mut instanced, mut textured, mut work) = (Vec::new(), Vec::new(), painter.take_work());
    for _ in 0..frames.unwrap_or(USUAL_FRAMES).max(1) {
        world.tick(Input::default(), &mut ());
        pen.fit_window();
        let camera = Camera::fit(world.arena().field.half_size, pen.window());
        instanced.push(timed(|| painter.draw(&world, &effects, &camera, &pen, 0.0)));
        work = painter.take_work();
        next_frame().await;
        textured.push(timed(|| {
            for table in world.arena().entities.tables() {
                table.visit(|_, body, _| {
                    let at = camera.project(body.position) * pen.scale;
                    draw_texture(&texture, at.x, at.y, WHITE);
                });
            }
            flush();
        }));
        next_frame().await;
    }
    let [instanced_ms, draw_texture_ms] = [instanced, textured].map(|times| percentile(&sorted(times), 0.5));
    let live = world.arena().entities.total();
    let comparison = Comparison {
        live,
        instanced_ms,
        draw_texture_ms,
        draw_calls: work.draw_calls,
        uploaded_bytes: work.uploaded_bytes,
    };
    Ok(comparison.serialize_json() + "\n")
}
