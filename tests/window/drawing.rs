//! The atlas, the bullets that stay on the GPU and the quality levels draw what the plain way does.

use super::*;
use image::RgbImage;

/// An edited `sprite.vert` keeps every sprite out of the atlas.
fn without_atlas() -> (&'static str, String) {
    ("assets/shaders/sprite.vert", format!("{}// Edited.\n", include_str!("../../assets/shaders/sprite.vert")))
}

/// This clashes with the code that would read dots from a texture, so every bullet is sent in each frame.
fn without_residents() -> (&'static str, String) {
    ("assets/shaders/dot.vert", format!("{}uniform vec4 view;\n", include_str!("../../assets/shaders/dot.vert")))
}

/// The last frame, and the mean of the bytes that were sent.
fn play(desktop: &Desktop, arguments: &str) -> (RgbImage, f64) {
    let report = json(&mut desktop.command(&format!("play {arguments} --field --screenshot a.png --window 480x604")));
    (image::open(desktop.folder.path("a.png")).unwrap().into_rgb8(), report["uploaded_bytes"].as_f64().unwrap_or(0.0))
}

/// How many pixels differ by more than `tolerance` in some channel.
fn differing(a: &RgbImage, b: &RgbImage, tolerance: u8) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels().zip(b.pixels()).filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > tolerance)).count()
}

fn bright(picture: &RgbImage) -> usize {
    picture.pixels().filter(|pixel| is_bright(pixel.0)).count()
}

/// Rings of animated, see-through and turned bullets, in every size class.
const RINGS: &str = r#"(
    bullets: {"a": (look: Star, size: 6), "b": (look: Butterfly, size: 9), "c": (look: Bubble, size: 15), "d": (look: Dart, size: 6)},
    run: [
        Move(y: 100),
        Fire(bullet: "a", colour: Green, speed: 1.5, shape: [Ring(20)]),
        Fire(bullet: "b", colour: Orange, speed: 2.5, shape: [Ring(20)]),
        Fire(bullet: "c", colour: Blue, speed: 3.5, shape: [Ring(20)]),
        Fire(bullet: "d", colour: Pink, speed: 4.5, shape: [Ring(40)]),
    ],
)"#;

#[test]
#[ignore = "needs Xvfb"]
fn a_sprite_from_the_atlas_looks_as_it_does_when_drawn_in_place() {
    let desktop = Desktop::new();
    desktop.folder.write("a.ron", RINGS);
    let pictures = || {
        ["a.ron --ticks 41", "enemies --count 2000 --ticks 20"]
            .map(|scene| play(&desktop, &format!("{scene} --frames 2")).0)
    };
    let from_atlas = pictures();
    let (path, text) = without_atlas();
    desktop.folder.write(path, text);
    for (copied, in_place) in from_atlas.iter().zip(pictures()) {
        let (at_all, visibly) = (differing(copied, &in_place, 0), differing(copied, &in_place, 64));
        assert!(at_all > 2000 && visibly < at_all / 200, "{visibly} of {at_all}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn an_edited_shader_changes_the_bullets_that_are_in_the_atlas() {
    let mut desktop = playing(&ring_of("Green").replace("Ring(12)", "Ring(24)"));
    desktop.until("green bullets", |desktop| desktop.count(FIELD, is_green) > 5000);
    let orange = "void main() { gl_FragColor = vec4(1.0, 0.5, 0.1, 1.0) * cover(length(point) - 1.0); }";
    desktop.folder.write("assets/shaders/bullet.frag", orange);
    desktop.until("orange bullets", |desktop| {
        desktop.count(FIELD, is_orange) > 5000 && desktop.count(FIELD, is_green) == 0
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_lower_quality_changes_the_sky_and_hides_no_bullet() {
    let desktop = Desktop::new();
    desktop.folder.write("a.ron", RINGS);
    let [auto, high, medium, low] = ["auto", "high", "medium", "low"]
        .map(|quality| play(&desktop, &format!("a.ron --ticks 41 --frames 1 --quality {quality}")).0);
    assert!(auto == high && bright(&high) > 5000);
    for lower in [medium, low] {
        assert!(differing(&high, &lower, 0) > 10_000 && differing(&high, &lower, 64) == 0);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_quality_is_chosen_in_the_options_and_saved() {
    let mut desktop = playing("(run: [])");
    leave_for_the_title(&mut desktop);
    desktop.xdotool("key Up Up Return");
    desktop.until("the options", |desktop| desktop.count(..460, is_amber) < 500);
    desktop.xdotool("key Up Up Up Right");
    desktop.until("the setting", |desktop| desktop.saved("saved/settings.ron").contains("quality: Medium,"));
}

/// Bullets are born and end on every tick, and the run passes the end of a round of turns.
#[test]
#[ignore = "needs Xvfb"]
fn bullets_that_stay_on_the_gpu_are_drawn_where_those_that_are_sent_are() {
    let spray = |size: &str| {
        format!(
            r#"(field: (width: 900, height: 900), bullets: {{"b": (look: Rice, life: 200)}}, run: [Move(y: 200), Wait(820), Every(ticks: 1, run: [
                Fire(bullet: "b", size: "{size}", colour: "i % 3", speed: "1 + rand", angle: "t * 7", shape: [Ring(90)]),
            ])])"#
        )
    };
    let [resident, sent] = [Desktop::new(), Desktop::new()];
    let (path, text) = without_residents();
    sent.folder.write(path, text);
    // Dots with a few quads, and then quads of two classes with some dots.
    for size in ["2 + 14 * floor(i / 89)", "min(2 + 10 * (i % 4), 15)"] {
        resident.folder.write("a.ron", spray(size));
        sent.folder.write("a.ron", spray(size));
        let [(kept, kept_bytes), (plain, plain_bytes)] =
            [&resident, &sent].map(|desktop| play(desktop, "a.ron --ticks 1020 --frames 8"));
        assert!(bright(&plain) > 5000 && kept_bytes < plain_bytes / 2.0, "{size}: {kept_bytes} {plain_bytes}");
        assert_eq!(differing(&kept, &plain, 48), 0, "{size}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_shaders_of_the_first_release_still_draw_everything() {
    let desktop = Desktop::new();
    let pictures = || {
        ["stage3:7 --autopilot --ticks 500 --quality medium", "bullets --count 90000"]
            .map(|scene| play(&desktop, &format!("{scene} --frames 2")).0)
    };
    let shipped = pictures();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/1/shaders")).unwrap().flatten() {
        desktop.folder.write(&format!("assets/shaders/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    // That release's boss and ship are other pictures, in the same places.
    for ((shipped, released), share) in shipped.iter().zip(pictures()).zip([4, 20]) {
        let (all, changed) = (bright(shipped), differing(shipped, &released, 64));
        assert!(all > 10_000 && changed < all / share, "{changed} of {all}");
    }
}
