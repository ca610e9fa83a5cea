//! `bench --drawing`: the CPU time to hand a scene to GL, against macroquad's `draw_texture` or another scene.

use crate::assets::Assets;
use crate::game::{Game, Input};
use crate::measure::statistics::{percentile, sorted};
use crate::measure::timed;
use crate::view::{Camera, Effects, FieldPainter, FieldView, GameId, Pen, flush, wait_for_gpu};
use macroquad::prelude::*;
use nanoserde::SerJson;

const DEFAULT_FRAMES: u32 = 20;

/// Medians. A software renderer shades its vertices inside GL's draw calls, so those are timed apart.
#[derive(SerJson)]
struct Comparison {
    live: usize,
    /// Includes the upload, but not the draw calls.
    instanced_ms: f64,
    instanced_gl_ms: f64,
    /// The first frame sends a whole table, and the rest only its changes if it stays on the GPU.
    uploaded_bytes: f64,
    first_frame_ms: f64,
    first_frame_bytes: f64,
    /// The time to build macroquad's batches. Their upload comes later, with the draw calls.
    draw_texture_ms: f64,
    draw_texture_gl_ms: f64,
}

/// One frame of one scene, or the medians of many.
#[derive(SerJson)]
struct Cost {
    live: f64,
    /// As `instanced_ms`.
    cpu_ms: f64,
    /// Until the last pixel has been drawn.
    frame_ms: f64,
    draw_calls: f64,
    uploaded_bytes: f64,
}

/// Each ratio is the second scene's time over the first's, within one turn: its lower quartile, median and upper quartile.
#[derive(SerJson)]
struct SceneComparison {
    first: Cost,
    second: Cost,
    cpu_ratio: [f64; 3],
    frame_ratio: [f64; 3],
}

fn painter_for(assets: &Assets) -> Result<FieldPainter, String> {
    let mut painter = FieldPainter::new();
    painter.use_looks(&assets.media().looks);
    painter.compile_shaders(assets).first().map_or(Ok(painter), |problem| Err(problem.to_string()))
}

/// Plays one tick, and draws it.
fn time_frame(game: &mut Game, game_id: GameId, painter: &mut FieldPainter, pen: &Pen) -> Cost {
    game.tick(Input::default(), &mut ());
    let camera = Camera::fit(game.arena().bounds.half_size, pen.window());
    let view = FieldView { game, game_id, effects: &Effects::default(), camera: &camera, lag: 0.0 };
    wait_for_gpu();
    let (handing_over, waiting) = (timed(|| painter.draw(view, pen, || {})), timed(wait_for_gpu));
    let stats = painter.end_frame();
    Cost {
        live: game.arena().entities.total() as f64,
        cpu_ms: handing_over - stats.draw_call_ms,
        frame_ms: handing_over + waiting,
        draw_calls: stats.draw_calls.into(),
        uploaded_bytes: stats.uploaded_bytes as f64,
    }
}

/// In each turn both scenes draw a frame, and they take turns to go first. Returns JSON.
pub async fn compare_scenes(scenes: [(Game, Assets); 2], frames: Option<u32>) -> Result<String, String> {
    let mut painters = [painter_for(&scenes[0].1)?, painter_for(&scenes[1].1)?];
    let (mut games, mut pen) = (scenes.map(|(game, _)| (game, GameId::unique())), Pen::new());
    let mut costs = [Vec::new(), Vec::new()];
    for turn in 0..=frames.unwrap_or(DEFAULT_FRAMES).max(1) as usize {
        for side in [turn % 2, 1 - turn % 2] {
            pen.fit_window();
            let (game, game_id) = &mut games[side];
            let cost = time_frame(game, *game_id, &mut painters[side], &pen);
            // The first turn compiles shaders and sends whole tables.
            costs[side].extend((turn > 0).then_some(cost));
            next_frame().await;
        }
    }
    let ratio = |part: fn(&Cost) -> f64| {
        let ratios = sorted(costs[0].iter().zip(&costs[1]).map(|(first, second)| part(second) / part(first)).collect());
        [0.25, 0.5, 0.75].map(|share| percentile(&ratios, share))
    };
    let [first, second] = costs.each_ref().map(|frames| {
        let median = |part: fn(&Cost) -> f64| percentile(&sorted(frames.iter().map(part).collect()), 0.5);
        Cost {
            live: median(|cost| cost.live),
            cpu_ms: median(|cost| cost.cpu_ms),
            frame_ms: median(|cost| cost.frame_ms),
            draw_calls: median(|cost| cost.draw_calls),
            uploaded_bytes: median(|cost| cost.uploaded_bytes),
        }
    });
    let (cpu_ratio, frame_ratio) = (ratio(|cost| cost.cpu_ms), ratio(|cost| cost.frame_ms));
    Ok(SceneComparison { first, second, cpu_ratio, frame_ratio }.serialize_json() + "\n")
}

/// The two ways of drawing take turns, a frame each. Returns JSON.
pub async fn compare_drawing(mut game: Game, assets: Assets, frames: Option<u32>) -> Result<String, String> {
    let (mut painter, mut pen, effects) = (painter_for(&assets)?, Pen::new(), Effects::default());
    let texture = Texture2D::from_image(&Image::gen_image_color(4, 4, PINK));
    let (mut times, game_id) = (Vec::new(), GameId::unique());
    for _ in 0..frames.unwrap_or(DEFAULT_FRAMES).max(1) {
        game.tick(Input::default(), &mut ());
        pen.fit_window();
        let camera = Camera::fit(game.arena().bounds.half_size, pen.window());
        let view = FieldView { game: &game, game_id, effects: &effects, camera: &camera, lag: 0.0 };
        let instanced = timed(|| painter.draw(view, &pen, || {}));
        let stats = painter.end_frame();
        let in_gl = stats.draw_call_ms;
        next_frame().await;
        let batching = timed(|| {
            for table in game.arena().entities.tables() {
                table.for_each(|_, body, _| {
                    let at = camera.project(body.position) * pen.scale;
                    draw_texture(&texture, at.x, at.y, WHITE);
                });
            }
        });
        times.push([instanced - in_gl, in_gl, stats.uploaded_bytes as f64, batching, timed(flush)]);
        next_frame().await;
    }
    let [instanced_ms, instanced_gl_ms, uploaded_bytes, draw_texture_ms, draw_texture_gl_ms] =
        std::array::from_fn(|part| percentile(&sorted(times.iter().map(|frame| frame[part]).collect()), 0.5));
    let (live, [first_frame_ms, _, first_frame_bytes, ..]) = (game.arena().entities.total(), times[0]);
    let comparison = Comparison {
        live,
        instanced_ms,
        instanced_gl_ms,
        uploaded_bytes,
        first_frame_ms,
        first_frame_bytes,
        draw_texture_ms,
        draw_texture_gl_ms,
    };
    Ok(comparison.serialize_json() + "\n")
}
