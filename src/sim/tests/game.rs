//! The rules of stage mode.

use super::*;
use crate::sim::{
    arena::Outcome,
    rules::{Bullet, Item},
};

const BOMB: Input = Input { fire: false, bomb: true, ..FIRING };

fn empty_field() -> World {
    armed_with("(run: [])")
}

impl World {
    fn add_bullet(&mut self, position: Vec2, velocity: Vec2) -> &mut World {
        let sprite = Sprite::new(0, Colour::Red, 5.0);
        self.arena.entities.spawn(Entity::new(Body { position, velocity }, Straight {}, sprite, Bullet::default()));
        self
    }

    fn be_hit(&mut self) -> &mut World {
        self.add_bullet(self.arena.ship.body.position, Vec2::Y).hold(Input::default(), 1)
    }
}

#[test]
fn diagonals_are_no_faster_and_focus_is_slower() {
    for (steer, focus, distance) in [(Vec2::X, false, 45.0), (Vec2::ONE, false, 45.0), (Vec2::NEG_ONE, true, 20.0)] {
        let flown = empty_field().hold(Input { steer, focus, ..FIRING }, 10).arena.ship.body.position.length();
        assert!((flown - distance).abs() < 1e-3);
    }
    assert_eq!(
        empty_field().hold(Input { steer: Vec2::ONE, ..FIRING }, 200).arena.ship.body.position,
        vec2(182.0, 214.0)
    );
}

#[test]
fn a_bullet_grazes_once() {
    let mut world = empty_field();
    let tally = world.add_bullet(vec2(15.0, -50.0), Vec2::Y).add_bullet(vec2(30.0, -50.0), Vec2::Y).at(100).arena.tally;
    assert_eq!((tally.grazes, tally.hits), (1, 0));
}

#[test]
fn a_fast_bullet_cannot_skip_over_the_ship_even_as_it_is_culled() {
    for layout in LayoutKind::ALL {
        assert_eq!(empty_field().on(layout).add_bullet(vec2(0.0, -200.0), vec2(0.0, 5000.0)).at(1).arena.tally.hits, 1);
    }
}

#[test]
fn a_hit_costs_a_life_clears_the_field_and_gives_240_safe_ticks() {
    let mut world = empty_field();
    world.add_bullet(vec2(100.0, 0.0), Vec2::ZERO).be_hit();
    assert_eq!((world.at(12).arena.ship.spare_lives, world.count(Kind::Bullet)), (2, 1));
    assert_eq!((world.at(13).arena.ship.spare_lives, world.count(Kind::Bullet)), (1, 0));
    assert_eq!(world.at(252).be_hit().arena.tally.hits, 1);
    assert_eq!(world.be_hit().arena.tally.hits, 2);
}

#[test]
fn a_bomb_within_12_ticks_saves_the_life() {
    for (tick, lives) in [(13, 2), (14, 1)] {
        assert_eq!(empty_field().be_hit().at(tick - 1).hold(BOMB, 1).at(50).arena.ship.spare_lives, lives);
    }
}

#[test]
fn a_bomb_turns_bullets_into_score_and_hurts_enemies() {
    let mut world = empty_field();
    let enemy = world.add_bullet(vec2(150.0, -200.0), Vec2::ZERO).add_enemy(0.0, -100.0, 100);
    assert_eq!(world.hold(BOMB, 25).count(Kind::Pickup), 1);
    assert_eq!((world.at(180).arena.tally.score, world.count(Kind::Bullet), world.health(enemy)), (120, 0, 0));
    assert_eq!(world.arena.ship.bombs, 2, "holding the key drops one bomb at a time");
}

#[test]
fn items_fly_to_a_ship_at_the_top() {
    for (y, score) in [(0.0, 0), (-150.0, 500)] {
        let mut world = empty_field();
        world.arena.ship.body.position.y = y;
        world.arena.drop_item(Item::Point, vec2(150.0, 100.0));
        assert_eq!((world.at(300).arena.tally.score, world.count(Kind::Pickup)), (score, 0));
    }
}

#[test]
fn the_third_hit_ends_the_game() {
    let mut world = empty_field();
    let outcomes = [300, 600, 900].map(|tick| world.be_hit().at(tick).arena.outcome);
    assert_eq!(outcomes, [Outcome::Running, Outcome::Running, Outcome::Lost]);
}

#[test]
fn the_autopilot_wins_the_stage_and_a_still_ship_loses() {
    let mut world = world_of("stage1");
    let mut attacks = std::collections::BTreeSet::new();
    while world.arena.outcome == Outcome::Running {
        attacks.extend(world.fly(60).status().boss.map(|boss| boss.attack.to_owned()));
    }
    assert_eq!((world.arena.outcome, attacks.len(), world.fault()), (Outcome::Won, 6, String::new()));
    assert!((150..270).contains(&(world.arena.tick / 60)), "it took {} ticks", world.arena.tick);
    assert_eq!(world_of("stage1").hold(FIRING, 6000).arena.outcome, Outcome::Lost);
}

#[test]
fn a_stage_edited_in_mid_fight_goes_on() {
    let stage = |acts: &str| library_with("assets/stages/stage1.ron", &format!(r#"(name: "Edited", acts: [{acts}])"#));
    let boss = |count| {
        let attack = r#"(name: "A", pattern: "patterns/stage1/reeds.ron", health: 9999, ticks: 50),"#;
        format!(r#"Boss(name: "B", enemy: "heron", attacks: [{}])"#, attack.repeat(count))
    };
    let mut world = open(&Target::Stage("stage1".to_owned()), &stage(&boss(3)));
    world.at(400).reload(stage(&boss(1)).content().clone());
    assert_eq!(world.at(420).status().boss.map(|boss| boss.attacks_left), Some(0));
    world.reload(stage("Waves(ticks: 500, squads: [])").content().clone());
    assert_eq!((world.at(421).count(Kind::Enemy), world.at(900).arena.outcome), (0, Outcome::Won));
}

#[test]
fn every_visible_bullet_that_a_bomb_takes_scores_once_however_many_there_are() {
    for layout in LayoutKind::ALL {
        let mut world = empty_field().on(layout);
        for index in 0..9000 {
            let sprite = Sprite::new(
                if index % 9 == 0 { crate::pattern::look::Look::Hidden as u8 } else { 0 },
                Colour::Red,
                5.0,
            );
            let body = Body::at(vec2(100.0 + (index % 50) as f32, -100.0));
            world.arena.entities.spawn(Entity::new(body, Straight {}, sprite, Bullet::default()));
        }
        assert_eq!(world.hold(BOMB, 18).count(Kind::Bullet), 0);
        assert_eq!((world.at(100).count(Kind::Pickup), world.arena.tally.score), (0, 8000 * 20));
    }
}
