//! Stage mode as a whole: power, lives, continues, the stages in a row, and practice.

use super::*;
use crate::game::content::{Content, Stage};
use crate::game::{GAME_OVER_DELAY_TICKS, lives::hit_ship, scenes::ANNOUNCEMENT_TICKS};
use std::sync::Arc;

pub fn game(target: Target, difficulty: Difficulty, content: &Arc<Content>) -> Game {
    Game::new(&target, Setup::new(3, difficulty.rank()), content.clone(), EngineOptions::default())
}

pub fn every_attack(content: &Content) -> Vec<(Target, String)> {
    let mut attacks = Vec::new();
    for (scene, stage) in content.story() {
        for (index, (.., attack)) in stage.attacks().enumerate() {
            attacks.push((Target::Attack(scene.to_owned(), index), attack.name.clone()));
        }
    }
    attacks
}

impl Game {
    fn is_announcing(&self) -> bool {
        self.status().boss.is_some_and(|boss| boss.attack_age == 1 - ANNOUNCEMENT_TICKS)
    }

    /// From the start of an attack's announcement: goes to a corner, then weaves, and gives all that was fired.
    fn rehearse(&mut self) -> Vec<Vec<[u32; 4]>> {
        self.shield_ship();
        *self.hold(Input { steer: Vec2::X, ..Input::default() }, 1).ship_position() = vec2(100.0, 150.0);
        let bits = |a: Vec2, b: Vec2| [a.x, a.y, b.x, b.y].map(f32::to_bits);
        let mut look = |round: i32| {
            self.hold(Input { steer: vec2((round % 2 * 2 - 1) as f32, 0.0), ..Input::default() }, 45);
            let bullets = self.world.arena.entities.records().filter(|(id, _)| id.table().kind() == Kind::Bullet);
            let bullets = bullets.map(|(_, bullet)| bits(bullet.body.position, bullet.body.velocity));
            let lasers = self.world.arena.lasers.iter().map(|laser| bits(laser.origin.position, laser.direction));
            let mut fire: Vec<_> = bullets.chain(lasers).collect();
            fire.sort_unstable();
            fire
        };
        (0..14).map(&mut look).collect()
    }
}

#[test]
fn the_story_is_won_on_easy_and_each_attack_fires_in_practice_as_it_did_there() {
    let content = Assets::shipped().content().clone();
    let (mut story, mut autopilot) = (game(Target::Story, Difficulty::Easy, &content), Autopilot::default());
    let mut attacks = every_attack(&content).into_iter();
    assert_eq!((content.story().len(), attacks.len()), (6, 42));
    while story.run.outcome == Outcome::Running {
        if story.fly_with(&mut autopilot, 1).is_announcing() {
            let (target, name) = attacks.next().unwrap();
            let mut practice = game(target, Difficulty::Easy, &content);
            assert!(practice.hold(Input::default(), 1).is_announcing());
            let mut copy = story.clone();
            copy.run.ship.bomb = None;
            copy.run.ship.rescue_until = None;
            let fire = practice.rehearse();
            assert!(fire == copy.rehearse() && fire.concat().len() > 60, "{name}");
        }
    }
    assert_eq!((story.run.outcome, attacks.len(), story.run.tally.attacks), (Outcome::Won, 0, 42));
    assert_eq!((story.run.power_level(), story.error()), (4, String::new()));
    assert!(story.arena().tick > 25 * 3600, "it lasts {} ticks", story.arena().tick);
}

#[test]
fn power_grows_both_forms_of_fire_and_a_lost_life_costs_a_level() {
    let mut game = open(&Target::Stage("stage1".to_owned()), &assets_with("assets/stages/stage1.ron", EMPTY_STAGE));
    let mut shots = Vec::new();
    for level in 1..=4 {
        assert_eq!(game.run.power_level(), level);
        shots.push([false, true].map(|focus| game.clone().hold(Input { focus, ..FIRING }, 16).count(Kind::Shot)));
        (0..24).for_each(|_| game.drop_item(Item::Power, game.world.arena.player.body.position));
        game.hold(Input::default(), 30);
    }
    assert!(shots.is_sorted_by(|a, b| a[0] < b[0] && a[1] < b[1]), "{shots:?}");
    assert_eq!((game.run.power_level(), game.run.tally.score), (4, 24 * 500), "spare power is worth points");
    hit_ship(1.0, &mut game.run, &mut game.world.arena);
    assert_eq!((game.hold(Input::default(), 13).run.power_level(), game.count(Kind::Pickup)), (3, 8));
}

const EMPTY_STAGE: &str = r#"(name: "Empty", next: "stage1", acts: [Waves(ticks: 9000, squads: [])])"#;

#[test]
fn each_score_gives_its_extra_life_once() {
    let mut game = game_of("stage1");
    let lives = [399_999, 400_000, 400_001, 5_000_000].map(|score| {
        game.run.tally.score = score;
        game.hold(Input::default(), 3).run.ship.spare_lives
    });
    assert_eq!(lives, [2, 3, 3, 5]);
}

#[test]
fn the_story_waits_for_each_of_three_continues_which_start_the_score_again() {
    let mut game = open(&Target::Story, &assets_with("assets/stages/stage1.ron", EMPTY_STAGE));
    for used in 0..=3 {
        (game.run.ship.spare_lives, game.run.tally.score) = (0, 999);
        hit_ship(1.0, &mut game.run, &mut game.world.arena);
        let start = game.world.arena.tick;
        assert_eq!(game.hold(Input::default(), 500).world.arena.tick, start + 12 + GAME_OVER_DELAY_TICKS);
        assert_eq!((game.run.ended, game.run.is_ready_for_ending(game.arena().tick)), (Some(start + 12), true));
        assert_eq!(game.status().stage.unwrap().continues_left, 3 - used);
        let run = &game.hold(Input { resume: true, ..Input::default() }, 1).run;
        let expected = if used < 3 { (Outcome::Running, 2, 0) } else { (Outcome::Lost, 0, 999) };
        assert_eq!((run.outcome, run.ship.spare_lives, run.tally.score), expected);
        assert_eq!(game.run.is_ready_for_ending(game.arena().tick), used == 3);
    }
}

#[test]
fn a_bonus_needs_no_hit_and_no_bomb() {
    let bonuses = [0, 1, 2].map(|lapse| {
        let mut game = open(&Target::Attack("stage1".to_owned(), 1), &Assets::shipped());
        game.shield_ship();
        game.at(150).hold(Input { bomb: lapse == 1, ..FIRING }, 1).run.tally.hits += u64::from(lapse == 2);
        let run = &game.hold(Input { focus: true, ..FIRING }, 1900).run;
        (run.outcome, run.tally.bonuses)
    });
    assert_eq!(bonuses, [1, 0, 0].map(|won| (Outcome::Won, won)));
}

#[test]
fn a_bomb_before_an_attack_begins_forfeits_its_bonus_if_it_could_help() {
    let short = Assets::shipped().text("assets/tuning.ron").unwrap().replace("bomb: (ticks: 180", "bomb: (ticks: 9");
    let attack = r#"(name: "A", pattern: "patterns/stage1/reeds.ron", health: 9999, ticks: 999, bonus: 100)"#;
    let stage = format!(r#"(name: "X", acts: [Boss(name: "B", enemy: "owl", attacks: [{attack}])])"#);
    // The announcement is from tick 151 to 250.
    for (is_short, tick, keeps) in [(false, 200, false), (true, 200, false), (false, 140, false), (true, 140, true)] {
        let mut assets = assets_with("assets/stages/x.ron", &stage);
        is_short.then(|| save(&mut assets, "assets/tuning.ron", &short));
        let mut game = open(&Target::Stage("x".to_owned()), &assets);
        game.at(tick).hold(Input { bomb: true, ..Input::default() }, 1).at(255);
        assert_eq!(game.status().boss.unwrap().bonus.is_some(), keeps, "{is_short} {tick}");
    }
}

#[test]
fn the_studio_fires_an_attack_from_where_a_boss_does() {
    let attack = format!(r#"(name: "A", pattern: "{FILE}", health: 999, ticks: 999)"#);
    let mut assets = assets_with(FILE, &format!(r#"(bullets: {{"b": (speed: 0)}}, run: [{FIRE}])"#));
    let stage = format!(r#"(name: "X", acts: [Boss(name: "B", enemy: "owl", attacks: [{attack}])])"#);
    save(&mut assets, "assets/stages/x.ron", &stage);
    for target in [Target::Pattern(FILE.to_owned()), Target::Stage("x".to_owned())] {
        open(&target, &assets).at(300).has_bullets_at(&[(0.0, -120.0)]);
    }
}

#[test]
fn the_attacks_of_the_first_release_keep_their_numbers() {
    let content = Assets::shipped().content().clone();
    let first = [
        include_str!("../../../tests/fixtures/1/exported/assets/stages/stage1.ron"),
        include_str!("../../../tests/fixtures/1/exported/assets/stages/stage2.ron"),
        include_str!("../../../tests/fixtures/1/exported/assets/stages/stage3.ron"),
    ];
    for ((_, stage), text) in content.story().into_iter().zip(first) {
        let old = assets_with("assets/stages/old.ron", text).content().stages["old"].clone();
        let names = |stage: &Stage| Vec::from_iter(stage.attacks().map(|(.., attack)| attack.name.clone()));
        assert_eq!((&stage.name, names(stage)), (&old.name, names(&old)));
    }
}

#[test]
fn every_boss_talks_briefly_and_each_ship_answers_in_its_own_words() {
    let content = Assets::shipped().content().clone();
    for boss in content.story().into_iter().flat_map(|(_, stage)| stage.bosses()) {
        let said = Vec::from_iter(content.game.ships.iter().map(|ship| {
            let lines = boss.dialogue.iter().filter_map(|line| line.spoken(ship, &content.ships[ship]));
            Vec::from_iter(lines.map(|line| line.text))
        }));
        let is_brief = |lines: &Vec<&str>| lines.len() == boss.dialogue.len() && (3..=5).contains(&lines.len());
        assert!(said.iter().all(is_brief), "{}", boss.name);
        assert!(said[0] != said[1] && said[1] != said[2] && said[0] != said[2], "{}", boss.name);
    }
}
