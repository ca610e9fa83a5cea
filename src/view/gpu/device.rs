//! Makes the uploads and the draw calls, and counts them.

use super::buffers::{BufferPool, Constants};
use super::context::{runs_every_branch, with_gl};
use super::inputs::{Input, Instance, LINE_ROWS, PaintedInstance, Patch, Record, RibbonQuad, Uniforms};
use super::material::Material;
use super::programs::{Compiled, Programs};
use super::sources::{LookStyle, Program};
use super::target::Target;
use super::texture::Texture;
use crate::assets::Assets;
use crate::engine::Sprite;
use crate::measure::timed;
use crate::platform;
use crate::problem::FileProblem;
use macroquad::miniquad::*;

const GL_DITHER: u32 = 0x0bd0;
/// Sprites whose look changes more often than this are drawn in one call, by the program that has every look.
const MAX_RUNS: usize = 32;

/// One frame's draw calls and uploads.
#[derive(Clone, Copy, Default)]
pub struct DrawStats {
    pub draw_calls: u32,
    pub uploaded_bytes: usize,
    /// The time inside the draw calls, where a software renderer does the GPU's work.
    pub draw_call_ms: f64,
}

pub struct Gpu {
    /// In pixels of what is being drawn into, from its bottom left.
    pub clip: [f32; 4],
    /// `None` is the window.
    pass: Option<RenderPass>,
    programs: Programs,
    constants: Constants,
    pool: BufferPool,
    /// Bound where a program reads no texture.
    no_texture: TextureId,
    /// Whether a program for each look is worth the pause to compile it.
    compiles_each_look: bool,
    stats: DrawStats,
}

impl Default for Gpu {
    /// Needs an open window. Nothing is drawn until `compile` has been called.
    fn default() -> Gpu {
        // SAFETY: the context is current.
        unsafe {
            // Dithering may change the bytes of a `Patch`.
            gl::glDisable(GL_DITHER);
            // WebGL always lets a shader size its points; GL must be told to.
            if !platform::IS_PAGE {
                gl::glEnable(gl::GL_PROGRAM_POINT_SIZE);
            }
        }
        Gpu {
            clip: [0.0; 4],
            pass: None,
            programs: Programs::default(),
            constants: Constants::new(),
            pool: BufferPool::default(),
            no_texture: with_gl(|gl| gl.new_texture_from_rgba8(1, 1, &[0; 4])),
            compiles_each_look: !platform::IS_PAGE && runs_every_branch(),
            stats: DrawStats::default(),
        }
    }
}

impl Gpu {
    pub fn compile(&mut self, assets: &Assets) -> Vec<FileProblem> {
        self.programs.compile(assets)
    }

    /// Compiles it, if there is scenery of this name.
    pub fn has_scenery(&mut self, name: &str) -> bool {
        self.programs.scenery(name).is_some_and(|program| self.has(program))
    }

    /// Whether this device and the shader files in use allow `program`.
    pub fn has(&mut self, program: Program) -> bool {
        self.programs.get(program).is_some()
    }

    pub fn end_frame(&mut self) -> DrawStats {
        self.pool.end_frame();
        std::mem::take(&mut self.stats)
    }

    /// What `draw` draws goes into the first `size` texels of `target`. They are cleared first, if given a colour.
    pub fn draw_into(&mut self, target: &Target, size: [u32; 2], clear: Option<[f32; 4]>, draw: impl FnOnce(&mut Gpu)) {
        let window_clip = std::mem::replace(&mut self.clip, [0, 0, size[0], size[1]].map(|texels| texels as f32));
        self.pass = Some(target.pass);
        if let Some(colour) = clear {
            with_gl(|gl| {
                gl.begin_pass(self.pass, PassAction::Nothing);
                // SAFETY: the context is current. miniquad turns this on only with a pipeline, and off with the pass.
                unsafe { gl::glEnable(gl::GL_SCISSOR_TEST) };
                gl.apply_scissor_rect(0, 0, size[0] as i32, size[1] as i32);
                gl.clear(Some(colour.into()), None, None);
                gl.end_render_pass();
            });
        }
        draw(self);
        (self.pass, self.clip) = (None, window_clip);
    }

    fn upload<T>(&mut self, values: &[T]) -> BufferId {
        self.stats.uploaded_bytes += size_of_val(values);
        self.pool.fill(values)
    }

    fn program_for(&mut self, material: Material, look: u8) -> Program {
        let one_look = Program::OneLook(material, look);
        if self.compiles_each_look && self.has(one_look) { one_look } else { Program::Plain(material) }
    }

    pub fn draw_sky(&mut self, look: u8, uniforms: &Uniforms) {
        let program = self.program_for(Material::Sky, look);
        self.draw(program, &[self.constants.corners], [None; 2], 1, uniforms);
    }

    pub fn draw_scenery(&mut self, name: &str, uniforms: &Uniforms) {
        if let Some(program) = self.programs.scenery(name) {
            self.draw(program, &[self.constants.corners], [None; 2], 1, uniforms);
        }
    }

    /// `uniforms.view` places the picture.
    pub fn stretch(&mut self, picture: &Target, uniforms: &Uniforms) {
        self.draw(Program::Stretch, &[self.constants.corners], [Some(picture.texture), None], 1, uniforms);
    }

    /// Works out every pixel of every sprite.
    pub fn draw_sprites(&mut self, material: Material, sprites: &[Instance], uniforms: &Uniforms) {
        let shader = |quad: &Instance| material.for_look(quad.sprite.look());
        for run in sprites.chunk_by(|a, b| shader(a) == shader(b)) {
            self.draw_looks(shader(&run[0]), run, |quad| quad.sprite.look(), uniforms);
        }
    }

    pub fn draw_painted(&mut self, material: Material, sprites: &[PaintedInstance], uniforms: &Uniforms) {
        self.draw_looks(material, sprites, |quad| quad.sprite.look(), uniforms);
    }

    /// `uniforms.own_look` says how `frame` lies on each of `sprites`.
    pub fn draw_own_look(
        &mut self,
        style: LookStyle,
        frame: Texture,
        sprites: &[PaintedInstance],
        uniforms: &Uniforms,
    ) {
        self.draw_quads(Program::OwnLook(style), sprites, Some(frame.0), uniforms);
    }

    pub fn draw_background(&mut self, frame: Texture, uniforms: &Uniforms) {
        self.draw(Program::Background, &[self.constants.corners], [Some(frame.0), None], 1, uniforms);
    }

    pub fn draw_ribbons(&mut self, quads: &[RibbonQuad], uniforms: &Uniforms) {
        self.draw_quads(Program::Plain(Material::Ribbon), quads, None, uniforms);
    }

    fn draw_looks<T>(&mut self, material: Material, sprites: &[T], look: impl Fn(&T) -> u8, uniforms: &Uniforms) {
        let runs = || sprites.chunk_by(|a, b| look(a) == look(b));
        // A laser's look is a count of ticks.
        if self.compiles_each_look && material != Material::Laser && runs().nth(MAX_RUNS).is_none() {
            for run in runs() {
                let program = self.program_for(material, look(&run[0]));
                self.draw_quads(program, run, None, uniforms);
            }
        } else {
            self.draw_quads(Program::Plain(material), sprites, None, uniforms);
        }
    }

    /// Copies each sprite from its cell of `atlas`.
    pub fn stamp_sprites(&mut self, material: Material, sprites: &[Instance], atlas: &Target, uniforms: &Uniforms) {
        self.draw_quads(Program::Stamp(material), sprites, Some(atlas.texture), uniforms);
    }

    fn draw_quads<T>(&mut self, program: Program, quads: &[T], picture: Option<TextureId>, uniforms: &Uniforms) {
        if !quads.is_empty() {
            let buffers = [self.constants.corners, self.upload(quads)];
            self.draw(program, &buffers, [picture, None], quads.len(), uniforms);
        }
    }

    pub fn draw_dots(&mut self, material: Material, places: &[u32], sprites: &[Sprite], uniforms: &Uniforms) {
        assert_eq!(places.len(), sprites.len());
        if !places.is_empty() {
            let buffers = [self.upload(places), self.upload(sprites)];
            self.draw(Program::Plain(material), &buffers, [None; 2], places.len(), uniforms);
        }
    }

    /// Replaces whole lines of a resident table's page.
    pub fn write_lines(&mut self, page: &Target, first_line: usize, records: &[Record]) {
        let (bytes, lines) = (records.as_flattened().as_flattened(), records.len() / LINE_ROWS);
        with_gl(|gl| {
            gl.texture_update_part(page.texture, 0, first_line as i32, page.size[0] as i32, lines as i32, bytes)
        });
        self.stats.uploaded_bytes += bytes.len();
    }

    /// Replaces scattered rows of it. They are drawn in, because an upload for each would be slow, most of all in WebGL.
    pub fn write_rows(&mut self, page: &Target, patches: &[Patch]) {
        self.draw_into(page, page.size, None, |gpu| {
            gpu.draw_quads(Program::Patch, patches, None, &Uniforms::default())
        });
    }

    /// Draws the rows in the first `lines` of a page, in order.
    pub fn draw_rows(
        &mut self,
        program: Program,
        page: &Target,
        lines: usize,
        atlas: Option<&Target>,
        uniforms: &Uniforms,
    ) {
        self.draw(
            program,
            &[self.constants.row_corners, self.constants.row_lines],
            [atlas.map(|atlas| atlas.texture), Some(page.texture)],
            lines,
            uniforms,
        );
    }

    /// `textures` are the shaders' `picture` and `page`.
    fn draw(
        &mut self,
        program: Program,
        buffers: &[BufferId],
        textures: [Option<TextureId>; 2],
        count: usize,
        uniforms: &Uniforms,
    ) {
        let Some(Compiled { pipeline, input, .. }) = self.programs.get(program) else { return };
        let [x, y, width, height] = self.clip.map(|pixels| pixels as i32);
        let textures = textures.map(|texture| texture.unwrap_or(self.no_texture));
        let (indices, indices_each) = match input {
            Input::RowPoints => (self.constants.point_indices, LINE_ROWS),
            Input::RowQuads => (self.constants.quad_indices, LINE_ROWS * 6),
            _ => (self.constants.quad_indices, 6),
        };
        with_gl(|gl| {
            gl.begin_pass(self.pass, PassAction::Nothing);
            gl.apply_pipeline(&pipeline);
            gl.apply_scissor_rect(x, y, width, height);
            gl.apply_bindings_from_slice(buffers, indices, &textures);
            gl.apply_uniforms(UniformsSource::table(uniforms));
            self.stats.draw_call_ms += timed(|| match input {
                // SAFETY: both bound buffers hold this many rows. miniquad's own draw would need an index for each.
                Input::Points => unsafe { gl::glDrawArrays(gl::GL_POINTS, 0, count as i32) },
                _ => gl.draw(0, indices_each as i32, count as i32),
            });
            gl.end_render_pass();
        });
        self.stats.draw_calls += 1;
    }
}
