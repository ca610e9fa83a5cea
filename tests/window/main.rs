//! Tests of the real window. They need `xvfb`, `xdotool` and `xclip`.
//! Run them with `cargo test --test window -- --ignored`.

mod art;
mod capacity;
mod contrast;
mod desktop;
mod devices;
mod drawing;
mod games;
mod horde;
mod menus;
mod overlays;
mod pages;
mod paints;
mod replays;
mod runs;
mod ships;
mod solver;
mod studio;
#[path = "../support/mod.rs"]
mod support;
mod visibility;

use desktop::{Desktop, HEIGHT, Pixel};
use std::{fs, ops::Range};
use support::json;

/// The columns of the field, and those that the profiler covers and nothing else draws in.
const FIELD: Range<usize> = 290..670;
const LEFT_EDGE: Range<usize> = 8..40;

fn ring_of(colour: &str) -> String {
    format!(
        r#"(bullets: {{"b": (colour: {colour}, size: 12, life: 60)}}, run: [Every(ticks: 10, run: [Fire(bullet: "b", shape: [Ring(12)])])])"#
    )
}

fn is_green([red, green, blue]: Pixel) -> bool {
    green > 190 && red < 90 && blue < 120
}

fn is_orange([red, green, blue]: Pixel) -> bool {
    red > 240 && (110..150).contains(&green) && blue < 70
}

fn is_amber([red, green, blue]: Pixel) -> bool {
    red > 240 && (190..215).contains(&green) && blue < 125
}

fn is_mint([red, green, blue]: Pixel) -> bool {
    red < 110 && green > 170 && (130..190).contains(&blue)
}

fn is_bright(pixel: Pixel) -> bool {
    pixel.iter().any(|&part| part > 130)
}

fn shows_error(desktop: &Desktop) -> bool {
    desktop.count(600..660, |[red, green, _]| (56..90).contains(&red) && green < 20) > 500
}

/// The middle of the ship's white hull.
fn ship(desktop: &Desktop) -> (usize, usize) {
    let hull: Vec<_> = desktop
        .find(FIELD, |pixel| pixel == [255; 3])
        .into_iter()
        .filter(|&(_, y)| (HEIGHT / 2..460).contains(&y))
        .collect();
    hull.get(hull.len() / 2).copied().unwrap_or((480, HEIGHT))
}

fn leave_for_the_title(desktop: &mut Desktop) {
    desktop.xdotool("key Escape");
    desktop.until("the title", |desktop| desktop.count(..460, is_amber) > 40 && desktop.count(900.., is_bright) == 0);
}

fn playing(pattern: &str) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.folder.write("a.ron", pattern);
    desktop.start("play a.ron");
    desktop
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_move_the_ship() {
    let mut desktop = playing("(run: [])");
    type Arrival = fn((usize, usize)) -> bool;
    let moves: [(&str, Arrival); 3] = [("Left", |(x, _)| x < 350), ("d", |(x, _)| x > 600), ("Up", |(_, y)| y < 350)];
    for (key, has_arrived) in moves {
        assert!(!has_arrived(ship(&desktop)));
        desktop.xdotool(&format!("keydown {key}"));
        desktop.until(key, |desktop| has_arrived(ship(desktop)));
        desktop.xdotool(&format!("keyup {key}"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn f1_toggles_the_profiler_and_f2_switches_layout_in_mid_fight() {
    let mut desktop = playing(&ring_of("Green"));
    let in_profiler = |desktop: &Desktop| desktop.find(LEFT_EDGE, is_bright).iter().filter(|&&(_, y)| y < 440).count();
    assert_eq!(in_profiler(&desktop), 0);
    desktop.xdotool("key F1");
    desktop.until("the profiler", |desktop| in_profiler(desktop) > 200);
    desktop.xdotool("key F1 F2");
    desktop.until("no profiler", |desktop| in_profiler(desktop) == 0);
    desktop.until("news of the switch", |desktop| desktop.find(FIELD, is_mint).iter().any(|&(_, y)| y < 40));
    desktop.until("bullets on objects", |desktop| desktop.count(FIELD, is_green) > 500);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_edit_changes_the_bullets_however_it_is_saved() {
    let mut desktop = playing(&ring_of("Green"));
    desktop.until("green bullets", |desktop| desktop.count(FIELD, is_green) > 500);
    desktop.folder.write("a.ron", "").write("a.ron", ring_of("Orange"));
    desktop.until("orange bullets", |desktop| {
        desktop.count(FIELD, is_orange) > 500 && desktop.count(FIELD, is_green) == 0
    });
    fs::rename(desktop.folder.write("a.ron~", ring_of("Green")).path("a.ron~"), desktop.folder.path("a.ron")).unwrap();
    desktop.until("green bullets again", |desktop| {
        desktop.count(FIELD, is_green) > 500 && desktop.count(FIELD, is_orange) == 0
    });
    assert_eq!(desktop.messages().matches("reloaded a.ron\n").count(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_broken_deleted_or_runaway_file_is_shown_and_the_game_goes_on() {
    let mut desktop = playing(&ring_of("Green"));
    desktop.folder.write("a.ron", "(run: [Wiat(1)])");
    desktop.until("the error", |desktop| {
        shows_error(desktop) && desktop.messages().contains("a.ron:1:8: unknown step `Wiat`")
    });
    fs::remove_file(desktop.folder.path("a.ron")).unwrap();
    desktop.until("the loss", |desktop| desktop.messages().contains("a.ron:1:1: there is no such file"));
    desktop.xdotool("key r");
    desktop.until("the last good version", |desktop| shows_error(desktop) && desktop.count(FIELD, is_green) > 500);
    desktop.folder.write("a.ron", "(run: [Every(run: [])])");
    desktop.until("the fault", |desktop| {
        shows_error(desktop) && desktop.messages().contains("a.ron:1:8: this loop never waits")
    });
    desktop.folder.write("a.ron", ring_of("Orange"));
    desktop.until("the mended file", |desktop| !shows_error(desktop) && desktop.count(FIELD, is_orange) > 500);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_new_override_changes_a_running_stage_and_a_broken_shader_does_not_end_it() {
    let mut desktop = Desktop::new();
    desktop.start("play stage1");
    desktop
        .folder
        .write("patterns/stage1/moth.ron", ring_of("Green"))
        .write("assets/shaders/bullet.frag", "void main() { oops }");
    desktop.until("the moths' new fire", |desktop| shows_error(desktop) && desktop.count(FIELD, is_green) > 500);
    assert!(desktop.messages().contains("assets/shaders/bullet.frag:1:1: the shader does not compile"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menus_lead_from_the_studio_to_the_laboratorys_race() {
    let mut desktop = playing("(run: [])");
    leave_for_the_title(&mut desktop);
    desktop.xdotool("key Up Up Up Up Up Return");
    desktop.until("the laboratory", |desktop| {
        desktop.count(700.., is_amber) > 40 && desktop.count(..100, is_bright) > 1000
    });
    desktop.xdotool("key r");
    desktop.until("the bars of the race", |desktop| {
        desktop.count(..400, |[red, green, blue]| red > 150 && green < 120 && blue > 90) > 2000
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gallery_is_browsed_and_played_by_keys() {
    let mut desktop = Desktop::new();
    // This file sorts last, so one step up from the first reaches it.
    desktop.folder.write("patterns/gallery/zz.ron", ring_of("Orange")).write("a.ron", "(run: [])");
    desktop.start("play a.ron");
    leave_for_the_title(&mut desktop);
    desktop.xdotool("key Down Down Down Down Return");
    desktop.until("the list", |desktop| desktop.count(..100, is_bright) > 1000);
    desktop.xdotool("key Up");
    desktop.until("the user's own pattern", |desktop| desktop.count(.., is_orange) > 500);
    desktop.xdotool("key Return");
    desktop.until("it to be played", |desktop| {
        desktop.count(..100, is_bright) < 700 && desktop.count(FIELD, is_orange) > 500
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn draw_calls_do_not_grow_with_bullets_and_a_screenshot_is_saved() {
    let desktop = Desktop::new();
    let play = |flags| {
        json(&mut desktop.command(&format!("play bullets --frames 3 --window 640x360 --screenshot a.png {flags}")))
    };
    let (few, many) = (play("--count 10"), play("--count 3000"));
    // Among that many, some graze the ship, and their glints and sparks are two more calls.
    assert!(many["draw_calls"].as_f64().unwrap() <= few["draw_calls"].as_f64().unwrap() + 2.0);
    assert!(
        (3000.0 * 7.0..3000.0 * 10.0).contains(&many["uploaded_bytes"].as_f64().unwrap()),
        "dots take 8 bytes each"
    );

    let picture = || image::open(desktop.folder.path("a.png")).unwrap().into_rgb8();
    let on_columns = picture();
    assert!(
        on_columns.dimensions() == (640, 360) && on_columns.pixels().filter(|pixel| pixel.0[0] > 45).count() > 3000
    );
    play("--count 3000 --layout boxed");
    assert!(picture() == on_columns, "every layout draws the same picture");
}

#[test]
#[ignore = "needs Xvfb"]
fn frames_reports_only_what_it_timed() {
    let desktop = Desktop::new();
    let report = |frames: u32| json(&mut desktop.command(&format!("play bullets --frames {frames} --window 640x360")));
    assert_eq!(report(1), serde_json::json!({"frames": 1}));
    let timed = report(2);
    assert_eq!(timed["frame_ms"]["mean"], timed["frame_ms"]["max"]);
    for field in ["simulation_ms", "drawing_ms", "draw_calls", "uploaded_bytes"] {
        assert!(timed[field].as_f64().unwrap() > 0.0, "{field}");
    }
}
