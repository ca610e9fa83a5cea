//! Runs that are recorded, resumed, watched, taken over and rewound, by real keys.

use super::{pages::open_title, runs::has_selected_row, *};

fn kept(desktop: &Desktop) -> Vec<String> {
    let entries = fs::read_dir(desktop.folder.path("saved/replays")).into_iter().flatten();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.retain(|name| name.ends_with(".replay"));
    names.sort();
    names
}

fn result_of(file: &str, desktop: &Desktop) -> serde_json::Value {
    json(&mut desktop.command(&format!("sim {file}")))
}

/// That of the newest run that is kept.
fn ticks_kept(desktop: &Desktop) -> u64 {
    let newest = kept(desktop).into_iter().rfind(|name| !name.starts_with("best"));
    newest.map_or(0, |name| result_of(&format!("saved/replays/{name}"), desktop)["ticks"].as_u64().unwrap())
}

fn ending(result: &serde_json::Value) -> String {
    format!("tick {} hash {}", result["ticks"], result["hash"].as_str().unwrap())
}

fn press(desktop: &Desktop, keys: &str) {
    desktop.xdotool(&format!("key --delay 400 {keys}"));
}

/// Presses F8 until the viewer says that it is `at` a tick, or a tick and a hash.
#[track_caller]
fn until_at(at: &str, desktop: &mut Desktop) {
    let said_before = desktop.messages().len();
    desktop.until(at, |desktop| {
        desktop.xdotool("key F8 sleep 0.1");
        desktop.messages()[said_before..].lines().any(|line| line.starts_with(&format!("{at} ")))
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_story_that_is_killed_is_resumed_and_then_watched_and_saved_with_the_same_hash() {
    let mut desktop = Desktop::new();
    desktop.start("play story --difficulty easy");
    desktop.xdotool("keydown z keydown Left sleep 0.3 keyup Left keydown Right sleep 0.2 keyup Right key x");
    desktop.until("a journal", |desktop| ticks_kept(desktop) >= 420);
    press(&desktop, "Escape");
    desktop.xdotool("keyup z");
    desktop.until("the score", |desktop| desktop.saved("saved/scores.ron").contains("replay: "));
    press(&desktop, "Return");
    let (paused_at, first_name) = (ticks_kept(&desktop), kept(&desktop));
    desktop.until("more of it", |desktop| ticks_kept(desktop) > paused_at + 60);

    open_title(&mut desktop, "");
    let killed_at = ticks_kept(&desktop);
    press(&desktop, "Return");
    desktop.until("the paused run", has_selected_row);
    assert_eq!(ticks_kept(&desktop), killed_at);
    press(&desktop, "Return");
    desktop.until("the run to go on", |desktop| ticks_kept(desktop) > killed_at + 60);
    press(&desktop, "Escape");
    desktop.until("one replay", |desktop| kept(desktop).len() == 1 && kept(desktop) != first_name);
    press(&desktop, "Up Return");
    let (name, scores) = (kept(&desktop).remove(0), desktop.saved("saved/scores.ron"));
    assert!(scores.matches("scene").count() == 1 && scores.contains(&name), "{scores}");
    let result = result_of(&format!("saved/replays/{name}"), &desktop);

    open_title(&mut desktop, "");
    press(&desktop, "Up Up Up Return Return s Right Right Right Right");
    until_at(&ending(&result), &mut desktop);
    assert_eq!(result_of("story.replay", &desktop), result);
    assert_eq!((kept(&desktop), desktop.saved("saved/scores.ron")), (vec![name], scores));
}

#[test]
#[ignore = "needs Xvfb"]
fn restarting_a_resumed_run_keeps_its_ship_and_its_difficulty() {
    let mut desktop = Desktop::new();
    desktop.start("play story --difficulty hard --ship firefly");
    desktop.xdotool("keydown z");
    desktop.until("a run that can be resumed", |desktop| ticks_kept(desktop) >= 300);
    desktop.xdotool("keyup z");
    open_title(&mut desktop, "");
    let killed = kept(&desktop).remove(0);
    press(&desktop, "Return");
    desktop.until("the paused run", has_selected_row);
    press(&desktop, "Down Return");
    desktop.xdotool("keydown z");
    let scores = |desktop: &Desktop| desktop.saved("saved/scores.ron");
    desktop.until("a new run", |desktop| kept(desktop).iter().filter(|&name| *name != killed).count() == 2);
    desktop.until("a few points", |desktop| ticks_kept(desktop) >= 300);
    press(&desktop, "Escape");
    desktop.until("its score", |desktop| scores(desktop).matches("scene").count() == 2);
    assert_eq!(["Hard", "firefly"].map(|word| scores(&desktop).matches(word).count()), [2, 2], "{}", scores(&desktop));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_viewer_steps_seeks_and_takes_over_and_only_then_is_anything_kept() {
    let mut desktop = Desktop::new();
    let whole = result_of("stage1:2 --record a.replay", &desktop);
    desktop.start("play a.replay --paused --at 500");
    press(&desktop, "period period comma Left");
    until_at(&ending(&result_of("a.replay --ticks 201", &desktop)), &mut desktop);
    desktop.xdotool("mousemove 300 497 mousedown 1 sleep 0.2 mousemove 959 497 sleep 0.3 mouseup 1");
    until_at(&ending(&whole), &mut desktop);
    press(&desktop, "Home Right");
    until_at("tick 300", &mut desktop);
    assert!(!desktop.folder.path("saved").exists());

    press(&desktop, "f");
    desktop.xdotool("keydown Left");
    desktop.until("the viewer's own run", |desktop| ticks_kept(desktop) > 360);
    desktop.xdotool("keyup Left");
    let own = format!("saved/replays/{}", kept(&desktop)[0]);
    let hashes = |tick: u32| [&*own, "a.replay"].map(|file| result_of(&format!("{file} --ticks {tick}"), &desktop));
    assert!(hashes(300)[0] == hashes(300)[1] && hashes(360)[0] != hashes(360)[1] && own.ends_with("practice.replay"));
    press(&desktop, "Escape Up Return");
    until_at("tick 300", &mut desktop);
    assert!(
        ["scores", "progress", "records"].iter().all(|name| desktop.saved(&format!("saved/{name}.ron")).is_empty())
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stage_that_is_rewound_has_no_score_and_its_replay_plays() {
    let mut desktop = Desktop::new();
    desktop.start("play stage1 --record a.replay");
    desktop.xdotool("keydown z");
    desktop.until("some play", |desktop| ticks_kept(desktop) >= 420);
    desktop.xdotool("keyup z key v");
    desktop.until("three seconds to go", |desktop| ticks_kept(desktop) < 360);
    desktop.until("the start", |desktop| {
        desktop.xdotool("keydown c sleep 1.5 keyup c sleep 0.7");
        ticks_kept(desktop) <= 120
    });
    desktop.xdotool("keydown z");
    desktop.until("more play", |desktop| ticks_kept(desktop) >= 420);
    desktop.xdotool("keyup z");
    press(&desktop, "r Escape Up Return");
    desktop.until("the record of the second run", |desktop| desktop.folder.path("a-2.replay").exists());
    assert!(result_of("a.replay", &desktop)["ticks"].as_u64() >= Some(420));
    assert_eq!(desktop.saved("saved/scores.ron"), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn an_edit_is_recorded_and_a_try_that_ends_leaves_a_ghost() {
    let mut desktop = Desktop::new();
    let stage = r#"(name: "Calm", sky: Black, acts: [Waves(ticks: 30, squads: [])])"#;
    desktop.folder.write("assets/stages/calm.ron", stage);
    desktop.start("play calm --record a.replay");
    desktop.xdotool("keydown Left");
    desktop.folder.write("assets/stages/calm.ron", stage.replace("30", "40"));
    desktop.until("the edit", |desktop| desktop.messages().contains("reloaded"));
    desktop.until("the end", has_selected_row);
    desktop.xdotool("keyup Left key r");
    desktop.until("the record", |desktop| desktop.folder.path("a.replay").exists());
    assert_eq!(result_of("a.replay", &desktop)["outcome"], "won");

    // That try was of other files, so only the next has a ghost.
    desktop.xdotool("keydown Left");
    desktop.until("play", |desktop| !has_selected_row(desktop));
    desktop.until("the end", has_selected_row);
    desktop.xdotool("keyup Left key r sleep 0.5");
    let is_ghost = |[red, green, blue]: Pixel| green > red.saturating_add(60) && green > blue;
    assert_eq!(desktop.find(260..330, is_ghost).iter().filter(|&&(_, y)| y > 300).count(), 0);
    press(&desktop, "g");
    desktop
        .until("the ghost", |desktop| desktop.find(260..330, is_ghost).iter().filter(|&&(_, y)| y > 300).count() > 20);
}

#[test]
#[ignore = "needs Xvfb"]
fn frames_are_recorded_in_play_and_in_the_studio_and_a_replay_that_departs_fails() {
    let desktop = Desktop::new();
    for target in ["stage2:1", "patterns/starter.ron"] {
        json(
            &mut desktop.command(&format!(
                "play {target} --autopilot --ticks 200 --frames 9 --window 200x200 --record a.replay"
            )),
        );
        assert_eq!(result_of("a.replay", &desktop)["ticks"], 209);
    }
    assert_eq!(json(&mut desktop.command("play a.replay --frames 3 --window 200x200"))["frames"], 3);
    let journal = include_bytes!("../fixtures/replays/killed.replay");
    let at = journal.windows(10).position(|text| text == b"speed: 4.5").unwrap();
    desktop.folder.write("b.replay", [&journal[..at], b"speed: 3.5", &journal[at + 10..]].concat());
    let output = desktop.command("play b.replay --frames 3 --window 200x200").output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("checksums at tick"));
}
