//! Instanced drawing through miniquad: one buffer for each column, and one call however many rows.
//! macroquad's own batching would build four vertices for every sprite on the CPU.

use super::{
    dots::Dots,
    palette::{TINTS, Tints},
};
use crate::{
    measure::timed,
    platform,
    problem::{FileProblem, Place, Problem},
    sim::layout::DrawColumns,
};
use macroquad::{
    math::{Rect, Vec4},
    miniquad::*,
    window::{InternalGlContext, get_internal_gl},
};

const HEADER: &str = "#version 100\nprecision highp float;\n";
const SHAPES: &str = "assets/shaders/shapes.glsl";
const COLUMNS: [&str; 7] = ["x", "y", "vx", "vy", "hx", "hy", "sprite"];

#[derive(Clone, Copy, PartialEq)]
pub enum Brush {
    Sky,
    Bullet,
    Shot,
    Enemy,
    Pickup,
    Ship,
    Spark,
    Laser,
    Dot,
}

/// For each `Brush`: its vertex shader, its fragment shader, and what is defined for both.
const BRUSHES: [(&str, &str, &str); 9] = [
    ("sky", "sky", "SKY"),
    ("sprite", "bullet", "BULLET"),
    ("sprite", "bullet", "SHOT"),
    ("sprite", "enemy", "ENEMY"),
    ("sprite", "pickup", "PICKUP"),
    ("sprite", "ship", "SHIP"),
    ("sprite", "spark", "SPARK"),
    ("laser", "laser", "LASER"),
    ("dot", "dot", "DOT"),
];

/// `sprite.vert` says what each holds. Plain arrays, because miniquad expects no padding between them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Uniforms {
    view: [f32; 4],
    frame: [f32; 4],
    style: [f32; 4],
    palette: Tints,
}

impl Uniforms {
    pub fn new(view: Vec4, frame: Vec4, style: Vec4, palette: Tints) -> Uniforms {
        Uniforms { view: view.into(), frame: frame.into(), style: style.into(), palette }
    }
}

/// What a frame has asked of GL.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub draw_calls: u32,
    pub uploaded_bytes: usize,
    /// Inside the draw calls, where a software renderer does the GPU's work.
    pub draw_call_ms: f64,
}

fn gl() -> InternalGlContext<'static> {
    // SAFETY: only the window's thread draws, and no caller keeps the context across a call into macroquad.
    unsafe { get_internal_gl() }
}

/// Draws what macroquad has batched so far.
pub fn flush() {
    gl().flush();
}

/// Draws what is batched and unbinds its textures, as miniquad would otherwise rebind one that was deleted.
pub fn release_textures() {
    flush();
    gl().quad_context.commit_frame();
}

/// One set of columns on the GPU.
#[derive(Default)]
pub struct Buffers {
    columns: [Option<BufferId>; COLUMNS.len()],
    has_headings: bool,
    rows: usize,
}

#[derive(Default)]
pub struct DotBuffers {
    columns: [Option<BufferId>; 2],
    pub rows: usize,
}

/// What a vertex shader reads.
#[derive(Clone, Copy, PartialEq)]
enum Feed {
    Corners,
    Quads,
    Points,
}

pub struct Gpu {
    corners: BufferId,
    indices: BufferId,
    pipelines: [Option<(Pipeline, ShaderId)>; BRUSHES.len()],
    /// In device pixels, from the bottom left.
    pub clip: Rect,
    pub work: Work,
}

impl Gpu {
    pub fn new() -> Gpu {
        let gl = gl().quad_context;
        let corners: [f32; 8] = [-1.0, -1.0, 1.0, -1.0, 1.0, 1.0, -1.0, 1.0];
        if !platform::IS_PAGE {
            // SAFETY: the context is current. WebGL always lets a shader size its points; GL must be told to.
            unsafe { gl::glEnable(gl::GL_PROGRAM_POINT_SIZE) };
        }
        Gpu {
            corners: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(&corners)),
            indices: gl.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&[0_u16, 1, 2, 0, 2, 3]),
            ),
            pipelines: Default::default(),
            clip: Rect::default(),
            work: Work::default(),
        }
    }

    /// A shader that is missing or does not compile leaves its last good version in use.
    pub fn compile<'a>(&mut self, text: impl Fn(&str) -> Option<&'a str>) -> Vec<FileProblem> {
        let mut problems = Vec::new();
        for (slot, (vertex, fragment, define)) in self.pipelines.iter_mut().zip(BRUSHES) {
            let feed = match vertex {
                "sky" => Feed::Corners,
                "dot" => Feed::Points,
                _ => Feed::Quads,
            };
            let paths = [format!("assets/shaders/{vertex}.vert"), format!("assets/shaders/{fragment}.frag")];
            let text = |path: &str| text(path).map(|text| text.trim_start_matches('\u{feff}'));
            let (Some(vertex), Some(shapes), Some(fragment)) = (text(&paths[0]), text(SHAPES), text(&paths[1])) else {
                continue;
            };
            let header = format!("{HEADER}#define {define}\n");
            let vertex = format!("{header}#line 1\n{vertex}");
            let fragment = format!("{header}{}\n#line 1\n{fragment}", if feed == Feed::Quads { shapes } else { "" });
            match pipeline(&vertex, &fragment, feed) {
                Ok(new) => {
                    if let Some((pipeline, shader)) = slot.replace(new) {
                        gl().quad_context.delete_pipeline(pipeline);
                        gl().quad_context.delete_shader(shader);
                    }
                }
                Err(error) => problems.push(shader_problem(&error, &paths)),
            }
        }
        problems.dedup();
        problems
    }

    /// With `has_only_moved`, the buffers hold these same rows as they were some ticks ago.
    pub fn upload(&mut self, buffers: &mut Buffers, columns: &DrawColumns, has_only_moved: bool) {
        let [floats @ .., sprites] = &mut buffers.columns;
        let sources = columns.position.into_iter().chain(columns.velocity).chain(columns.heading.into_iter().flatten());
        let changed = if has_only_moved && !columns.steers { 2 } else { floats.len() };
        floats.iter_mut().zip(sources).take(changed).for_each(|(buffer, column)| self.fill(buffer, column));
        if !has_only_moved {
            self.fill(sprites, columns.sprites);
        }
        (buffers.rows, buffers.has_headings) = (columns.sprites.len(), columns.heading.is_some());
    }

    pub fn upload_dots(&mut self, buffers: &mut DotBuffers, dots: &Dots) {
        self.fill(&mut buffers.columns[0], &dots.places);
        self.fill(&mut buffers.columns[1], &dots.sprites);
        buffers.rows = dots.places.len();
    }

    fn fill<T>(&mut self, buffer: &mut Option<BufferId>, column: &[T]) {
        let gl = gl().quad_context;
        if let Some(small) = buffer.take_if(|buffer| gl.buffer_size(*buffer) < size_of_val(column)) {
            gl.delete_buffer(small);
        }
        let room = BufferSource::empty::<T>(column.len() * 5 / 4 + 256);
        let buffer = *buffer.get_or_insert_with(|| gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room));
        gl.buffer_update(buffer, BufferSource::slice(column));
        self.work.uploaded_bytes += size_of_val(column);
    }

    pub fn draw_sky(&mut self, uniforms: &Uniforms) {
        self.draw(Brush::Sky, &[self.corners], 1, uniforms);
    }

    pub fn draw_sprites(&mut self, brush: Brush, buffers: &Buffers, uniforms: &Uniforms) {
        let [x, y, vx, vy, heading_x, heading_y, sprites] =
            buffers.columns.map(|buffer| buffer.unwrap_or(self.corners));
        let [heading_x, heading_y] = if buffers.has_headings { [heading_x, heading_y] } else { [vx, vy] };
        self.draw(brush, &[self.corners, x, y, vx, vy, heading_x, heading_y, sprites], buffers.rows, uniforms);
    }

    pub fn draw_dots(&mut self, buffers: &DotBuffers, uniforms: &Uniforms) {
        self.draw(Brush::Dot, &buffers.columns.map(|buffer| buffer.unwrap_or(self.corners)), buffers.rows, uniforms);
    }

    fn draw(&mut self, brush: Brush, buffers: &[BufferId], instances: usize, uniforms: &Uniforms) {
        let (Some((pipeline, _)), 1..) = (self.pipelines[brush as usize], instances) else { return };
        let gl = gl().quad_context;
        gl.begin_default_pass(PassAction::Nothing);
        gl.apply_pipeline(&pipeline);
        gl.apply_scissor_rect(self.clip.x as i32, self.clip.y as i32, self.clip.w as i32, self.clip.h as i32);
        gl.apply_bindings_from_slice(buffers, self.indices, &[]);
        gl.apply_uniforms(UniformsSource::table(uniforms));
        self.work.draw_call_ms += timed(|| match brush {
            // SAFETY: both bound buffers hold this many rows. miniquad's own draw would need an index for each.
            Brush::Dot => unsafe { gl::glDrawArrays(gl::GL_POINTS, 0, instances as i32) },
            _ => gl.draw(0, 6, instances as i32),
        });
        gl.end_render_pass();
        self.work.draw_calls += 1;
    }
}

fn pipeline(vertex: &str, fragment: &str, feed: Feed) -> Result<(Pipeline, ShaderId), ShaderError> {
    let gl = gl().quad_context;
    let mut uniforms = ["view", "frame", "style"].map(|name| UniformDesc::new(name, UniformType::Float4)).to_vec();
    uniforms.push(UniformDesc::new("palette", UniformType::Float3).array(TINTS.len()));
    let meta = ShaderMeta { images: Vec::new(), uniforms: UniformBlockLayout { uniforms } };
    let shader = gl.new_shader(ShaderSource::Glsl { vertex, fragment }, meta)?;

    let per_row = |name| {
        (name, if name == "sprite" { VertexFormat::Byte4 } else { VertexFormat::Float1 }, VertexStep::PerInstance)
    };
    let corner = ("corner", VertexFormat::Float2, VertexStep::PerVertex);
    let inputs = match feed {
        Feed::Corners => vec![corner],
        Feed::Quads => [corner].into_iter().chain(COLUMNS.map(per_row)).collect(),
        Feed::Points => vec![
            ("place", VertexFormat::Short2, VertexStep::PerVertex),
            ("sprite", VertexFormat::Byte4, VertexStep::PerVertex),
        ],
    };
    let (mut layouts, mut attributes) = (Vec::new(), Vec::new());
    for (name, format, step_func) in inputs {
        attributes.push(VertexAttribute::with_buffer(name, format, layouts.len()));
        layouts.push(BufferLayout { step_func, ..BufferLayout::default() });
    }
    let over = BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let params = PipelineParams { color_blend: (feed != Feed::Corners).then_some(over), ..PipelineParams::default() };
    Ok((gl.new_pipeline(&layouts, &attributes, shader, params), shader))
}

/// Each driver words its errors in its own way, so its first line is given whole, with the place in it.
fn shader_problem(error: &ShaderError, [vertex, fragment]: &[String; 2]) -> FileProblem {
    let (path, message) = match error {
        ShaderError::CompilationError { shader_type: ShaderType::Vertex, error_message } => {
            (vertex, error_message.clone())
        }
        ShaderError::CompilationError { error_message, .. } => (fragment, error_message.clone()),
        other => (fragment, other.to_string()),
    };
    Problem::new(Place::START, format!("the shader does not compile: {}", message.lines().next().unwrap_or_default()))
        .in_file(path)
}
