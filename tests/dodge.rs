//! The solver through the command line.

mod support;

use support::{Folder, json, printed};

const AIMED: &str =
    r#"(bullets: {"b": (speed: 4)}, run: [Every(ticks: 6, run: [Fire(bullet: "b", aim: true, shape: [Ring(9)])])])"#;
const WALL: &str = r#"(bullets: {"b": (speed: 9, size: 20)},
    run: [Every(times: 60, run: [Fire(bullet: "b", from: ("i * 7 - 210", -120))])])"#;

#[test]
fn a_route_is_recorded_and_plays_with_no_hit_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("a.ron", AIMED);
    for target in ["a.ron", "stage1:3 --health 0.2 --difficulty hard --ship kingfisher", "a.ron --reaction 10"] {
        let answers = [1, 3].map(|threads| {
            let answer = printed(
                &mut folder.command(&format!("dodge {target} --ticks 300 --threads {threads} --record a.replay")),
            );
            (answer, std::fs::read(folder.path("a.replay")).unwrap())
        });
        assert!(answers[0] == answers[1], "{target}");
        let answer: serde_json::Value = serde_json::from_str(&answers[0].0).unwrap();
        let played = json(&mut folder.command("sim a.replay"));
        assert!(
            answer["dodged"] == true && answer["ticks"] == 300 && answer["margin"].as_f64() > Some(1.0),
            "{answer}"
        );
        assert!(played["hits"] == 0 && played["ticks"] == 300 && played["kills"] == 0, "{played}");
        assert_eq!(answer["rating"].is_number(), target.contains("reaction"));
    }
}

#[test]
fn no_route_is_an_answer_that_names_the_trap_and_its_replay_ends_in_the_hit() {
    let folder = Folder::new();
    let answer = json(&mut folder.write("a.ron", WALL).command("dodge a.ron --record a.replay"));
    let (trap, played) = (&answer["trap"], json(&mut folder.command("sim a.replay")));
    assert!(
        answer["dodged"] == false && trap["lines"][0] == "a.ron:2:34" && trap["y"].as_f64() > Some(200.0),
        "{answer}"
    );
    assert!(
        played["hits"] == 1 && played["ticks"] == trap["tick"] && answer["ticks"] == trap["tick"].as_u64().unwrap() - 1
    );
    // Above where the wall starts.
    assert!(answer["safe_spots"][0][1].as_f64() < Some(-120.0));
}

#[test]
fn what_is_no_attack_is_refused() {
    let folder = Folder::new();
    folder.write("fair.ron", AIMED).write("mine/game.ron", r#"(version: 1, title: "Mine")"#);
    for (target, status, cause) in [
        ("stage1", 1, "is a whole scene"),
        ("patterns/weapons/wide.ron", 1, "is a weapon"),
        ("a.replay", 1, "is a replay"),
        ("missing.ron", 1, "no such file"),
        ("fair", 1, "did you mean `fair.ron`?"),
        ("mine/game.ron", 1, "give its folder to --game"),
        ("stage1:1 --ticks 216001", 2, "at most 216,000"),
    ] {
        let output = folder.command(&format!("dodge {target}")).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(status) && message.contains(cause), "{target}: {message}");
    }
}

#[test]
fn the_boss_of_a_new_game_has_a_way_through_and_no_safe_spot() {
    let folder = Folder::new();
    assert!(printed(folder.command("new --game").arg("my game")).ends_with("--game \"my game\"\n"));
    let answer = json(folder.command("dodge first:1 --game").arg("my game"));
    assert!(answer["dodged"] == true && answer["safe_spots"] == serde_json::json!([]), "{answer}");
}
