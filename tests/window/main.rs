//! The real window, under Xvfb. They need `xvfb` and `xdotool`: run them with `cargo test --test window -- --ignored`.

mod desk;
mod menus;
mod sights;
mod studio;
#[path = "../support/mod.rs"]
mod support;

use desk::{Desk, HEIGHT, Pixel};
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

fn is_bright(pixel: Pixel) -> bool {
    pixel.iter().any(|&part| part > 130)
}

fn shows_error(desk: &Desk) -> bool {
    desk.count(900.., |[red, green, _]| red > 55 && green < 20) > 500
}

/// The middle of its white hull.
fn ship(desk: &Desk) -> (usize, usize) {
    let hull: Vec<_> = desk
        .find(FIELD, |pixel| pixel == [255; 3])
        .into_iter()
        .filter(|&(_, y)| (HEIGHT / 2..460).contains(&y))
        .collect();
    hull.get(hull.len() / 2).copied().unwrap_or((480, HEIGHT))
}

fn leave_for_the_title(desk: &mut Desk) {
    desk.xdotool("key Escape");
    desk.until("the title", |desk| desk.count(..460, is_amber) > 500 && desk.count(900.., is_bright) == 0);
}

fn playing(pattern: &str) -> Desk {
    let mut desk = Desk::new();
    desk.folder.write("a.ron", pattern);
    desk.start("play a.ron");
    desk
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_move_the_ship() {
    let mut desk = playing("(run: [])");
    type Arrival = fn((usize, usize)) -> bool;
    let moves: [(&str, Arrival); 3] = [("Left", |(x, _)| x < 350), ("d", |(x, _)| x > 600), ("Up", |(_, y)| y < 350)];
    for (key, has_arrived) in moves {
        assert!(!has_arrived(ship(&desk)));
        desk.xdotool(&format!("keydown {key}"));
        desk.until(key, |desk| has_arrived(ship(desk)));
        desk.xdotool(&format!("keyup {key}"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn f1_toggles_the_profiler_and_f2_switches_layout_in_mid_fight() {
    let mut desk = playing(&ring_of("Green"));
    let in_profiler = |desk: &Desk| desk.find(LEFT_EDGE, is_bright).iter().filter(|&&(_, y)| y < 440).count();
    assert_eq!(in_profiler(&desk), 0);
    desk.xdotool("key F1");
    desk.until("the profiler", |desk| in_profiler(desk) > 200);
    desk.xdotool("key F1 F2");
    desk.until("no profiler", |desk| in_profiler(desk) == 0);
    desk.until("news of the switch", |desk| desk.find(720..850, is_bright).iter().any(|&(_, y)| y > HEIGHT - 34));
    desk.until("bullets on objects", |desk| desk.count(FIELD, is_green) > 500);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_edit_changes_the_bullets_however_it_is_saved() {
    let mut desk = playing(&ring_of("Green"));
    desk.until("green bullets", |desk| desk.count(FIELD, is_green) > 500);
    desk.folder.write("a.ron", "").write("a.ron", ring_of("Orange"));
    desk.until("orange bullets", |desk| desk.count(FIELD, is_orange) > 500 && desk.count(FIELD, is_green) == 0);
    fs::rename(desk.folder.write("a.ron~", ring_of("Green")).path("a.ron~"), desk.folder.path("a.ron")).unwrap();
    desk.until("green bullets again", |desk| desk.count(FIELD, is_green) > 500 && desk.count(FIELD, is_orange) == 0);
    assert_eq!(desk.messages().matches("reloaded a.ron\n").count(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_broken_deleted_or_runaway_file_is_shown_and_the_game_goes_on() {
    let mut desk = playing(&ring_of("Green"));
    desk.folder.write("a.ron", "(run: [Wiat(1)])");
    desk.until("the error", |desk| shows_error(desk) && desk.messages().contains("a.ron:1:8: unknown step `Wiat`"));
    fs::remove_file(desk.folder.path("a.ron")).unwrap();
    desk.until("the loss", |desk| desk.messages().contains("a.ron:1:1: there is no such file"));
    desk.xdotool("key r");
    desk.until("the last good version", |desk| shows_error(desk) && desk.count(FIELD, is_green) > 500);
    desk.folder.write("a.ron", "(run: [Every(run: [])])");
    desk.until("the fault", |desk| shows_error(desk) && desk.messages().contains("a.ron:1:8: this loop never waits"));
    desk.folder.write("a.ron", ring_of("Orange"));
    desk.until("the mended file", |desk| !shows_error(desk) && desk.count(FIELD, is_orange) > 500);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_new_override_changes_a_running_stage_and_a_broken_shader_does_not_end_it() {
    let mut desk = Desk::new();
    desk.start("play stage1");
    desk.folder
        .write("patterns/stage1/moth.ron", ring_of("Green"))
        .write("assets/shaders/bullet.frag", "void main() { oops }");
    desk.until("the moths' new fire", |desk| shows_error(desk) && desk.count(FIELD, is_green) > 500);
    assert!(desk.messages().contains("assets/shaders/bullet.frag:1:1: the shader does not compile"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menus_lead_from_the_studio_to_the_laboratorys_race() {
    let mut desk = playing("(run: [])");
    leave_for_the_title(&mut desk);
    desk.xdotool("key Up Up Up Up Return");
    desk.until("the laboratory", |desk| desk.count(700.., is_amber) > 40 && desk.count(..100, is_bright) > 1000);
    desk.xdotool("key r");
    desk.until("the bars of the race", |desk| {
        desk.count(..400, |[red, green, blue]| red > 150 && green < 120 && blue > 90) > 2000
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gallery_is_browsed_and_played_by_keys() {
    let mut desk = Desk::new();
    // It sorts last, so one step up from the first reaches it.
    desk.folder.write("patterns/gallery/zz.ron", ring_of("Orange")).write("a.ron", "(run: [])");
    desk.start("play a.ron");
    leave_for_the_title(&mut desk);
    desk.xdotool("key Down Down Down Down Return");
    desk.until("the list", |desk| desk.count(..100, is_bright) > 1000);
    desk.xdotool("key Up");
    desk.until("the user's own pattern", |desk| desk.count(.., is_orange) > 500);
    desk.xdotool("key Return");
    desk.until("it to be played", |desk| desk.count(..100, is_bright) < 700 && desk.count(FIELD, is_orange) > 500);
}

#[test]
#[ignore = "needs Xvfb"]
fn draw_calls_do_not_grow_with_bullets_and_a_screenshot_is_saved() {
    let desk = Desk::new();
    let play = |flags| {
        json(&mut desk.command(&format!("play bullets --frames 3 --window 640x360 --screenshot a.png {flags}")))
    };
    let (few, many) = (play("--count 10"), play("--count 3000"));
    // Among that many, some graze the ship, and their sparks are one more call.
    assert!(many["draw_calls"].as_f64().unwrap() <= few["draw_calls"].as_f64().unwrap() + 1.0);
    assert!(
        (3000.0 * 7.0..3000.0 * 10.0).contains(&many["uploaded_bytes"].as_f64().unwrap()),
        "dots take 8 bytes each"
    );

    let picture = || image::open(desk.folder.path("a.png")).unwrap().into_rgb8();
    let on_columns = picture();
    assert!(
        on_columns.dimensions() == (640, 360) && on_columns.pixels().filter(|pixel| pixel.0[0] > 45).count() > 3000
    );
    play("--count 3000 --layout boxed");
    assert!(picture() == on_columns, "every layout draws the same picture");
}

#[test]
#[ignore = "needs Xvfb"]
fn in_the_horde_the_mouse_aims_and_keys_and_the_wheel_switch_weapons() {
    let mut desk = Desk::new();
    desk.start("play horde");
    let is_shot = |[red, green, blue]: Pixel| red < 60 && green > 65 && blue > 95;
    for (mouse, side) in [("100 270", 330..455), ("900 270", 505..630)] {
        desk.xdotool(&format!("mousemove {mouse}"));
        desk.until("fire toward the mouse", |desk| {
            desk.find(side.clone(), is_shot).iter().filter(|(_, y)| *y < 400).count() > 100
        });
    }
    let chosen =
        |desk: &Desk| desk.find(.., is_amber).into_iter().find(|&(_, y)| y > HEIGHT - 40).map(|(x, _)| (x - 247) / 77);
    assert_eq!(chosen(&desk), Some(0));
    desk.xdotool("key 4");
    desk.until("the fourth weapon", |desk| chosen(desk) == Some(3));
    desk.xdotool("click 5");
    desk.until("the fifth weapon", |desk| chosen(desk) == Some(4));
}

#[test]
#[ignore = "needs Xvfb"]
fn frames_reports_only_what_it_timed() {
    let desk = Desk::new();
    let report = |frames: u32| json(&mut desk.command(&format!("play bullets --frames {frames} --window 640x360")));
    assert_eq!(report(1), serde_json::json!({"frames": 1}));
    let timed = report(2);
    assert_eq!(timed["frame_ms"]["mean"], timed["frame_ms"]["max"]);
    for field in ["simulation_ms", "drawing_ms", "draw_calls", "uploaded_bytes"] {
        assert!(timed[field].as_f64().unwrap() > 0.0, "{field}");
    }
}
