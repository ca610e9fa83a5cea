//! Which shader files are put in front of which.

use super::scenery_name;

pub const SHAPES: &str = "assets/shaders/shapes.glsl";
const SCENERY: &str = "assets/shaders/scenery.glsl";
const PLATES: &str = "assets/shaders/plates.glsl";

/// The files that go before a fragment shader or a `.glsl` file, in order. One that follows a file with `main` in it
/// defines a function for that to call, which `shader_entry` names.
pub fn shader_prelude(path: &str, text: &str) -> &'static [&'static str] {
    match path {
        SHAPES => &[],
        _ if scenery_name(path).is_some() => &[SHAPES, SCENERY],
        // The first release's `enemy.frag` has plates and a `main` of its own.
        "assets/shaders/enemy.frag" | "assets/shaders/prop.frag" if !text.contains("void main") => &[SHAPES, PLATES],
        _ => &[SHAPES],
    }
}

/// The function that a shader must define.
pub fn shader_entry(path: &str, text: &str) -> Option<&'static str> {
    match shader_prelude(path, text) {
        [] => None,
        [_, SCENERY] => Some("scenery"),
        [_, PLATES] => Some("body"),
        _ => Some("main"),
    }
}
