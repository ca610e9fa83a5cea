//! What can hurt is seen, where it is, and over everything else.

use super::*;
use image::RgbImage;

fn picture(desk: &Desk, arguments: &str) -> RgbImage {
    json(&mut desk.command(&format!("play {arguments} --field --screenshot a.png --window 480x604")));
    image::open(desk.folder.path("a.png")).unwrap().into_rgb8()
}

fn count(picture: &RgbImage, test: impl Fn(Pixel) -> bool) -> usize {
    picture.pixels().filter(|pixel| test(pixel.0)).count()
}

#[test]
#[ignore = "needs Xvfb"]
fn every_look_and_size_of_bullet_that_can_hurt_is_drawn() {
    let desk = Desk::new();
    let kinds = [
        "size: 0",
        "size: 1",
        "size: 2.5",
        "size: 7",
        "size: 14",
        "size: 60",
        "look: Needle, size: 3",
        "turn: 1, size: 0.1",
    ];
    for kind in kinds {
        desk.folder.write("a.ron", format!(r#"(bullets: {{"b": (colour: Lime, speed: 0, {kind})}}, run: [Fire(bullet: "b", shape: [Offset(90, 0)])])"#));
        assert!(
            count(&picture(&desk, "a.ron --frames 1"), |[red, green, blue]| green > 45
                && green > red
                && green > blue.saturating_add(5))
                > 0,
            "{kind}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn neither_captions_nor_enemies_nor_the_ships_fire_hide_a_bullet() {
    let desk = Desk::new();
    let attack =
        r#"(bullets: {"b": (colour: Green, size: 12, speed: 0)}, run: [Fire(bullet: "b", shape: [Offset("x", "y")])])"#;
    let stage = r#"(name: "S", acts: [Boss(name: "BBBBBBBBBBBBBB", enemy: "queen", attacks: [(name: "A", pattern: "patterns/x.ron", health: 9999, ticks: 999)])])"#;
    desk.folder.write("assets/stages/s.ron", stage);
    // In the open, on the boss, in the line of fire, and on the boss's name.
    let seen = [(100, 200), (0, 0), (0, 200), (-150, -84)].map(|(x, y)| {
        desk.folder.write("patterns/x.ron", attack.replace("\"x\"", &x.to_string()).replace("\"y\"", &y.to_string()));
        count(&picture(&desk, "s:1 --autopilot --ticks 120 --frames 1"), is_green)
    });
    assert!(seen[0] > 200 && seen.iter().all(|count| count.abs_diff(seen[0]) < 25), "{seen:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn every_sky_is_dark() {
    let desk = Desk::new();
    for sky in ["Sea", "Frost", "Stars"] {
        desk.folder
            .write("assets/stages/s.ron", format!(r#"(name: "", sky: {sky}, acts: [Waves(ticks: 9999, squads: [])])"#));
        let picture = picture(&desk, "s --ticks 600 --frames 1");
        let (lit, bright) =
            (count(&picture, |pixel| pixel != [0; 3]), count(&picture, |pixel| pixel.iter().any(|&part| part > 110)));
        assert!(lit > 200_000 && bright < lit / 100, "{sky}: {bright} of {lit}");
    }
}
