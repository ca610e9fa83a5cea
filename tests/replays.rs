//! Replays through the command line, and those of earlier releases.

mod support;

use std::{fs, path::Path};
use support::{Folder, json, printed};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/replays");

fn failure(folder: &Folder, arguments: &str) -> (Option<i32>, String) {
    let output = folder.command(arguments).output().unwrap();
    assert!(output.stdout.is_empty());
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

/// Beside each is what `sim` printed for it when it was made. Neither may ever change.
#[test]
fn the_replays_of_every_release_still_play() {
    let files = fs::read_dir(FIXTURES).unwrap().map(|entry| entry.unwrap().path());
    let replays = Vec::from_iter(files.filter(|path| path.extension().unwrap() == "replay"));
    assert!(replays.len() >= 6);
    for (path, layout) in replays.iter().zip(["soa", "boxed", "pooled", "inline"].into_iter().cycle()) {
        let then: serde_json::Value = serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        let now = json(Folder::new().command(&format!("sim --layout {layout}")).arg(path));
        assert!(then.as_object().unwrap().iter().all(|(field, value)| now[field] == *value), "{path:?}: {now}");
    }
}

#[test]
fn a_replay_prints_what_its_run_did_in_a_folder_whose_files_are_different_or_broken() {
    let (author, viewer) = (Folder::new(), Folder::new());
    let tuning = include_str!("../assets/tuning.ron");
    author.write("assets/tuning.ron", tuning.replace("speed: 4.5", "speed: 3"));
    author.write("my part.ron", r#"(bullets: {"b": (speed: 2)})"#);
    author.write("é.ron", r#"(use: ["my part.ron"], run: [Every(ticks: 5, run: [Fire(bullet: "b", aim: true)])])"#);
    author.write("b.xml", "<bulletml><action label='top'><fire><bullet/></fire><wait>9</wait></action></bulletml>");
    viewer.write("assets/tuning.ron", "broken").write("game.ron", "(version: 1, title: 3)");
    let pollen = format!("story --game {}", Path::new(FIXTURES).with_file_name("games").join("pollen.zip").display());
    let runs = ["stage1:2 --ship firefly --seed 9", "horde --ticks 900 --difficulty hard", "é.ron", "b.xml", &pollen];
    for run in runs.into_iter().chain(["stage4 --still", "combat --count 500 --ticks 50"]) {
        let played = printed(&mut author.command(&format!("sim {run} --record run.replay")));
        assert_eq!(played, printed(&mut author.command(&format!("sim {run}"))));
        fs::copy(author.path("run.replay"), viewer.path("renamed")).unwrap();
        assert_eq!(printed(&mut viewer.command("sim renamed --layout inline")), played, "{run}");
    }
    assert_eq!(json(&mut viewer.command("sim renamed --ticks 20"))["ticks"], 20);
    assert!(printed(&mut viewer.command("check renamed")).is_empty() && !viewer.path("saved").exists());
}

#[test]
fn a_replay_that_is_damaged_or_departs_is_refused_with_the_cause_or_the_tick() {
    let (folder, journal) = (Folder::new(), fs::read(format!("{FIXTURES}/killed.replay")).unwrap());
    let whole = fs::read(format!("{FIXTURES}/story.replay")).unwrap();
    let at = journal.windows(10).position(|text| text == b"speed: 4.5").unwrap();
    folder
        .write("cut.replay", &whole[..9000])
        .write("slow.replay", [&journal[..at], b"speed: 3.5", &journal[at + 10..]].concat());
    let causes = [
        ("cut", "it is cut short"),
        ("slow", "it departs from its checksums at tick "),
        ("no", "there is no such file"),
    ];
    for (command, (name, cause)) in ["sim", "check"].into_iter().flat_map(|command| causes.map(|it| (command, it))) {
        let (status, message) = failure(&folder, &format!("{command} {name}.replay"));
        assert!(status == Some(1) && message.starts_with(&format!("curtainfire: {name}.replay: {cause}")), "{message}");
    }
    assert!(failure(&folder, "play cut.replay").1.contains("cut short"));
}

#[test]
fn record_writes_over_nothing_but_a_replay_and_nothing_that_would_not_play() {
    let folder = Folder::new();
    folder.write("notes.txt", "mine");
    for (arguments, status, cause) in [
        ("sim stage1 --record notes.txt", 1, "is a file of another kind"),
        ("play stage1 --record a.ron", 1, "would be read as a pattern"),
        ("sim stage1:1 --record missing/a.replay", 1, "cannot write missing/a.replay"),
        ("sim bullets --count 1000001 --record a.replay", 2, "at most 1,000,000"),
        ("sim million --ticks 2000 --record a.replay", 1, "250,000"),
        ("sim b.replay --record a.replay", 2, "is a replay already"),
    ] {
        let (code, message) = failure(&folder, arguments);
        assert!(code == Some(status) && message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}
