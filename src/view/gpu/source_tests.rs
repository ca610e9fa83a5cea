//! Checks the code of every program that the shipped shaders make.

use super::*;
use crate::assets::{SHAPES, scenery_name, shipped_texts};
use std::{io::Write, process::Command, process::Stdio};

/// Each with a name for messages.
fn every_source() -> Vec<(String, [String; 2])> {
    let texts = shipped_texts();
    let text = |path: &str| texts.get(path).map(String::as_str);
    let mut programs = Vec::new();
    for material in Material::ALL {
        let mut files = Files::of(material, text).unwrap();
        if material.input() == Input::PaintedQuads {
            files = files.with_bullet(&texts["assets/shaders/bullet.frag"]);
        }
        let mut variants = vec![Program::Plain(material), Program::OneLook(material, 1)];
        match material {
            Material::Bullet => {
                variants.extend([Program::Stamp(material), Program::Resident(material), Program::ResidentStamp])
            }
            Material::Shot | Material::Enemy => variants.push(Program::Stamp(material)),
            Material::Dot => variants.push(Program::Resident(material)),
            _ => {}
        }
        programs.extend(variants.into_iter().map(|program| (format!("{material:?}"), program, Some(files.clone()))));
    }
    for path in texts.keys().filter(|path| scenery_name(path).is_some()) {
        programs.push((path.clone(), Program::Scenery(0), Files::of_scenery(path, text)));
    }
    let looks = [LookStyle::Usual, LookStyle::Harmless, LookStyle::Flash].map(Program::OwnLook);
    let built_in = looks.into_iter().chain([Program::Patch, Program::Stretch, Program::Background]);
    programs.extend(built_in.map(|program| ("glsl/".to_owned(), program, None)));
    programs.into_iter().map(|(name, program, files)| (name, program.sources(files.as_ref()).unwrap())).collect()
}

fn glslang(stage: &str, source: &str) -> Result<(), String> {
    let mut command = Command::new("glslangValidator");
    let mut child =
        command.args(["--stdin", "-S", stage]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stdout).into_owned()) }
}

#[test]
#[ignore = "needs glslang"]
fn glslang_accepts_every_program() {
    assert!(glslang("frag", &format!("{HEADER}void main() {{ float a = 1; }}")).is_err());
    for (name, [vertex, fragment]) in every_source() {
        assert_eq!([glslang("vert", &vertex), glslang("frag", &fragment)], [Ok(()), Ok(())], "{name}");
    }
}

/// The calls of `smoothstep` whose edges are plain numbers, and do not rise. GLSL leaves their result undefined.
fn reversed_edges(source: &str) -> Vec<(f32, f32)> {
    let edges = source.split("smoothstep(").skip(1).filter_map(|call| {
        let mut numbers = call.split(',').map(|edge| edge.trim().parse::<f32>().ok());
        numbers.next()?.zip(numbers.next()?)
    });
    edges.filter(|(low, high)| low >= high).collect()
}

#[test]
fn every_program_is_ascii_and_has_its_edges_in_order() {
    assert_eq!(reversed_edges("smoothstep(0.0, 1.0, smoothstep(0.5, -0.1, x))"), [(0.5, -0.1)]);
    for (name, sources) in every_source() {
        for source in sources {
            assert!(source.is_ascii() && reversed_edges(&source).is_empty(), "{name}: {:?}", reversed_edges(&source));
        }
    }
}

#[test]
fn only_shaders_that_draw_every_copy_alike_go_through_the_atlas() {
    let texts = shipped_texts();
    let shipped = |material: Material| {
        let [vertex, fragment] = material.paths().map(|path| texts[&path].clone());
        Files { vertex, shapes: texts[SHAPES].clone(), fragment }
    };
    let bullet = shipped(Material::Bullet);
    assert!(bullet.suit_the_atlas() && shipped(Material::Enemy).suit_the_atlas());
    let with = |more: &str| Files { fragment: bullet.fragment.clone() + more, ..bullet.clone() }.suit_the_atlas();
    assert!(with("// extra") && with("float extras;") && !with("a = extra.x;") && !with("a = gl_FragCoord.y;"));
    let placed_by = |vertex: String| Files { vertex, ..bullet.clone() }.suit_the_atlas();
    assert!(placed_by(bullet.vertex.replace("\r\n", "\n").replace('\n', "\r\n")));
    assert!(!placed_by(bullet.vertex.replace("32.0", "16.0")));
}
