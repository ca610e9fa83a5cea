//! Runs that are recorded, written, read and played again; and files that are not what they should be.

use super::bytes::Writer;
use super::files::Files;
use super::limits::MAX_STEPS;
use super::*;
use crate::assets::{Assets, FileChange, shipped_texts};
use crate::engine::{EngineOptions, LayoutKind, Limits, Setup};
use crate::fuzz::for_each_case;
use crate::game::scenes::{Stress, StressSettings, Target};
use crate::game::{Autopilot, DialogueInput, Game, Input, Outcome, Practice, rounded_aim, rounded_steer};
use fastrand::Rng;
use flate2::{Compression, write::GzEncoder};
use glam::{Vec2, vec2};
use std::io::Write;

struct Recorded {
    game: Game,
    recorder: Recorder,
    autopilot: Autopilot,
}

impl Recorded {
    fn with(target: &Target, practice: Practice, assets: &Assets) -> Recorded {
        let mut game = Game::new(target, Setup::new(3, 0.0), assets.content().clone(), EngineOptions::default());
        game.practise(practice);
        let recorder = Recorder::begin(Start::of(target, practice, &game), &game);
        Recorded { game, recorder, autopilot: Autopilot::default() }
    }

    fn of(target: &Target) -> Recorded {
        Recorded::with(target, Practice::default(), &Assets::shipped())
    }

    fn step(&mut self, input: Input) {
        self.game.tick(input, &mut ());
        self.recorder.add(input, &self.game);
    }

    fn fly(mut self, steps: u32) -> Recorded {
        for _ in 0..steps {
            let input = self.autopilot.decide(&self.game);
            self.step(input);
        }
        self
    }

    fn edit(&mut self, assets: &mut Assets, path: &str, text: String) {
        assets.update(vec![FileChange::text(path, Ok(text))]);
        self.recorder.reload(&mut self.game, assets.content().clone());
    }

    fn replay(&mut self) -> Replay {
        self.recorder.add_checksum(&self.game);
        unpack(&pack(&self.recorder.replay)).unwrap()
    }

    #[track_caller]
    fn assert_plays_back(&mut self) {
        assert_eq!(end_of(&self.replay()).map(|game| game.hash()), Ok(self.game.hash()));
    }
}

fn end_of(replay: &Replay) -> Result<Game, String> {
    replay.play_through(EngineOptions::default())
}

fn attack(stage: &str, number: usize) -> Target {
    Target::Attack(stage.to_owned(), number - 1)
}

fn refusal(bytes: &[u8]) -> String {
    unpack(bytes).and_then(|replay| end_of(&replay)).err().expect("it is refused")
}

#[test]
fn every_kind_of_scene_plays_back_on_every_layout() {
    let stress =
        Stress::ALL.map(|it| Target::Stress(it, StressSettings { count: 40, clump: true, ..it.default_settings() }));
    let pattern = Target::Pattern("patterns/gallery/rose.ron".to_owned());
    let others = [Target::Story, Target::Horde, Target::Stage("stage5".to_owned()), attack("stage6", 3), pattern];
    for (target, layout) in others.iter().chain(&stress).zip(LayoutKind::ALL.into_iter().cycle()) {
        let mut run = Recorded::of(target).fly(if target.is_a_game() { 1500 } else { 70 });
        let played = run.replay().play_through(EngineOptions { layout, ..EngineOptions::default() });
        assert_eq!(played.map(|game| game.hash()), Ok(run.game.hash()), "{target:?}");
    }
}

#[test]
fn any_input_comes_back_to_the_bit() {
    let (mut run, random) = (Recorded::of(&Target::Pattern("patterns/starter.ron".to_owned())), &mut Rng::with_seed(1));
    let vector = |random: &mut Rng| match (random.u8(..5), vec2(random.f32(), random.f32()) * 4.0 - 2.0) {
        (0, any) => any,
        (1, _) => vec2(-0.0, 0.0),
        (2, any) => (any * 1e6).round(),
        (3, any) => rounded_aim(any),
        (_, any) => rounded_steer(any),
    };
    for _ in 0..600 {
        let input = Input {
            steer: vector(random),
            aim: random.bool().then(|| vector(random)),
            dialogue: [None, Some(DialogueInput::Advance), Some(DialogueInput::Skip)][random.usize(..3)],
            weapon: random.bool().then(|| random.u8(..)),
            choice: random.bool().then(|| random.u8(..)),
            ..Input { focus: random.bool(), fire: random.bool(), bomb: random.bool(), ..Input::default() }
        };
        (0..random.u32(1..4)).for_each(|_| run.step(Input { resume: input.fire, reroll: input.bomb, ..input }));
    }
    assert_eq!(format!("{:?}", run.replay().inputs), format!("{:?}", run.recorder.replay.inputs));
}

#[test]
fn rounding_leaves_keys_alone_and_moves_a_stick_by_less_than_a_step() {
    assert!([vec2(1.0, -1.0), Vec2::X, Vec2::ZERO].iter().all(|&keys| rounded_steer(keys) == keys));
    assert_eq!([vec2(0.3, -0.01), vec2(2.0, 1.0)].map(rounded_steer), [vec2(10.0 / 32.0, 0.0), vec2(1.0, 0.5)]);
    assert_eq!(rounded_aim(vec2(300.0, -400.0)), vec2(154.0, -205.0) / 256.0);
}

#[test]
fn a_story_flown_by_a_finger_that_never_rests_is_under_200_kilobytes() {
    let (mut run, mut random, mut steer, mut push) =
        (Recorded::of(&Target::Story), Rng::with_seed(1), Vec2::ZERO, Vec2::ZERO);
    let replay = &mut run.recorder.replay;
    for step in 1..=33 * 3600 {
        push = push * 0.9 + (vec2(random.f32(), random.f32()) - 0.5) * 0.08;
        steer = (steer * 0.93 + push).clamp_length_max(1.0);
        let tremor = (vec2(random.f32(), random.f32()) - 0.5) * 0.1;
        replay.inputs.push(Input { steer: rounded_steer(steer + tremor), fire: true, ..Input::default() });
        replay.checksums.extend((step % 60 == 0).then(|| (step, random.u32(..))));
    }
    let bytes = pack(replay).len();
    println!("{bytes} bytes");
    assert!((100_000..200_000).contains(&bytes), "{bytes}");
}

#[test]
fn a_replay_holds_only_the_files_that_it_plays_and_any_attack_fits_in_a_link() {
    let assets = Assets::shipped();
    for (scene, stage) in assets.content().story() {
        let mut run = Recorded::with(&attack(scene, stage.attacks().count()), Practice::default(), &assets).fly(3000);
        let replay = run.replay();
        let paths = replay.files.sources.iter().filter(|(_, source)| source.is_some()).map(|(path, _)| path);
        let stages = Vec::from_iter(paths.filter(|path| path.contains("stages/") || path.contains("horde.ron")));
        assert_eq!(stages, [&format!("assets/stages/{scene}.ron")]);
        assert!(!replay.files.sources.keys().any(|path| path.contains("million")) && pack(&replay).len() < 18_000);
        let hash = end_of(&replay).unwrap().hash();
        let from_link = Replay { start: Start { has_link_limits: true, ..replay.start.clone() }, ..replay };
        assert_eq!(end_of(&from_link).map(|game| game.hash()), Ok(hash));
    }
}

#[test]
fn edits_that_were_made_as_it_ran_are_played_at_their_ticks() {
    let (mut assets, texts, target) = (Assets::shipped(), shipped_texts(), attack("stage1", 1));
    let fired = assets.content().stages["stage1"].attacks().next().unwrap().2.pattern.clone();
    let ring = r#"(use: ["../parts/mine.ron"], run: [Every(ticks: 9, run: [Fire(bullet: "b", shape: [Ring(5)])])])"#;
    let stage = &texts["assets/stages/stage1.ron"];
    let edits = [
        // The same text again, which restarts the attack.
        (&*fired, texts[&fired].clone()),
        ("patterns/parts/mine.ron", r#"(bullets: {"b": (speed: 2)})"#.to_owned()),
        (&fired, ring.to_owned()),
        // Its user is left with the version before.
        ("patterns/parts/mine.ron", "(bullets: {})".to_owned()),
        ("assets/stages/stage1.ron", stage.replace(&fired, "patterns/starter.ron")),
        ("assets/tuning.ron", texts["assets/tuning.ron"].replace("speed: 4.5", "speed: 3")),
        ("assets/enemies.ron", "{}".to_owned()),
        ("assets/stages/stage1.ron", "broken".to_owned()),
    ];
    let mut run = Recorded::with(&target, Practice::default(), &assets).fly(200);
    for (path, text) in edits {
        run.edit(&mut assets, path, text);
        run = run.fly(130);
        run.assert_plays_back();
        assert!(!run.replay().is_of(assets.content()));
    }
    let mut unedited = run.replay();
    unedited.edits.remove(0);
    assert_eq!(end_of(&unedited).err().unwrap(), "it departs from its checksums at tick 260");
    Recorded::with(&target, Practice::default(), &assets).fly(300).assert_plays_back();
}

#[test]
fn a_changed_input_is_found_within_a_second() {
    let mut replay = Recorded::of(&Target::Story).fly(900).replay();
    replay.inputs[500..540].fill(Input { steer: Vec2::NEG_Y, ..Input::default() });
    assert_eq!(end_of(&replay).err().unwrap(), "it departs from its checksums at tick 540");
    let mut index = Index::new(&replay.first_game(EngineOptions::default()).unwrap(), 0);
    while !index.is_finished(&replay) {
        index.advance(&replay);
    }
    assert_eq!((index.reached().0, replay.checked_before(539), index.failure.is_some()), (539, 480, true));
}

#[test]
fn practice_starts_as_it_was_set_up() {
    let practice = Practice { act: Some(2), spare_lives: Some(7), bombs: Some(0), power: Some(4) };
    let mut run = Recorded::with(&Target::Stage("stage1".to_owned()), practice, &Assets::shipped()).fly(60);
    let (ship, stage) = (&run.game.run().ship, run.game.status().stage.unwrap());
    assert_eq!((ship.spare_lives, ship.bombs, run.game.run().power_level()), (7, 0, 4));
    assert!((0.5..0.6).contains(&stage.progress), "{}", stage.progress);
    run.assert_plays_back();
}

#[test]
fn a_rewound_run_is_the_run_that_was_kept() {
    let (mut run, mut hashes) = (Recorded::of(&attack("stage3", 2)), Vec::new());
    assert!(run.recorder.rewind(10).is_none());
    run.recorder.allow_rewinding(&run.game);
    while run.game.run().outcome != Outcome::Lost || !run.recorder.is_idle() {
        hashes.push(run.game.hash());
        run.step(Input { steer: Vec2::NEG_Y * f32::from(hashes.len() < 40), ..Input::default() });
    }
    let since_hit = run.recorder.steps_since_hit().unwrap();
    for (steps, hits) in [(since_hit, 3), (1, 2), (177, 2), (u32::MAX, 0)] {
        run.game = run.recorder.rewind(steps).unwrap();
        assert_eq!((run.game.hash(), run.game.run().tally.hits), (hashes[run.recorder.replay.inputs.len()], hits));
    }
    assert!(!run.recorder.can_rewind());
    run = run.fly(400);
    run.game = run.recorder.rewind(95).unwrap();
    run = run.fly(100);
    run.assert_plays_back();
    assert!(run.replay().summary.is_practised && run.replay().steps() == 405);
}

#[test]
fn a_long_wait_for_a_card_is_cut_short() {
    let mut run = Recorded::of(&Target::Horde);
    while run.game.status().horde.unwrap().progression.offers.is_empty() {
        run = run.fly(1);
    }
    let before = run.recorder.replay.steps();
    (0..1000).for_each(|_| run.step(Input::default()));
    run = run.fly(50);
    assert_eq!(run.recorder.replay.steps(), before + 90 + 50);
    run.assert_plays_back();
}

#[test]
fn a_journal_that_is_cut_anywhere_plays_up_to_its_last_whole_entry() {
    let (mut run, mut assets) = (Recorded::of(&attack("stage1", 2)), Assets::shipped());
    let (mut journal, mut entries) = (Vec::new(), Vec::<(usize, u32, u64)>::new());
    for round in 0..5 {
        run = run.fly(70);
        run.recorder.add_checksum(&run.game);
        journal.extend(journal_since(&run.recorder.replay, entries.last().map(|entry| entry.1)));
        entries.push((journal.len(), run.recorder.replay.steps(), run.game.hash()));
        if round == 2 {
            run.edit(&mut assets, "patterns/starter.ron", "(run: [])".to_owned());
        }
    }
    for length in (entries[0].0 - 20..=journal.len()).step_by(7).chain([journal.len()]) {
        let expected = entries.iter().rfind(|entry| entry.0 <= length).map(|entry| entry.2);
        let played = unpack(&journal[..length]).and_then(|replay| end_of(&replay)).map(|game| game.hash());
        assert_eq!(played, expected.ok_or("it is cut short".to_owned()), "{length}");
    }
}

#[test]
fn the_index_marks_what_happens_and_a_seek_gives_the_game_that_was_played() {
    let (stage, practice) =
        (Target::Stage("stage1".to_owned()), Practice { spare_lives: Some(50), ..Practice::default() });
    let (mut run, mut hashes) = (Recorded::with(&stage, practice, &Assets::shipped()), Vec::new());
    for step in 0..6000 {
        hashes.push(run.game.hash());
        run.step(Input { bomb: step == 900, fire: true, dialogue: Some(DialogueInput::Skip), ..Input::default() });
    }
    let (replay, max_bytes) = (run.replay(), 1 << 20);
    let mut index = Index::new(&replay.first_game(EngineOptions::default()).unwrap(), max_bytes);
    while !index.is_finished(&replay) {
        index.advance(&replay);
        assert!(index.bytes() <= max_bytes);
    }
    let steps_of = |kind| Vec::from_iter(index.marks.iter().filter(|mark| mark.kind == kind).map(|mark| mark.step));
    assert_eq!([MarkKind::Stage, MarkKind::Bomb].map(steps_of), [[1], [901]]);
    assert_eq!(steps_of(MarkKind::Hit).len() as u64, run.game.run().tally.hits);
    assert!(!steps_of(MarkKind::Hit).is_empty() && !steps_of(MarkKind::Attack).is_empty());
    for goal in [0, 1, 901, replay.steps() - 1] {
        let (from, mut game) = (index.before(goal).step, index.before(goal).game.clone());
        (from..goal).for_each(|step| replay.play_step(&mut game, step).unwrap());
        assert!(game.hash() == hashes[goal as usize] && goal - from < 2000, "{goal} from {from}");
    }
}

fn body_of(replay: &Replay) -> Vec<u8> {
    journal_since(replay, None).split_off(SIGNATURE.len() + 2)
}

fn packed(body: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new([SIGNATURE, b"\x01z"].concat(), Compression::fast());
    encoder.write_all(body).and_then(|()| encoder.finish()).unwrap()
}

#[test]
fn a_file_that_is_damaged_or_past_a_limit_is_refused_with_the_cause() {
    let replay = Recorded::of(&attack("stage1", 1)).fly(100).replay();
    let (whole, mut endless) = (pack(&replay), Writer(body_of(&replay)));
    endless.0.push(0xc0);
    endless.number(MAX_STEPS);
    let with_start = |start| pack(&Replay { start, ..replay.clone() });
    let with_target = |target| with_start(Start { target, ..replay.start.clone() });
    let crowd = StressSettings { count: 20_000_000, ..Stress::Bullets.default_settings() };
    let mut flipped = whole.clone();
    flipped[3000] ^= 1;
    let cases = [
        (Vec::new(), "the file is empty"),
        (b"(run: [])".to_vec(), "it is not a replay"),
        (whole[..whole.len() - 1].to_vec(), "it is cut short"),
        (whole[..10].to_vec(), "it is cut short"),
        ([&whole[..], b"!"].concat(), "something follows its end"),
        (flipped, "it is damaged"),
        ([SIGNATURE, b"\x02z"].concat(), "format version 2, from a newer curtainfire"),
        (with_start(Start { rules: 2, ..replay.start.clone() }), "rules are of version 2, from a newer curtainfire"),
        (packed(&vec![0; MAX_BYTES + 1]), "the limit of 16,777,216 bytes once unpacked"),
        (packed(&endless.0), "the limit of 1,296,000 ticks"),
        (with_target(Target::Stress(Stress::Bullets, crowd)), "its count is not from 1 to 1,000,000"),
        (with_target(Target::Horde), "it lacks `horde`"),
        (with_target(Target::Stage("\u{1b}[2J".to_owned())), "an impossible name"),
        (pack(&Replay { files: Files::default(), ..replay.clone() }), "it lacks its game"),
        (pack(&Replay { edits: vec![(0, Files::default()); 50_000], ..replay.clone() }), "its edits times its files"),
    ];
    for (bytes, cause) in cases {
        assert!(refusal(&bytes).contains(cause), "{cause}: {}", refusal(&bytes));
    }
}

#[test]
fn a_replay_has_a_strangers_limits_whatever_its_run_had() {
    let mut assets = Assets::shipped();
    let flood =
        r#"(bullets: {"b": (speed: 0)}, run: [Every(ticks: 1, run: [Fire(bullet: "b", shape: [Ring(9000)])])])"#;
    assets.update(vec![FileChange::text("flood.ron", Ok(flood.to_owned()))]);
    let mut run = Recorded::with(&Target::Pattern("flood.ron".to_owned()), Practice::default(), &assets);
    (0..30).for_each(|_| run.step(Input::default()));
    assert!(run.game.arena().entities.bullets() > Limits::GAME.bullets);
    let cause = end_of(&run.replay()).err().unwrap();
    assert!(cause.contains("at tick 30, after this error: flood.ron:1:") && cause.contains("250,000"), "{cause}");
}

/// It damages what is unpacked, because any damage to a compressed file is caught by that.
#[test]
fn fuzzed_replays_are_refused_or_play() {
    let (mut assets, mut edited) = (Assets::shipped(), Recorded::of(&attack("stage2", 1)).fly(20));
    edited.edit(&mut assets, "assets/ships/swift.ron", r#"(name: "Slow", speed: 2)"#.to_owned());
    let runs =
        [edited, Recorded::of(&Target::Horde), Recorded::of(&Target::Pattern("patterns/starter.ron".to_owned()))];
    let bodies = runs.map(|run| body_of(&run.fly(100).replay()));
    for_each_case(400, |random| {
        let mut body = bodies[random.usize(..bodies.len())].clone();
        for _ in 0..random.u32(1..3) {
            // Most of it is text, and its two ends are not.
            let at =
                [random.usize(..60), random.usize(..body.len()), body.len() - random.usize(1..250)][random.usize(..3)];
            match random.u8(..9) {
                0 => body.insert(at, random.u8(..)),
                1 => _ = body.remove(at),
                2 => body[at] = random.u8(..8),
                _ => body[at] ^= 1 << random.u8(..8),
            }
        }
        let Ok(mut replay) = unpack(&[SIGNATURE, b"\x01j", &body].concat()) else { return false };
        // Whoever forges a replay can make its checksums agree.
        replay.checksums.clear();
        replay.truncate(200);
        end_of(&replay).inspect(|game| _ = game.status().reached()).is_ok()
    });
}
