//! The horde: its controls, its cards, and what one run leaves for the next.

use super::{pages::open_title, *};

const HORDE: &str = include_str!("../../assets/horde.ron");
/// It holds six weapons from the start.
pub const FIRST_HORDE: &str = include_str!("../fixtures/1/exported/assets/horde.ron");

/// The left edge of the slot of the weapon that is aimed.
fn aimed_slot(desktop: &Desktop) -> Option<usize> {
    desktop.find(.., is_amber).into_iter().filter(|&(_, y)| y > HEIGHT - 14).map(|(x, _)| x).min()
}

fn shows_cards(desktop: &Desktop) -> bool {
    desktop.find(290..400, is_amber).iter().filter(|(_, y)| (98..126).contains(y)).count() > 150
}

fn cards(desktop: &Desktop) -> Vec<(usize, usize)> {
    desktop.find(360..560, is_bright).into_iter().filter(|(_, y)| (225..395).contains(y)).collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_aims_and_keys_the_wheel_and_a_click_switch_weapons() {
    let mut desktop = Desktop::new();
    desktop.folder.write("assets/horde.ron", FIRST_HORDE);
    desktop.start("play horde");
    let is_shot = |[red, green, blue]: Pixel| red < 60 && green > 65 && blue > 95;
    for (mouse, side) in [("100 270", 330..455), ("900 270", 505..630)] {
        desktop.xdotool(&format!("mousemove {mouse}"));
        desktop.until("fire toward the mouse", |desktop| {
            desktop.find(side.clone(), is_shot).iter().filter(|(_, y)| *y < 400).count() > 100
        });
    }
    for (input, slot) in [("sleep 0", 0), ("key 4", 3), ("click 5", 4), ("mousemove 340 515 click 1", 1)] {
        desktop.xdotool(input);
        desktop.until(input, |desktop| aimed_slot(desktop).is_some_and(|x| (x - 190) / 94 == slot));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_card_is_not_taken_by_a_player_who_is_still_firing_and_a_click_rerolls() {
    let mut desktop = Desktop::new();
    desktop
        .folder
        .write("assets/horde.ron", HORDE.replace("magnet: 100", "magnet: 900").replace("power: 2.1", "power: 9"));
    desktop.start("play horde");
    desktop.xdotool("keydown z");
    desktop.until("the cards", shows_cards);
    desktop.xdotool("sleep 0.5");
    let offered = cards(&desktop);
    for _ in 0..4 {
        desktop.xdotool("key space sleep 0.2 mousemove 480 170 click 1 sleep 0.3");
        assert!(cards(&desktop) == offered);
    }
    let is_selected = |desktop: &Desktop| desktop.find(600..660, is_amber).iter().any(|(_, y)| (130..200).contains(y));
    desktop.xdotool("keyup z");
    desktop.until("a card to be selected", is_selected);
    let offered = cards(&desktop);
    desktop.xdotool("mousemove 600 112 click 1 sleep 0.5 mousemove 480 170");
    desktop.until("other cards", |desktop| is_selected(desktop) && cards(desktop) != offered);
    desktop.xdotool("key z");
    desktop.until("one to be taken", |desktop| !shows_cards(desktop));
    let first = aimed_slot(&desktop);
    desktop.xdotool("key 2");
    desktop.until("the new weapon", |desktop| aimed_slot(desktop) > first);
}

#[test]
#[ignore = "needs Xvfb"]
fn each_horde_from_the_menu_has_its_own_seed_unless_it_is_the_days_or_one_is_given() {
    let mut desktop = Desktop::new();
    let mut seed = |flags: &str, keys: &str| {
        open_title(&mut desktop, flags);
        desktop.xdotool(&format!("key Down Return sleep 0.5 key {keys}"));
        desktop.until("the horde", |desktop| desktop.messages().contains("this horde is"));
        desktop.messages().lines().find_map(|line| line.strip_prefix("this horde is --seed ")?.parse::<u64>().ok())
    };
    assert_ne!(seed("", "Return"), seed("", "Return"));
    assert_eq!(seed("--seed 7", "Return"), Some(7));
    let today = std::process::Command::new("date").args(["-u", "+%Y%m%d"]).output().unwrap().stdout;
    assert_eq!(seed("", "Down Return"), String::from_utf8(today).unwrap().trim().parse().ok());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_win_unlocks_a_ship_for_the_next_run_and_leads_to_the_endless_mode() {
    let mut desktop = Desktop::new();
    let short = HORDE.replace("seconds: 600", "seconds: 1").replace("toughness: [6, 10", "toughness: [0, 0");
    let short = short.replace("first: 6", "first: 99999").replace("range: 200, swirl: 0.3", "agility: 1");
    let short = short.replace("second: 180", "second: 0").replace("speed: 1.9, agility", "speed: 9, agility");
    let lines = short.lines().filter(|line| !line.contains("second: 360") && !line.contains("second: 540"));
    desktop.folder.write("assets/horde.ron", Vec::from_iter(lines).join("\n").replace("chest: true,", ""));
    let game = r#"stages: ["stage1"], ships: ["swift", "firefly"], title_screen: (menu: [Horde])"#;
    desktop.folder.write("game.ron", format!(r#"(version: 1, title: "Short Night", {game})"#));
    desktop.start("play horde");
    let saved = |desktop: &Desktop, name: &str| {
        let folder = fs::read_dir(desktop.folder.path("saved/games")).unwrap().next().unwrap().unwrap().path();
        fs::read_to_string(folder.join(name)).unwrap()
    };
    let has_menu = |desktop: &Desktop| desktop.find(362..367, is_amber).iter().filter(|&&(_, y)| y > 220).count() > 25;
    desktop.until("the win", |desktop| desktop.messages().contains("achieved: Lights out"));
    // The boss's sparks are amber too.
    desktop.xdotool("sleep 3");
    desktop.until("the results", has_menu);
    assert!(saved(&desktop, "records.ron").contains("Lights out"));
    desktop.xdotool("key Return");
    desktop.until("the endless mode", |desktop| !has_menu(desktop) && aimed_slot(desktop).is_some());
    desktop.xdotool("key Escape");
    desktop.until("the pause menu", has_menu);
    assert!(saved(&desktop, "scores.ron").contains("won: true"));

    open_title(&mut desktop, "");
    desktop.xdotool("key Down Return sleep 0.5 key --delay 500 Down Down Right Up Up Return");
    desktop.until("the second ship's score", |desktop| saved(desktop, "scores.ron").contains("firefly"));
}
