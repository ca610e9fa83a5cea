//! Measures how well each hostile look stands out from what the game puts behind it, and how often the field flashes.

use super::*;
use image::{AnimationDecoder, RgbImage, codecs::gif::GifDecoder};

/// As WCAG measures it. That asks this much of ordinary text.
const LEAST_CONTRAST: f32 = 4.5;
/// The share of a frame that must be dark enough. The rest is left to enemies, captions, items and the ship.
const DARK_SHARE: f32 = 0.95;
const LOOKS: &str = "Ball Rice Dart Star Bubble Crystal Needle Scale Butterfly Heart Orb Card";
const COLOURS: usize = 13;

fn luminance(pixel: Pixel) -> f32 {
    let [red, green, blue] = pixel.map(|part| f32::from(part) / 255.0);
    let linear = |part: f32| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) };
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

/// The luminance that `share` of the pixels do not pass.
fn percentile(pixels: impl Iterator<Item = Pixel>, share: f32) -> f32 {
    let mut all = Vec::from_iter(pixels.map(luminance));
    all.sort_by(f32::total_cmp);
    all[((all.len() - 1) as f32 * share) as usize]
}

/// For each look, the luminance of its four brightest pixels at its usual size, in the colour for which that is least.
fn cores(desktop: &Desktop, palette: &str) -> Vec<(&'static str, f32)> {
    let place = |look: usize, colour: usize| (colour as f32 * 28.0 - 168.0, look as f32 * 28.0 - 190.0);
    let (mut bullets, mut run) = (String::new(), String::new());
    for (index, look) in LOOKS.split(' ').enumerate() {
        // A bubble of the usual size would lie under its neighbours.
        let size = if look == "Bubble" { "size: 10" } else { "" };
        bullets += &format!(r#""{look}": (look: {look}, speed: 0, {size}),"#);
        for colour in 0..COLOURS {
            let (x, y) = place(index, colour);
            run += &format!(r#"Go(x: {x}, y: {y}), Fire(bullet: "{look}", colour: "{colour}"),"#);
        }
    }
    desktop.folder.write("a.ron", format!("(bullets: {{{bullets}}}, run: [{run}])"));
    let sheet = field(desktop, &format!("a.ron --calm --window 600x900 {palette}"));
    let zoom = sheet.width() as f32 / 384.0;
    let core = |look, colour| {
        let (x, y) = place(look, colour);
        let [left, top, side] = [x + 182.0, y + 214.0, 20.0].map(|length| (length * zoom) as u32);
        let bullet = image::imageops::crop_imm(&sheet, left, top, side, side).to_image();
        percentile(bullet.pixels().map(|pixel| pixel.0), 1.0 - 3.0 / (side * side) as f32)
    };
    let dimmest = |look| (0..COLOURS).map(|colour| core(look, colour)).fold(1.0, f32::min);
    LOOKS.split(' ').enumerate().map(|(index, look)| (look, dimmest(index))).collect()
}

/// From here on, the game draws all but hostile fire.
fn hide_hostile_fire(desktop: &Desktop) {
    let nothing = "void main() { gl_FragColor = vec4(0.0); }";
    for shader in ["laser", "beam", "ribbon", "dot"] {
        desktop.folder.write(&format!("assets/shaders/{shader}.frag"), nothing);
    }
    let shots = include_str!("../../assets/shaders/bullet.frag");
    desktop.folder.write("assets/shaders/bullet.frag", format!("#ifdef SHOT\n{shots}\n#else\n{nothing}\n#endif\n"));
}

/// Each stage early and late, every attack, and the horde.
fn moments() -> Vec<String> {
    let stages = [("stage1", 6, 6500), ("stage2", 6, 6000), ("stage3", 7, 8500)];
    let stages = [stages, [("stage4", 7, 8500), ("stage5", 7, 8500), ("stage6", 9, 7000)]].concat();
    let of_stage = |(stage, attacks, late)| {
        let attacks = (1..=attacks).map(move |attack| format!("{stage}:{attack} --ticks 400"));
        attacks.chain([600, late].map(|ticks| format!("{stage} --ticks {ticks}")))
    };
    stages.into_iter().flat_map(of_stage).chain(["horde --ticks 600".to_owned()]).collect()
}

fn field(desktop: &Desktop, arguments: &str) -> RgbImage {
    json(&mut desktop.command(&format!("play {arguments} --frames 1 --field --screenshot a.png")));
    image::open(desktop.folder.path("a.png")).unwrap().into_rgb8()
}

fn frame(desktop: &Desktop, arguments: &str) -> RgbImage {
    field(desktop, &format!("{arguments} --autopilot --window 300x400"))
}

fn contrast(core: f32, behind: &RgbImage) -> f32 {
    (core + 0.05) / (percentile(behind.pixels().map(|pixel| pixel.0), DARK_SHARE) + 0.05)
}

/// It looks at one in every `step` of the moments.
fn check_contrast(palette: &str, step: usize) {
    let desktop = Desktop::new();
    let cores = cores(&desktop, palette);
    hide_hostile_fire(&desktop);
    let mut least = (f32::MAX, String::new());
    for moment in moments().into_iter().step_by(step) {
        let behind = frame(&desktop, &format!("{moment} {palette}"));
        for &(look, core) in &cores {
            let contrast = contrast(core, &behind);
            least = if contrast < least.0 { (contrast, format!("{look} in {moment}")) } else { least };
        }
    }
    println!("the least contrast is {:.1}, of {}; the cores are {cores:.2?}", least.0, least.1);
    assert!(least.0 >= LEAST_CONTRAST, "{least:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn every_look_stands_out_in_every_stage_and_attack() {
    check_contrast("--quality high", 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn every_look_stands_out_in_the_colour_blind_palette() {
    // The palette changes the bullets, and hardly anything behind them.
    check_contrast("--colour-blind", 6);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_authors_scenery_is_drawn_and_cannot_be_too_bright_for_bullets() {
    let desktop = Desktop::new();
    for (name, colour) in [("white", "1.0"), ("green", "0.0, 1.0, 0.0, 1.0")] {
        let stage = format!(r#"(name: "", scenery: "{name}", acts: [Waves(ticks: 999, squads: [])])"#);
        let shader = format!("\u{feff}vec4 scenery(vec2 p) {{\r\n\treturn vec4({colour});\r\n}}\r\n");
        desktop
            .folder
            .write("assets/stages/s.ron", stage)
            .write(&format!("assets/shaders/scenery/{name}.frag"), shader);
        let behind = frame(&desktop, "s --ticks 100");
        let [red, green, _] = behind.get_pixel(20, 100).0;
        assert!(green > 70 && (red > 70) == (name == "white"), "{name}: {red} {green}");
        assert!(contrast(1.0, &behind) > 5.5, "{name}: {}", contrast(1.0, &behind));
    }
}

/// WCAG's flash is a rise and a fall of a tenth in luminance. Here it is sought in each ninth of the field.
#[test]
#[ignore = "needs Xvfb"]
fn a_bosss_death_flashes_no_more_than_three_times_a_second() {
    let desktop = Desktop::new();
    json(
        &mut desktop.command("play stage1:1 --autopilot --ticks 900 --frames 160 --field --gif a.gif --window 300x400"),
    );
    let file = std::io::BufReader::new(fs::File::open(desktop.folder.path("a.gif")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    let mut most_swings = 0;
    for part in 0..9 {
        let mean = |frame: &image::Frame| {
            let (width, height) = (frame.buffer().width() / 3, frame.buffer().height() / 3);
            let part = image::imageops::crop_imm(frame.buffer(), part % 3 * width, part / 3 * height, width, height);
            part.to_image().pixels().map(|pixel| luminance([pixel[0], pixel[1], pixel[2]])).sum::<f32>()
                / (width * height) as f32
        };
        for second in Vec::from_iter(frames.iter().map(mean)).windows(30) {
            let (mut extreme, mut is_rising, mut swings) = (second[0], None, 0);
            for &light in second {
                if is_rising == Some(light > extreme) {
                    extreme = light;
                } else if (light - extreme).abs() >= 0.1 {
                    (is_rising, extreme, swings) = (Some(light > extreme), light, swings + 1);
                }
            }
            most_swings = most_swings.max(swings);
        }
    }
    assert!((1..=6).contains(&most_swings), "{most_swings}");
}
