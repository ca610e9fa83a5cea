//! What every shipped attack owes the player.

use super::story::{every_attack, game};
use super::*;
use crate::game::scenes::ANNOUNCEMENT_TICKS;
use std::collections::HashMap;

/// The spots, `step` apart, at which a ship that stands and fires is never hit.
fn safe_spots(difficulty: Difficulty, step: usize) -> Vec<String> {
    let (content, mut safe) = (Assets::shipped().content().clone(), Vec::new());
    let across = |edge: i32| (-edge..edge).step_by(step).chain([edge]).map(|at| at as f32);
    for (target, name) in every_attack(&content) {
        let mut start = game(target, difficulty, &content);
        start.at(ANNOUNCEMENT_TICKS as u32);
        for spot in across(182).flat_map(|x| across(214).map(move |y| vec2(x, y))) {
            let mut game = start.clone();
            *game.ship_position() = spot;
            while game.run.tally.hits + game.run.tally.attacks == 0 {
                game.hold(Input { focus: true, ..FIRING }, 1);
            }
            safe.extend((game.run.tally.hits == 0).then(|| format!("{name} at {spot}")));
        }
    }
    safe
}

#[test]
fn no_attack_has_a_safe_spot() {
    assert_eq!(safe_spots(Difficulty::Easy, 61), [""; 0]);
}

#[test]
fn each_difficulty_fires_more_bullets_than_the_last_in_every_attack() {
    let content = Assets::shipped().content().clone();
    for (target, name) in every_attack(&content) {
        let fired = Difficulty::ALL.map(|difficulty| {
            let mut game = game(target.clone(), difficulty, &content);
            game.shield_ship();
            game.at(1000).world.arena.entities.of_kind(Kind::Bullet).map(|table| table.spawned()).sum::<u64>()
        });
        assert!(fired.is_sorted_by(|a, b| a < b), "{name}: {fired:?}");
    }
}

/// A third of a second.
const LEAST_NOTICE_TICKS: u32 = 20;

/// The least time for which any bullet had been in view when it came within reach of a ship that stands at `spot`.
fn least_notice(mut game: Game, spot: Vec2) -> u32 {
    let (mut first_seen, mut least) = (HashMap::new(), u32::MAX);
    game.shield_ship();
    while game.run.tally.attacks == 0 {
        *game.ship_position() = spot;
        let arena = game.hold(FIRING, 1).arena();
        for (id, bullet) in arena.entities.records().filter(|(id, _)| id.table().kind() == Kind::Bullet) {
            if !bullet.sprite.is_hidden() && bullet.body.position.abs().cmple(arena.bounds.half_size).all() {
                let seen = *first_seen.entry((id.table() as u8, id.row(), bullet.generation)).or_insert(arena.tick);
                let hurts = !arena.paints.of(id, bullet.sprite).is_harmless(arena.tick);
                if hurts && bullet.body.is_within(spot, bullet.sprite.radius() + 10.0) {
                    least = least.min(arena.tick - seen);
                }
            }
        }
    }
    least
}

/// Lasers are left out, because the engine makes every one warn.
#[test]
fn nothing_reaches_a_ship_in_the_lower_half_without_warning() {
    let (content, mut sudden) = (Assets::shipped().content().clone(), Vec::new());
    for (target, name) in every_attack(&content) {
        for (difficulty, spot) in [(Difficulty::Easy, vec2(0.0, 200.0)), (Difficulty::Lunatic, vec2(-110.0, 110.0))] {
            let notice = least_notice(game(target.clone(), difficulty, &content), spot);
            sudden.extend((notice < LEAST_NOTICE_TICKS).then(|| format!("{name} at {spot}: {notice}")));
        }
    }
    assert_eq!(sudden, [""; 0]);
}

#[test]
fn a_bullet_that_appears_beside_the_ship_is_no_warning() {
    let attack = format!(r#"(name: "A", pattern: "{FILE}", ticks: 200)"#);
    let mut assets = assets_with(FILE, r#"(bullets: {"b": ()}, run: [Fire(bullet: "b", from: (0, 120))])"#);
    save(
        &mut assets,
        "assets/stages/x.ron",
        &format!(r#"(name: "X", acts: [Boss(name: "B", enemy: "owl", attacks: [{attack}])])"#),
    );
    assert_eq!(least_notice(open(&Target::Attack("x".to_owned(), 0), &assets), vec2(0.0, 160.0)), 12);
}
