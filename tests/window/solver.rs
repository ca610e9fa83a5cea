//! The solver in the studio, the gallery and practice.

use super::{pages::open_title, *};

fn wall(count: u32) -> String {
    format!(
        r#"(bullets: {{"b": (speed: 9, size: 20, life: 90)}}, run: [Wait(30), Every(times: {count}, run: [Fire(bullet: "b", from: ("i * 7 - 210", -120))])])"#
    )
}

#[test]
#[ignore = "needs Xvfb"]
fn the_studio_solves_on_a_key_and_again_on_each_edit() {
    let mut desktop = playing(&wall(60));
    desktop.xdotool("key j");
    desktop.until("the trap", |desktop| desktop.messages().contains("No way found. Trapped at tick 6"));
    assert!(desktop.messages().contains("b, from a.ron line 1"));
    desktop.folder.write("a.ron", wall(45));
    desktop.until("the route", |desktop| desktop.messages().contains("Dodged for 30 s, with at least 16.0 px"));
    desktop.xdotool("key --delay 200 space Home e");
    let is_past_the_wall =
        |desktop: &Desktop| desktop.count(597..670, |pixel| pixel.iter().all(|&part| part > 200)) > 0;
    desktop.until("the ship to fly it", is_past_the_wall);
    desktop.until("its band on the timeline", |desktop| {
        desktop.find(.., is_mint).iter().filter(|&&(_, y)| y > 440).count() > 1500
    });
    desktop.until("its safe spots", |desktop| desktop.messages().contains("Safe spots are ringed"));
    desktop.xdotool("key j");
    desktop.until("the ship to be where it was left", |desktop| !is_past_the_wall(desktop));
}

#[test]
#[ignore = "needs Xvfb"]
fn show_me_flies_an_attack_which_can_then_be_taken_over() {
    let mut desktop = Desktop::new();
    let attack = r#"(name: "A", pattern: "patterns/wall.ron", ticks: 200)"#;
    desktop.folder.write("patterns/wall.ron", wall(45));
    desktop.folder.write(
        "assets/stages/x.ron",
        format!(r#"(name: "X", acts: [Boss(name: "B", enemy: "owl", attacks: [{attack}])])"#),
    );
    desktop.start("play x:1");
    desktop.xdotool("key --delay 400 Escape Up Up Return");
    desktop.until("the route", |desktop| {
        desktop.messages().contains("one way through") && desktop.messages().contains("tick 301 hash")
    });
    desktop.xdotool("key --delay 400 Home Right f");
    desktop.until("the end", runs::has_selected_row);
    desktop.xdotool("key --delay 400 Up Return");
    let runs = fs::read_dir(desktop.folder.path("saved/replays")).unwrap().map(|entry| entry.unwrap().path());
    let result = json(desktop.command("sim").arg(runs.max().unwrap()));
    assert!(result["outcome"] == "won" && result["hits"] == 0, "{result}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gallery_rates_its_patterns() {
    let mut desktop = Desktop::new();
    desktop.folder.write("patterns/gallery/_first.ron", wall(20));
    open_title(&mut desktop, "");
    desktop.xdotool("key --delay 200 Down Down Down Down Return");
    desktop.until("a rating", |desktop| {
        let is_green = |[red, green, _]: Pixel| green > 120 && red < green - 50;
        desktop.find(110..145, is_green).iter().filter(|&&(_, y)| (40..62).contains(&y)).count() > 5
    });
}
