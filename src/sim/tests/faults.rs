//! A pattern that goes wrong is stopped, named and placed, and the game goes on.

use super::*;

fn fault_of(bullet: &str, step: &str) -> String {
    attack(&format!("(bullets: {{\"b\": ({bullet})}}, run: [Wait(1),\n  {step}])")).at(40).fault()
}

#[test]
fn a_number_that_is_not_finite_is_an_error_at_its_step() {
    let not_finite = |what| format!("test.ron:2:3: `{what}` is not a finite number; is there a division by zero?");
    assert_eq!(fault_of("", r#"Wait("1 / 0")"#), not_finite("Wait"));
    assert_eq!(fault_of("", r#"Fire(bullet: "b", angle: "0 % 0")"#), not_finite("angle"));
    assert_eq!(fault_of("", r#"Fire(bullet: "b", shape: [Fan(2, "min(0 / 0, 1)")])"#), not_finite("Fan"));
    for field in ["size", "speed", "accel", "turn", "life", "damage", "pierce"] {
        assert_eq!(fault_of(&format!(r#"{field}: "1 / i""#), r#"Fire(bullet: "b")"#), not_finite(field));
    }
}

#[test]
fn a_number_too_large_for_the_world_is_an_error() {
    assert_eq!(
        fault_of("speed: 1e39", r#"Fire(bullet: "b")"#),
        "test.ron:2:3: `speed` is 1e39, past the limit of 1,000,000,000"
    );
}

#[test]
fn a_loop_that_never_waits_is_an_error_at_the_loop() {
    let expected = "test.ron:2:3: this loop never waits; give it `ticks`, `times` or a `Wait`";
    assert_eq!(fault_of("", r#"Every(run: [Fire(bullet: "b"), Wait(0)])"#), expected);
    assert!(
        fault_of("", "Every(times: 1e9, run: [])")
            .starts_with("test.ron:2:3: this passes the limit of 20,000,000 steps")
    );
    assert!(
        fault_of(r#"run: [Fire(bullet: "b"), Vanish]"#, r#"Fire(bullet: "b")"#).contains("limit of 20,000,000 steps")
    );
}

#[test]
fn bullets_and_scripts_have_limits() {
    let too_many = "test.ron:2:3: this passes the limit of 2,000,000 live bullets";
    assert_eq!(fault_of("", r#"Fire(bullet: "b", shape: [Ring(1e9), Ring(1e9)])"#), too_many);
    assert_eq!(fault_of("", r#"Fire(bullet: "b", shape: [Ring(2000001)])"#), too_many);
    let doubling = r#"run: [Wait(1), Fire(bullet: "b", shape: [Ring(2)]), Vanish]"#;
    assert!(fault_of(doubling, r#"Fire(bullet: "b")"#).ends_with("this passes the limit of 250,000 running scripts"));
}

#[test]
fn the_scripts_of_dead_bullets_do_not_count() {
    assert_eq!(
        fault_of("life: 1, run: [Wait(200)]", r#"Every(ticks: 1, run: [Fire(bullet: "b", shape: [Ring(10000)])])"#),
        ""
    );
}

#[test]
fn the_pattern_that_ran_away_takes_the_blame_and_the_game_goes_on() {
    let hoard = r#"(bullets: {"b": (speed: 0)}, run: [Fire(bullet: "b", shape: [Ring(2000000)])])"#;
    let mut world = open(&Target::Pattern(FILE.to_owned()), &library_with(FILE, hoard));
    world.arena.arm_ship(None, &mut world.scripts);
    assert_eq!((world.at(1).count(Kind::Bullet), world.fault()), (2_000_000, String::new()));
    world.hold(FIRING, 2);
    assert_eq!(world.fault(), "test.ron:1:36: this passes the limit of 2,000,000 live bullets");
    assert!(world.count(Kind::Bullet) == 0 && world.count(Kind::Shot) > 0);
}

#[test]
fn a_strangers_pattern_has_tighter_limits() {
    for (bullet, step, limit) in [
        ("", r#"Fire(bullet: "b", shape: [Ring(20001)])"#, "20,000 live bullets"),
        ("", "Every(times: 500000, run: [])", "400,000 steps in one tick"),
        ("size: 2000", r#"Fire(bullet: "b", shape: [Ring(31)])"#, "30 fields' worth of area"),
    ] {
        let (mut usual, mut guarded) = (attack_of(bullet, step), attack_of(bullet, step));
        guarded.arena.setup.limits = crate::sim::Limits::STRANGERS;
        assert_eq!(usual.at(1).fault(), "");
        assert!(guarded.at(1).fault().contains(limit) && guarded.bullets().is_empty(), "{}", guarded.fault());
    }
}

#[test]
fn saving_a_stopped_pattern_starts_it_again() {
    let mut world = attack("(run: [Every(run: [])])");
    assert_ne!(world.at(3).fault(), "");
    world.reload(library_with(FILE, r#"(bullets: {"b": ()}, run: [Fire(bullet: "b")])"#).content().clone());
    world.at(4).has_bullets_at(&[(0.0, 2.0)]);
}

#[test]
fn a_burst_that_outgrows_its_table_loses_no_bullet_and_each_starts_where_it_was_fired() {
    for layout in LayoutKind::ALL {
        let steps = r#"Fire(bullet: "b", angle: 90), Wait(9), Move(x: 50), Fire(bullet: "b", shape: [Ring(100000)])"#;
        let mut world = attack_of("life: 5, speed: 3", steps).on(layout);
        let bullets = world.at(10).bullets();
        // The shader steps back along the velocity, and must arrive at the emitter and not at a slot's last tenant.
        assert!(
            bullets.iter().all(|bullet| (bullet.body.position - bullet.body.velocity).distance(vec2(50.0, 0.0)) < 1e-4)
        );
        assert_eq!((bullets.len(), world.at(99).is_spent()), (100_000, true));
    }
}

#[test]
fn the_line_that_hit_the_ship_is_known_even_after_its_file_has_changed() {
    let file =
        |step: &str| format!("(bullets: {{\"b\": (speed: 9)}}, run: [\nFire(bullet: \"b\", angle: 90),\n  {step}])");
    for (step, name) in [(r#"Fire(bullet: "b")"#, "b"), ("Laser(), Wait(99)", "a laser")] {
        let mut library = library_with(FILE, &file(step));
        let mut world = open(&Target::Pattern(FILE.to_owned()), &library);
        assert!(world.at(20).culprit().is_none());
        save(&mut library, FILE, "(run: [])");
        world.at(200).reload(library.content().clone());
        let (_, found, origin) = world.culprit().unwrap();
        assert_eq!((found, origin.unwrap().to_string()), (name, "test.ron:3:3".to_owned()));
    }
}

#[test]
fn bullets_and_script_time_are_counted_by_line_and_timing_changes_nothing() {
    let text = "(bullets: {\"b\": ()}, run: [\nFire(bullet: \"b\", shape: [Ring(7)]),\nFire(bullet: \"b\"),\nWait(9)])";
    let mut world = attack(text);
    world.time_lines(Some(crate::platform::seconds));
    let costs = world.at(5).take_line_costs();
    assert_eq!(costs.iter().map(|cost| (cost.line, cost.bullets)).collect::<Vec<_>>(), [(2, 7), (3, 1), (4, 0)]);
    assert!(costs[0].seconds > 0.0 && world.hash() == attack(text).at(5).hash());
}
