//! Stage mode as a whole: power, lives, continues, the stages in a row, and practice.

use super::*;
use crate::sim::{
    arena::{MOURNING, Outcome},
    content::Content,
    rules::Item,
    scenes::ANNOUNCEMENT,
};
use std::rc::Rc;

fn world(target: Target, difficulty: Difficulty, content: &Rc<Content>) -> World {
    World::new(&target, Setup::new(3, difficulty), content.clone(), Engine::default())
}

fn every_attack(content: &Content) -> Vec<(Target, String)> {
    let mut attacks = Vec::new();
    for (scene, stage) in content.story() {
        for (index, (.., attack)) in stage.attacks().enumerate() {
            attacks.push((Target::Attack(scene.to_owned(), index), attack.name.clone()));
        }
    }
    attacks
}

impl World {
    fn is_announcing(&self) -> bool {
        self.status().boss.is_some_and(|boss| boss.attack_age == 1 - ANNOUNCEMENT)
    }

    /// From the start of an attack's announcement: goes to a corner, then weaves, and gives all that was fired.
    fn rehearse(&mut self) -> Vec<Vec<[u32; 4]>> {
        self.arena.ship.safe_until = u32::MAX;
        self.hold(Input { steer: Vec2::X, ..Input::default() }, 1).arena.ship.body.position = vec2(100.0, 150.0);
        let bits = |a: Vec2, b: Vec2| [a.x, a.y, b.x, b.y].map(f32::to_bits);
        let mut look = |round: i32| {
            self.hold(Input { steer: vec2((round % 2 * 2 - 1) as f32, 0.0), ..Input::default() }, 45);
            let bullets = self.arena.entities.records().filter(|(id, _)| id.table().kind() == Kind::Bullet);
            let mut fire: Vec<_> =
                bullets.map(|(_, bullet)| bits(bullet.body.position, bullet.body.velocity)).collect();
            fire.extend(self.arena.lasers.iter().map(|laser| bits(laser.origin.position, laser.direction)));
            fire.sort_unstable();
            fire
        };
        (0..14).map(&mut look).collect()
    }
}

#[test]
fn the_story_is_won_on_easy_and_each_attack_fires_in_practice_as_it_did_there() {
    let content = Library::shipped().content().clone();
    let (mut story, mut autopilot) = (world(Target::Story, Difficulty::Easy, &content), Autopilot::default());
    let mut attacks = every_attack(&content).into_iter();
    assert_eq!((content.story().len(), attacks.len()), (3, 19));
    while story.arena.outcome == Outcome::Running {
        if story.fly_with(&mut autopilot, 1).is_announcing() {
            let (target, name) = attacks.next().unwrap();
            let mut practice = world(target, Difficulty::Easy, &content);
            assert!(practice.hold(Input::default(), 1).is_announcing());
            let mut copy = story.clone();
            copy.arena.ship.bomb = None;
            copy.arena.ship.doomed_until = None;
            let fire = practice.rehearse();
            assert!(fire == copy.rehearse() && fire.concat().len() > 100, "{name}");
        }
    }
    assert_eq!((story.arena.outcome, attacks.len(), story.arena.tally.attacks), (Outcome::Won, 0, 19));
    assert_eq!((story.arena.power_level(), story.fault()), (4, String::new()));
}

/// The spots, `step` apart, at which a ship that stands and fires is never hit.
fn safe_spots(difficulty: Difficulty, step: usize) -> Vec<String> {
    let (content, mut safe) = (Library::shipped().content().clone(), Vec::new());
    let across = |edge: i32| (-edge..edge).step_by(step).chain([edge]).map(|at| at as f32);
    for (target, name) in every_attack(&content) {
        let mut start = world(target, difficulty, &content);
        start.at(ANNOUNCEMENT as u32);
        for spot in across(182).flat_map(|x| across(214).map(move |y| vec2(x, y))) {
            let mut world = start.clone();
            world.arena.ship.body.position = spot;
            while world.arena.tally.hits + world.arena.tally.attacks == 0 {
                world.hold(Input { focus: true, ..FIRING }, 1);
            }
            safe.extend((world.arena.tally.hits == 0).then(|| format!("{name} at {spot}")));
        }
    }
    safe
}

#[test]
fn no_attack_has_a_safe_spot() {
    assert_eq!(safe_spots(Difficulty::Easy, 61), [""; 0]);
}

#[test]
#[ignore = "takes minutes"]
fn no_attack_has_a_safe_spot_on_any_difficulty_however_closely_one_looks() {
    assert_eq!(Difficulty::ALL.map(|difficulty| safe_spots(difficulty, 8)).concat(), [""; 0]);
}

#[test]
fn each_difficulty_fires_more_bullets_than_the_last_in_every_attack() {
    let content = Library::shipped().content().clone();
    for (target, name) in every_attack(&content) {
        let fired = Difficulty::ALL.map(|difficulty| {
            let mut world = world(target.clone(), difficulty, &content);
            world.arena.ship.safe_until = u32::MAX;
            world.at(1000).arena.entities.of_kind(Kind::Bullet).map(|table| table.spawned()).sum::<u64>()
        });
        assert!(fired.is_sorted_by(|a, b| a < b), "{name}: {fired:?}");
    }
}

#[test]
fn power_grows_both_forms_of_fire_and_a_lost_life_costs_a_level() {
    let mut world = open(&Target::Stage("stage1".to_owned()), &library_with("assets/stages/stage1.ron", EMPTY_STAGE));
    let mut shots = Vec::new();
    for level in 1..=4 {
        assert_eq!(world.arena.power_level(), level);
        shots.push([false, true].map(|focus| world.clone().hold(Input { focus, ..FIRING }, 16).count(Kind::Shot)));
        (0..24).for_each(|_| world.arena.drop_item(Item::Power, world.arena.ship.body.position));
        world.hold(Input::default(), 30);
    }
    assert!(shots.is_sorted_by(|a, b| a[0] < b[0] && a[1] < b[1]), "{shots:?}");
    assert_eq!((world.arena.power_level(), world.arena.tally.score), (4, 24 * 500), "spare power is worth points");
    world.arena.hit_ship(1.0);
    assert_eq!((world.hold(Input::default(), 13).arena.power_level(), world.count(Kind::Pickup)), (3, 8));
}

const EMPTY_STAGE: &str = r#"(name: "Empty", next: "stage1", acts: [Waves(ticks: 9000, squads: [])])"#;

#[test]
fn each_score_gives_its_extra_life_once() {
    let mut world = world_of("stage1");
    let lives = [399_999, 400_000, 400_001, 5_000_000].map(|score| {
        world.arena.tally.score = score;
        world.hold(Input::default(), 3).arena.ship.spare_lives
    });
    assert_eq!(lives, [2, 3, 3, 5]);
}

#[test]
fn the_story_waits_for_each_of_three_continues_which_start_the_score_again() {
    let mut world = open(&Target::Story, &library_with("assets/stages/stage1.ron", EMPTY_STAGE));
    for used in 0..=3 {
        (world.arena.ship.spare_lives, world.arena.tally.score) = (0, 999);
        world.arena.hit_ship(1.0);
        let start = world.arena.tick;
        assert_eq!(world.hold(Input::default(), 500).arena.tick, start + 12 + MOURNING);
        assert_eq!((world.arena.ended, world.arena.is_ready_for_ending()), (Some(start + 12), true));
        assert_eq!(world.status().stage.unwrap().continues_left, 3 - used);
        let arena = &world.hold(Input { resume: true, ..Input::default() }, 1).arena;
        let expected = if used < 3 { (Outcome::Running, 2, 0) } else { (Outcome::Lost, 0, 999) };
        assert_eq!((arena.outcome, arena.ship.spare_lives, arena.tally.score), expected);
        assert_eq!(world.arena.is_ready_for_ending(), used == 3);
    }
}

#[test]
fn a_bonus_needs_no_hit_and_no_bomb() {
    let bonuses = [0, 1, 2].map(|lapse| {
        let mut world = open(&Target::Attack("stage1".to_owned(), 1), &Library::shipped());
        world.arena.ship.safe_until = u32::MAX;
        world.at(150).hold(Input { bomb: lapse == 1, ..FIRING }, 1).arena.tally.hits += u64::from(lapse == 2);
        let arena = &world.hold(Input { focus: true, ..FIRING }, 1900).arena;
        (arena.outcome, arena.tally.bonuses)
    });
    assert_eq!(bonuses, [1, 0, 0].map(|won| (Outcome::Won, won)));
}
