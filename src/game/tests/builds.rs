//! The horde's builds: weapons, levels, slots, rerolls, chests and evolutions.

use super::*;
use crate::engine::{Anchor, Side, World};
use crate::game::scenes::{HordeStatus, Offer};

const HORDE: &str = "assets/horde.ron";

/// Each weapon fires one shot for each level, whose speed tells which weapon it is.
fn weapon(speed: u32) -> String {
    format!(
        r#"(params: {{"level": 1, "damage": 2}}, bullets: {{"b": (speed: {speed}, damage: "damage", life: 30)}},
        run: [Fire(bullet: "b", shape: [Stack("level", 0)]), Wait(40)])"#
    )
}

fn horde_file(speeds: &[u32]) -> String {
    let evolves = r#"evolves: (with: "a", into: "patterns/9.ron", about: "")"#;
    let listed = |speed: &u32| {
        format!(r#"(pattern: "patterns/{speed}.ron", levels: ["", ""], {}),"#, if *speed == 2 { evolves } else { "" })
    };
    let upgrade = |name| format!(r#"(name: "{name}", about: "", param: "ship magnet", add: 1, most: 2),"#);
    format!(
        r#"(name: "Test", seconds: 600, ship: (speed: 3, health: 100, magnet: 70, safe_ticks: 20), harm: [1, 1, 1, 1],
        toughness: [1, 1, 1, 1], hardening: [(0, 1)], experience: (first: 1, power: 0), hearts: (chance: 0, health: 7),
        wave_ticks: 20, swarms: [], slots: (weapons: 2, upgrades: 1), rerolls: 1, aimed: {{"damage": 5}},
        weapons: [{}], upgrades: [{}])"#,
        String::from_iter(speeds.iter().map(listed)),
        ["a", "b"].map(upgrade).concat()
    )
}

fn assets() -> Assets {
    let mut assets = Assets::shipped();
    (2..=9).for_each(|speed| save(&mut assets, &format!("patterns/{speed}.ron"), &weapon(speed)));
    save(&mut assets, HORDE, &horde_file(&[2, 3, 4, 5, 6, 7, 8]));
    assets
}

impl Game {
    pub(super) fn horde(&self) -> HordeStatus<'_> {
        self.status().horde.unwrap()
    }

    /// The cards that collecting `item` deals.
    fn cards_for(&mut self, item: Item) -> Vec<Offer> {
        self.drop_item(item, Vec2::ZERO);
        self.hold(Input::default(), 2).horde().progression.offers.clone()
    }

    fn take(&mut self, place: usize) {
        self.hold(Input { choice: Some(place as u8), ..Input::default() }, 1);
    }

    /// Gains levels until none offers anything, and takes the first of the `wanted` that each has.
    fn fill_up(&mut self, wanted: &[Offer]) {
        while let cards @ [_, ..] = &self.cards_for(Item::Gem)[..] {
            self.take(wanted.iter().find_map(|wanted| cards.iter().position(|card| card == wanted)).unwrap_or(0));
        }
    }

    fn held(&self) -> Vec<(usize, u32, bool)> {
        self.horde().progression.build.weapons.iter().map(|held| (held.index, held.level, held.is_evolved)).collect()
    }
}

#[test]
fn a_run_starts_with_one_weapon_and_its_first_level_offers_only_new_ones_that_are_unlocked() {
    let mut assets = assets();
    assets.lock_weapons((3..=6).map(|speed| format!("patterns/{speed}.ron")).collect());
    let mut game = open(&Target::Horde, &assets);
    assert_eq!(game.held(), [(0, 1, false)]);
    let cards = game.cards_for(Item::Gem);
    assert!(cards.len() == 2 && cards.contains(&Offer::Weapon(5)) && cards.contains(&Offer::Weapon(6)), "{cards:?}");
}

#[test]
fn the_aimed_weapon_follows_the_aim_and_does_more_and_the_others_fire_by_themselves() {
    let mut game = open(&Target::Horde, &assets());
    game.cards_for(Item::Gem);
    game.take(0);
    let [left, above] = [(-50.0, 0.0), (0.0, -55.0)].map(|(x, y)| game.add_enemy(x, y, 1000));
    let mut damage = |input: Input| {
        game.hold(Input { fire: false, ..input }, 80);
        let before = [left, above].map(|enemy| game.health(enemy));
        game.hold(input, 120);
        [before[0] - game.health(left), before[1] - game.health(above)]
    };
    let up = Input { aim: Some(Vec2::NEG_Y), ..FIRING };
    assert_eq!(damage(up), [6, 21]);
    assert_eq!(damage(Input { fire: false, ..up }), [6, 0]);
    assert_eq!(damage(Input { weapon: Some(1), ..up }), [6, 21]);
    let counted: u64 = game.horde().progression.build.weapons.iter().map(|held| held.damage).sum();
    assert_eq!(counted as i32, 2000 - game.health(left) - game.health(above));
}

#[test]
fn slots_and_levels_run_out_and_a_chest_then_evolves_a_weapon_only_beside_its_upgrade() {
    let mut outcomes = Vec::new();
    for seed in 0..8 {
        let mut game = open_with(&Target::Horde, Setup { seed, ..normal() }, &assets());
        game.fill_up(&[]);
        let build = &game.horde().progression.build;
        let (has_partner, second) = (build.times_taken("a") > 0, game.held()[1].0);
        assert_eq!(build.times_taken("a") * build.times_taken("b"), 0);
        assert_eq!(game.held(), [(0, 2, false), (second, 2, false)]);

        game.run.ship.horde_stats.as_mut().unwrap().health = 10.0;
        assert_eq!(game.cards_for(Item::Chest), Vec::from_iter(has_partner.then_some(Offer::Evolution(0))));
        game.take(0);
        let speeds = Vec::from_iter(game.hold(FIRING, 1).bullets().iter().map(|shot| shot.speed().round()));
        assert_eq!(speeds.iter().filter(|&&speed| speed == if has_partner { 9.0 } else { 2.0 }).count(), 2);
        assert_eq!(game.run.ship.horde_stats.unwrap().health, if has_partner { 10.0 } else { 60.0 });
        outcomes.push(has_partner);
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn a_reroll_deals_other_cards_until_there_is_none_left() {
    let (mut game, reroll) = (open(&Target::Horde, &assets()), Input { reroll: true, ..Input::default() });
    let first = game.cards_for(Item::Gem);
    let second = game.hold(reroll, 1).horde().progression.offers.clone();
    assert!(second.len() == 3 && second.iter().all(|card| !first.contains(card)), "{first:?} {second:?}");
    assert_eq!(game.hold(reroll, 1).horde().progression.offers, second);
}

#[test]
fn an_edit_keeps_the_weapons_that_are_still_listed_and_deals_stale_cards_again() {
    let mut assets = assets();
    let mut game = open(&Target::Horde, &assets);
    game.fill_up(&[]);
    let second = game.held()[1].0 as u32 + 2;
    save(&mut assets, HORDE, &horde_file(&[second, 2]));
    game.reload(assets.content().clone());
    assert_eq!(game.held(), [(1, 2, false), (0, 2, false)]);

    let mut game = open(&Target::Horde, &self::assets());
    game.cards_for(Item::Gem);
    save(&mut assets, HORDE, &horde_file(&[7, 8]));
    game.reload(assets.content().clone());
    assert_eq!((game.held(), &game.horde().progression.offers[..]), (vec![(0, 1, false)], &[Offer::Weapon(1)][..]));
    game.take(0);
    assert_eq!(game.hold(FIRING, 50).held().len(), 2);
}

#[test]
fn mistakes_in_the_arsenal_are_named() {
    let mistakes = [
        (r#"with: "a""#, r#"with: "c""#, "unknown upgrade `c`"),
        ("patterns/9.ron", "patterns/2.ron", "into its own pattern"),
        (
            "swarms: []",
            &format!("swarms: [], achievements: [{0}, {0}]", r#"(name: "A", goal: Kills, count: 1)"#),
            "this name",
        ),
        ("swarms: []", "swarms: [], events: [(from: 9, until: 2, every: (1, 2), any_of: [])]", "before its `from`"),
        ("patterns/3.ron", "patterns/2.ron", "another weapon has this pattern"),
        (r#"levels: ["", ""]"#, "levels: []", "from 1 to 9 levels"),
        (r#"{"damage": 5}"#, r#"{"damge": 5}"#, "did you mean `damage`?"),
        (
            "swarms: []",
            r#"swarms: [], events: [(from: 0, every: (9, 2), any_of: [(name: "", prize: Heart)])]"#,
            "shorter gap",
        ),
        ("swarms: []", "swarms: [], events: [(from: 0, every: (1, 2), any_of: [])]", "at least one event"),
    ];
    let mut assets = assets();
    for (right, wrong, cause) in mistakes {
        assets.update(vec![FileChange::text(HORDE, Ok(horde_file(&[2, 3]).replacen(right, wrong, 1)))]);
        let problem = assets.problems().next().unwrap().to_string();
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn every_level_and_evolution_of_every_shipped_weapon_does_something_else() {
    let assets = Assets::shipped();
    let weapons = &assets.content().horde().weapons;
    assert!(weapons.len() >= 12 && weapons.iter().filter(|weapon| weapon.evolution.is_some()).count() >= 8);
    for weapon in weapons {
        let levels = (1..=weapon.levels.len()).map(|level| (&weapon.pattern, level));
        let mut seen = Vec::new();
        for (path, level) in levels.chain(weapon.evolution.iter().map(|evolution| (&evolution.pattern, 1))) {
            let mut game = armed_with("(run: [Wait(9)])");
            (0..200).for_each(|n| _ = game.add_enemy((n % 20 - 10) as f32 * 18.0, (n / 20) as f32 * -18.0 - 9.0, 9999));
            let World { arena, scripts, .. } = &mut game.world;
            let pattern =
                scripts.patterns.load(assets.content().pattern(path), Side::Player, &[("level", level as f64)]);
            let emitter = scripts.add_emitter(pattern, Anchor::Player, arena.setup.random("test"));
            scripts.trigger(emitter, pattern, true);
            game.shield_ship();
            let damage = game.hold(Input::default(), 240).arena().damage_dealt;
            assert!(game.errors().next().is_none() && damage > 0 && !seen.contains(&damage), "{path} {level}");
            seen.push(damage);
        }
    }
}
