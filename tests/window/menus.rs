//! Options, saved files and sound, and what a window must recover from.

use super::*;

/// One attack that cannot be dodged, so that a game is soon over.
fn hopeless() -> Desk {
    let desk = Desk::new();
    let stage = r#"(name: "S", acts: [Boss(name: "B", enemy: "owl", attacks: [(name: "A", pattern: "patterns/x.ron", health: 9999, ticks: 9999)])])"#;
    let attack = r#"(bullets: {"b": (size: 300, speed: 9)}, run: [Every(ticks: 20, run: [Fire(bullet: "b")])])"#;
    let tuning = include_str!("../../assets/tuning.ron").replace("spare_lives: 2", "spare_lives: 0");
    desk.folder
        .write("assets/stages/stage1.ron", stage)
        .write("patterns/x.ron", attack)
        .write("assets/tuning.ron", tuning);
    desk
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_that_is_rebound_flies_the_ship_after_a_restart() {
    let mut desk = playing("(run: [])");
    leave_for_the_title(&mut desk);
    for keys in ["Up Up Return", "Left", "Up Up Return", "Return"] {
        desk.xdotool(&format!("key {keys} sleep 0.7"));
    }
    desk.xdotool("key j");
    desk.until("the settings", |desk| desk.saved("saved/settings.ron").contains("left: [J, A]"));
    assert!(desk.saved("saved/settings.ron").contains("music: 7"));
    desk.restart("play a.ron");
    desk.xdotool("keydown j");
    desk.until("the ship to go left", |desk| ship(desk).0 < 350);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_lost_game_is_scored_as_edited_can_be_continued_and_opens_practice() {
    let mut desk = hopeless();
    desk.start("play story");
    desk.until("the score", |desk| {
        desk.saved("saved/scores.ron").contains("continues: 0, edited: true, slowed: false")
    });
    assert!(desk.saved("saved/progress.ron").contains(r#""stage1": 1"#));
    desk.until("a second ending", |desk| {
        desk.xdotool("key z sleep 0.3");
        desk.saved("saved/scores.ron").contains("continues: 1")
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_autopilot_touches_no_saved_file_and_a_damaged_one_is_reported_and_kept() {
    let mut desk = hopeless();
    desk.folder.write("saved/scores.ron", "(version: 1, sco");
    desk.start("play story --autopilot --ticks 2000");
    assert_eq!(
        (fs::read_dir(desk.folder.path("saved")).unwrap().count(), desk.messages().contains("scores.ron")),
        (1, false)
    );
    desk.restart("play story");
    desk.until("the report", |desk| shows_error(desk) && desk.messages().contains("scores.ron:1:17: "));
    desk.until("game over", |desk| {
        desk.count(FIELD, |[red, green, blue]| red > 240 && (100..125).contains(&green) && blue > 150) > 60
    });
    assert_eq!(desk.saved("saved/scores.ron"), "(version: 1, sco");
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_sound_device_it_says_so_once_and_with_one_it_plays() {
    let mut desk = playing("(run: [])");
    assert_eq!(desk.messages(), "curtainfire: no sound device was found, so there is no sound\n");
    // A device that takes its first seconds at about the usual pace, and keeps them.
    let keep = format!(
        "|for _ in $(seq 40); do head -c 50000; sleep 0.1; done > {}; cat > /dev/null",
        desk.folder.path("heard").display()
    );
    desk.folder.write(
        "alsa.conf",
        format!("pcm.default {{ type file slave.pcm {{ type null }} format raw file \"{keep}\" }}"),
    );
    desk.restart("play a.ron");
    let heard = |desk: &Desk| fs::read(desk.folder.path("heard")).unwrap_or_default();
    desk.until("sound", |desk| heard(desk).len() == 2_000_000);
    assert_eq!(desk.messages(), "");
    let peak = heard(&desk).as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes).abs()).fold(0.0, f32::max);
    assert!((0.02..0.9).contains(&peak), "{peak}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_recovers_from_having_no_size_being_hidden_and_stalling() {
    let mut desk = playing(&ring_of("Green"));
    let window = "search --name curtainfire";
    let lapses = [
        ("windowsize 1 1", "windowsize 960 540"),
        ("windowsize 960 1", "windowsize 960 540"),
        ("windowunmap", "windowmap"),
    ];
    for (away, back) in lapses {
        desk.xdotool(&format!("{window} {away} key F1 h sleep 0.5"));
        desk.until(away, |desk| desk.count(.., is_green) == 0);
        desk.xdotool(&format!("{window} {back}"));
        desk.until(back, |desk| desk.count(.., is_green) > 500);
    }
    desk.signal("-STOP");
    std::thread::sleep(std::time::Duration::from_secs(10));
    desk.signal("-CONT");
    desk.folder.write("a.ron", ring_of("Orange"));
    desk.until("play to go on", |desk| desk.count(.., is_orange) > 500);
}
