//! Puts together the code of each program: the shader files, and the variants that have more code around them.
//!
//! A variant needs nothing new of a file, so a folder of an earlier release's shaders still draws. The code in `glsl/`
//! goes with the Rust that feeds it, and so is no asset.

use super::inputs::{Input, KINDS, LINE_ROWS, PAGE_LINES};
use super::material::Material;
use crate::assets::shader_prelude;

const HEADER: &str = "#version 100\nprecision highp float;\n";
pub const SCENERY_VERTEX: &str = "assets/shaders/scenery.vert";
const SHIPPED_SPRITE_VERT: &str = include_str!("../../../assets/shaders/sprite.vert");
const PICTURE: &str = include_str!("glsl/picture.frag");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Program {
    /// The files as they are.
    Plain(Material),
    /// With `LOOK` as a constant, so that the compiler drops every other look.
    OneLook(Material, u8),
    /// Places each sprite as usual, and copies its shape from the atlas.
    Stamp(Material),
    /// As `Plain` and as `Stamp(Bullet)`, for a table that stays on the GPU.
    Resident(Material),
    ResidentStamp,
    /// Writes changed rows into such a table.
    Patch,
    /// Stretches a texture over a rectangle.
    Stretch,
    /// Draws copies of one frame of a game's own look.
    OwnLook(LookStyle),
    Background,
    /// By its place among the files of scenery.
    Scenery(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LookStyle {
    Usual,
    Harmless,
    /// White light in its shape.
    Flash,
}

#[derive(Clone, PartialEq)]
pub struct Files {
    pub vertex: String,
    /// What goes in front of the fragment shader.
    pub shapes: String,
    pub fragment: String,
}

impl Files {
    /// `text` gives a file's text by its path.
    fn read<'a>(
        vertex: &str,
        shapes: &[&str],
        fragment: &str,
        text: impl Fn(&str) -> Option<&'a str>,
    ) -> Option<Files> {
        let text = |path: &str| Some(text(path)?.trim_start_matches('\u{feff}').to_owned());
        let shapes = shapes.iter().map(|path| text(path)).collect::<Option<Vec<_>>>()?.join("\n");
        Some(Files { vertex: text(vertex)?, shapes, fragment: text(fragment)? })
    }

    pub fn of<'a>(material: Material, text: impl Fn(&str) -> Option<&'a str>) -> Option<Files> {
        let [vertex, fragment] = material.paths();
        let has_shapes = matches!(material.input(), Input::Quads | Input::PaintedQuads);
        let prelude = if has_shapes { shader_prelude(&fragment, text(&fragment)?) } else { &[] };
        Files::read(&vertex, prelude, &fragment, text)
    }

    pub fn of_scenery<'a>(path: &str, text: impl Fn(&str) -> Option<&'a str>) -> Option<Files> {
        Files::read(SCENERY_VERTEX, shader_prelude(path, text(path)?), path, text)
    }

    /// `painted.frag` calls on the code of a `bullet.frag`.
    pub fn with_bullet(&self, bullet: &str) -> Files {
        Files { fragment: format!("{}\n#define main shade_bullet\n{bullet}", self.fragment), ..self.clone() }
    }

    /// Whether every sprite of one look, colour and size comes out the same, and where the atlas expects it to.
    fn suit_the_atlas(&self) -> bool {
        let code = self.fragment.lines().chain(self.shapes.lines()).filter(|line| !line.starts_with("varying"));
        let mut words = code
            .flat_map(|line| line.split("//").take(1))
            .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
        self.vertex.lines().eq(SHIPPED_SPRITE_VERT.lines())
            && !words.any(|word| word == "gl_FragCoord" || word == "extra")
    }
}

impl Program {
    pub(super) fn material(self) -> Option<Material> {
        match self {
            Program::Plain(material)
            | Program::OneLook(material, _)
            | Program::Stamp(material)
            | Program::Resident(material) => Some(material),
            Program::ResidentStamp => Some(Material::Bullet),
            Program::Patch | Program::Stretch | Program::OwnLook(_) | Program::Background | Program::Scenery(_) => None,
        }
    }

    pub(super) fn input(self) -> Input {
        match self {
            Program::Plain(material) | Program::OneLook(material, _) | Program::Stamp(material) => material.input(),
            Program::Resident(Material::Dot) => Input::RowPoints,
            Program::Resident(_) | Program::ResidentStamp => Input::RowQuads,
            Program::Patch => Input::Patches,
            Program::Stretch => Input::Corners,
            Program::OwnLook(_) => Input::PaintedQuads,
            Program::Background | Program::Scenery(_) => Input::BlendedCorners,
        }
    }

    /// The vertex shader and the fragment shader, less their header.
    fn bodies(self, files: Option<&Files>) -> Option<[String; 2]> {
        let Some(files @ Files { vertex, shapes, fragment }) = files else {
            return match self {
                Program::Patch => {
                    Some([include_str!("glsl/patch.vert"), include_str!("glsl/patch.frag")].map(String::from))
                }
                Program::Stretch => Some([include_str!("glsl/stretch.vert"), PICTURE].map(String::from)),
                Program::OwnLook(style) => {
                    let define = match style {
                        LookStyle::Usual => "",
                        LookStyle::Harmless => "#define HARMLESS\n",
                        LookStyle::Flash => "#define FLASH\n",
                    };
                    Some([
                        include_str!("glsl/look.vert").to_owned(),
                        define.to_owned() + include_str!("glsl/look.frag"),
                    ])
                }
                Program::Background => {
                    Some([include_str!("glsl/background.vert"), include_str!("glsl/background.frag")].map(String::from))
                }
                _ => None,
            };
        };
        let vertex = format!("#line 1\n{vertex}");
        let shaded = |defines: &str| format!("{shapes}\n{defines}#line 1\n{fragment}");
        // Each renames the `main` before it, and calls it from its own.
        let stamped = |vertex: &str| format!("#define main place_sprite\n{vertex}\n#undef main\n");
        let stamp = include_str!("glsl/stamp.vert");
        let resident = |vertex: String| {
            let own = include_str!("glsl/resident.vert");
            format!("#define attribute\n{vertex}\n#undef main\n#undef attribute\n{own}")
        };
        match self {
            Program::Plain(_) | Program::Scenery(_) => Some([vertex, shaded("")]),
            Program::OneLook(_, look) => Some([vertex, shaded(&format!("#undef LOOK\n#define LOOK {look}.0\n"))]),
            Program::Resident(_) => Some([resident(format!("#define main place_row\n{vertex}")), shaded("")]),
            Program::Stamp(_) => files.suit_the_atlas().then(|| [stamped(&vertex) + stamp, PICTURE.to_owned()]),
            Program::ResidentStamp => files.suit_the_atlas().then(|| {
                let vertex = format!("#define STAMP\n{}#define main place_row\n{stamp}", stamped(&vertex));
                [resident(vertex), PICTURE.to_owned()]
            }),
            Program::Patch | Program::Stretch | Program::OwnLook(_) | Program::Background => None,
        }
    }

    /// The vertex shader and the fragment shader. `None` where this variant cannot be made from these files.
    pub(super) fn sources(self, files: Option<&Files>) -> Option<[String; 2]> {
        let defines = match self.material() {
            Some(material) => format!("#define {}\n", material.macro_name()),
            None => String::new(),
        };
        let sizes =
            format!("#define LINE_ROWS {LINE_ROWS}.0\n#define PAGE_LINES {PAGE_LINES}.0\n#define KINDS {KINDS}\n");
        let sizes =
            if matches!(self.input(), Input::RowQuads | Input::RowPoints | Input::Patches) { &sizes } else { "" };
        Some(self.bodies(files)?.map(|body| format!("{HEADER}{defines}{sizes}{body}")))
    }
}

#[cfg(test)]
#[path = "source_tests.rs"]
mod tests;
