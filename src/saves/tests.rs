use super::{file::SaveData, *};
use crate::game::Difficulty;
use macroquad::input::KeyCode;
use std::{fs, path::Path};

const FILES: [&str; 3] = [Settings::FILE, Progress::FILE, Scores::FILE];

fn fixture(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/1");
    fs::read_to_string(folder.join(name)).unwrap().replace('\r', "")
}

fn open(folder: &Path) -> Saves {
    Saves::open(Some(Storage(folder.to_owned())))
}

fn score(points: u64, is_edited: bool) -> Score {
    Score { scene: "story".to_owned(), points, is_edited, rules: current_rules(None), ..Score::default() }
}

#[test]
fn the_files_of_format_1_open_whole_and_are_written_back_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    FILES.iter().for_each(|name| {
        fs::write(folder.path().join(name), format!("\u{feff}{}", fixture(name).replace('\n', "\r\n"))).unwrap()
    });
    let mut saves = open(folder.path());
    assert_eq!((saves.settings.music, saves.settings.speed, saves.settings.keys[0][0]), (3, 70, KeyCode::Q));
    let reached = ["stage1", "été", "stage2"].map(|scene| saves.progress.attacks_reached(scene));
    assert_eq!(reached, [Some(6), Some(0), None]);
    assert_eq!(saves.scores.table("story", Difficulty::Hard)[0].points, 9_876_543_210);
    assert_eq!(saves.scores.table("story", Difficulty::Hard)[1].points, 500);
    saves.settings.update(|_| ());
    saves.progress.update(|_| ());
    saves.scores.update(|_| ());
    assert_eq!(saves.take_errors().count(), 0);
    assert_eq!(FILES.map(|name| fs::read_to_string(folder.path().join(name)).unwrap()), FILES.map(fixture));
}

#[test]
fn each_quality_is_read_back_and_auto_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    for quality in QualityChoice::ALL.into_iter().rev() {
        open(folder.path()).settings.update(|settings| settings.quality = quality);
        let text = fs::read_to_string(folder.path().join(Settings::FILE)).unwrap();
        assert_eq!(open(folder.path()).settings.quality, quality);
        assert_eq!(text.contains("quality"), quality != QualityChoice::Auto);
    }
}

#[test]
fn a_damaged_or_newer_file_is_reported_once_and_never_overwritten() {
    let cut = fixture(Scores::FILE)[..70].to_owned();
    let cases: [(&[u8], &str); 4] = [
        (cut.as_bytes(), "scores.ron:4:"),
        (b"", "the file is empty"),
        (b"\xff\xfe", "not UTF-8"),
        (b"(medals: 3, version: 2)", "scores.ron:1:22: it is of format version 2"),
    ];
    for (bytes, message) in cases {
        let folder = tempfile::tempdir().unwrap();
        // One copy of the game was already running when the file appeared.
        let early = open(folder.path());
        fs::write(folder.path().join(Scores::FILE), bytes).unwrap();
        for mut saves in [early, open(folder.path())] {
            [7, 8].into_iter().for_each(|points| saves.scores.update(|scores| scores.add(score(points, false))));
            let errors: Vec<String> = saves.take_errors().collect();
            assert!(errors.len() == 1 && errors[0].contains(message), "{errors:?}");
            assert_eq!(
                (saves.scores.best("story", Difficulty::Normal, None), saves.take_errors().count()),
                (Some(8), 0)
            );
        }
        assert_eq!(fs::read(folder.path().join(Scores::FILE)).unwrap(), bytes);
    }
}

#[test]
fn a_folder_that_cannot_be_written_does_not_stop_play() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut saves = open(&file.path().join("beneath a file"));
    saves.settings.update(|settings| settings.music = 1);
    saves.settings.update(|settings| settings.effects = 2);
    assert_eq!((saves.settings.music, saves.settings.effects), (1, 2));
    assert_eq!(saves.take_errors().filter(|error| error.starts_with("cannot write")).count(), 1);
}

#[test]
fn two_copies_of_the_game_keep_each_others_scores_and_marked_runs_push_out_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let mut copies = [open(folder.path()), open(folder.path())];
    for points in 1..=24 {
        copies[points as usize % 2].scores.update(|scores| scores.add(score(points, points > 12)));
    }
    let saves = open(folder.path());
    let points: Vec<u64> = saves.scores.table("story", Difficulty::Normal).iter().map(|score| score.points).collect();
    assert_eq!(points, (15..=24).rev().chain((3..=12).rev()).collect::<Vec<_>>());
}

#[test]
fn a_file_is_whole_at_every_moment_of_a_save_so_a_kill_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut saves = open(folder.path());
    saves.scores.update(|scores| scores.add(score(1, false)));
    std::thread::scope(|scope| {
        let writer =
            scope.spawn(|| (2..200).for_each(|points| saves.scores.update(|scores| scores.add(score(points, false)))));
        while !writer.is_finished() {
            assert!(open(folder.path()).scores.best("story", Difficulty::Normal, None).is_some());
        }
    });
}

#[test]
fn rebinding_never_leaves_a_key_with_two_actions() {
    let (mut settings, mut random) = (Settings::default(), fastrand::Rng::with_seed(1));
    let keys = [KeyCode::Z, KeyCode::X, KeyCode::A, KeyCode::Enter, KeyCode::Q];
    for _ in 0..300 {
        let (action, key) = (Action::ALL[random.usize(..7)], keys[random.usize(..5)]);
        settings.bind(action, key);
        let all = settings.keys.concat();
        assert_eq!((settings.keys[action as usize][0], all.iter().filter(|&&other| other == key).count()), (key, 1));
        assert!(settings.keys.iter().all(|keys| !keys.is_empty()));
    }
}

#[test]
fn a_file_that_gives_a_key_to_two_actions_leaves_each_action_a_key_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let text = fixture(Settings::FILE).replace("[Z, Space]", "[Q, Z]").replace("[X, Enter]", "[Z]");
    fs::write(folder.path().join(Settings::FILE), text).unwrap();
    let saves = open(folder.path());
    let keys = [Action::Left, Action::Fire, Action::Bomb].map(|action| saves.settings.keys[action as usize].clone());
    assert_eq!(keys, [vec![KeyCode::Q, KeyCode::A], vec![KeyCode::Z], vec![KeyCode::X]]);
}

#[test]
fn a_reset_keeps_every_unreadable_file_and_saves_what_was_played_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let damaged: [&[u8]; 2] = [b"\xff\xfe", b"(version: 2)"];
    for bytes in damaged {
        fs::write(folder.path().join(Scores::FILE), bytes).unwrap();
        let mut saves = open(folder.path());
        saves.scores.update(|scores| scores.add(score(7, false)));
        assert_eq!(saves.unreadable(), [SaveKind::Scores]);
        saves.reset(SaveKind::Scores).unwrap();
        assert_eq!(
            (saves.unreadable().len(), open(folder.path()).scores.best("story", Difficulty::Normal, None)),
            (0, Some(7))
        );
    }
    assert_eq!(["scores.ron.old1", "scores.ron.old2"].map(|name| fs::read(folder.path().join(name)).unwrap()), damaged);
}

#[test]
fn a_reset_leaves_alone_a_file_that_has_been_mended() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(Scores::FILE), "(").unwrap();
    let mut saves = open(folder.path());
    fs::write(folder.path().join(Scores::FILE), fixture(Scores::FILE)).unwrap();
    saves.reset(SaveKind::Scores).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join(Scores::FILE)).unwrap(), fixture(Scores::FILE));
}

#[test]
fn a_date_is_saved_to_the_second_and_shown_as_its_day() {
    let folder = tempfile::tempdir().unwrap();
    let dated = Score { date: Some(Date(1_798_513_259)), ..score(7, false) };
    open(folder.path()).scores.update(|scores| scores.add(dated.clone()));
    assert_eq!(open(folder.path()).scores.table("story", Difficulty::Normal), [&dated]);
    let days = [0, 951_868_799, 951_868_800, 1_798_513_259, u32::MAX].map(|seconds| Date(seconds).to_string());
    assert_eq!(days, ["1970-01-01", "2000-02-29", "2000-03-01", "2026-12-29", "2106-02-07"]);
}

#[test]
fn records_keep_the_best_of_each_ship_and_count_each_attack_apart() {
    let folder = tempfile::tempdir().unwrap();
    let key = |number, difficulty| AttackKey { stage: "é\"".to_owned(), number, difficulty };
    for (best, is_cleared) in [(900, true), (9_876_543_210, false), (5, false)] {
        open(folder.path()).records.update(|records| {
            records.add_story("swift", Difficulty::Hard, ShipRecord { best, is_cleared });
            records.attack_mut(&key(2, Difficulty::Hard)).tries += 1;
        });
    }
    let records = open(folder.path()).records;
    assert_eq!(records.ship("swift", Difficulty::Hard), ShipRecord { best: 9_876_543_210, is_cleared: true });
    assert_eq!(
        [("swift", Difficulty::Easy), ("firefly", Difficulty::Hard)].map(|(ship, on)| records.ship(ship, on).best),
        [0; 2]
    );
    let keys = [key(2, Difficulty::Hard), key(1, Difficulty::Hard), key(2, Difficulty::Easy)];
    assert_eq!(keys.map(|key| records.attack(&key).tries), [3, 0, 0]);
}

#[test]
fn scores_of_the_three_stage_story_stay_on_the_board_and_are_no_ones_best() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(Scores::FILE), fixture(Scores::FILE)).unwrap();
    let mut saves = open(folder.path());
    assert_eq!(saves.scores.best("story", Difficulty::Hard, None), None);
    for points in 1000..1020 {
        saves.scores.update(|scores| scores.add(Score { difficulty: Difficulty::Hard, ..score(points, false) }));
    }
    let saves = open(folder.path());
    let table = saves.scores.table("story", Difficulty::Hard);
    assert_eq!((table.len(), table[11].points, table[11].rules), (12, 500, 0));
    assert_eq!(saves.scores.best("story", Difficulty::Hard, None), Some(1019));
}

#[test]
fn the_latest_replays_are_kept_and_that_of_each_score_and_the_story_that_can_be_resumed() {
    use crate::game::{Input, scenes::Target, tests::game_of};
    use crate::replay::{Recorder, Start};
    let folder = tempfile::tempdir().unwrap();
    let (mut saves, game) = (Saves::open(Some(Storage(folder.path().to_owned()))), game_of("stage1"));
    let replay_of =
        |target| Recorder::replay_of(Start::of(&target, Default::default(), &game), &game, [Input::default(); 300]);
    let (story, stage) = (replay_of(Target::Story), replay_of(Target::Stage("stage1".to_owned())));
    let mut names = Vec::new();
    for replay in [&story, &story].into_iter().chain([&stage; 13]) {
        names.extend(saves.replays.new_name(replay));
        saves.replays.write(names.last().unwrap(), replay);
    }
    saves.scores.update(|scores| scores.add(Score { replay: Some(names[3].clone()), ..Score::default() }));
    saves.delete_old_replays(None);
    let kept = Vec::from_iter((0..names.len()).filter(|&index| saves.replays.read(&names[index]).is_ok()));
    assert_eq!(kept, [1, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]);
    assert_eq!(Vec::from_iter(saves.replays.unfinished().into_iter().map(|(name, _)| name)), [names[1].clone()]);
    let begun = Recorder::replay_of(story.start.clone(), &game, [Input::default(); 299]);
    saves.replays.write(&saves.replays.new_name(&begun).unwrap(), &begun);
    assert_eq!(saves.replays.unfinished()[0].0, names[1], "a story that was begun by mistake replaces nothing");

    std::fs::write(folder.path().join("scores.ron"), "damaged").unwrap();
    saves.delete_old_replays(Some(&names[3]));
    assert!(saves.replays.read(&names[3]).is_ok());
}

#[test]
fn after_a_replay_could_not_be_written_the_earlier_ones_can_still_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let mut replays = Saves::open(Some(Storage(folder.path().to_owned()))).replays;
    let replay = crate::replay::unpack(include_bytes!("../../tests/fixtures/replays/attack.replay")).unwrap();
    replays.write("1-practice.replay", &replay);
    std::fs::create_dir_all(folder.path().join("replays/2-practice.replay/in the way")).unwrap();
    replays.write("2-practice.replay", &replay);
    assert!(replays.error.is_some() && replays.new_name(&replay).is_none());
    assert_eq!(replays.read("1-practice.replay").unwrap().steps(), replay.steps());
}
