//! How a run ends: by giving up, or in a menu that opens under the player's hands.

use super::{menus::with_unwinnable_stage, pages::open_title, *};

/// The bar at the left of a selected row, in a menu over a stage's field.
pub fn has_selected_row(desktop: &Desktop) -> bool {
    desktop.count(362..367, is_amber) > 25
}

fn is_rose([red, green, blue]: Pixel) -> bool {
    red > 200 && (85..125).contains(&green) && (120..170).contains(&blue)
}

fn shows_game_over(desktop: &Desktop) -> bool {
    // Exactly the heading's colour, because a huge red bullet has other shades of rose in it.
    let is_heading = |pixel: Pixel| pixel.iter().zip([255, 112, 158]).all(|(part, wanted)| part.abs_diff(wanted) <= 1);
    desktop.find(FIELD, is_heading).iter().filter(|&&(_, y)| (80..170).contains(&y)).count() > 100
}

fn saved_points(desktop: &Desktop) -> Vec<u64> {
    let points = |rest: &str| rest.split(',').next().unwrap().parse().unwrap();
    desktop.saved("saved/scores.ron").split("points: ").skip(1).map(points).collect()
}

/// Fires for a second, then presses `key` and waits for its menu.
fn fire_then(key: &str, desktop: &mut Desktop) {
    desktop.xdotool(&format!("keydown space sleep 1 keyup space key {key}"));
    desktop.until("a menu", has_selected_row);
}

/// Plays until `is_enough`, and leaves the menu of `key` open.
fn score_until(key: &str, desktop: &mut Desktop, is_enough: impl Fn(&[u64]) -> bool) {
    for _ in 0..30 {
        fire_then(key, desktop);
        if is_enough(&saved_points(desktop)) {
            return;
        }
        desktop.xdotool("key Return");
        desktop.until("play", |desktop| !has_selected_row(desktop));
    }
    panic!("the score stayed at {:?}", saved_points(desktop));
}

#[test]
#[ignore = "needs Xvfb"]
fn r_asks_before_it_restarts_and_a_run_that_is_given_up_keeps_one_score() {
    let mut desktop = Desktop::new();
    desktop.start("play story --difficulty easy");
    score_until("r", &mut desktop, |points| !points.is_empty());
    let first = saved_points(&desktop)[0];
    // A second R is no consent, and the first row keeps playing.
    desktop.xdotool("key r sleep 0.3 key Return");
    desktop.until("play", |desktop| !has_selected_row(desktop));
    score_until("r", &mut desktop, |points| points != [first]);
    let given_up = saved_points(&desktop);
    assert!(given_up.len() == 1 && given_up[0] > first, "{given_up:?}");

    desktop.xdotool("key Down Return");
    desktop.until("the new run", |desktop| !has_selected_row(desktop));
    score_until("Escape", &mut desktop, |points| points != given_up);
    desktop.xdotool("key Up Return");
    open_title(&mut desktop, "");
    let points = saved_points(&desktop);
    assert!(points.len() == 2 && points.contains(&given_up[0]), "{points:?}");
    assert_eq!(desktop.saved("saved/scores.ron").matches("date: ").count(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_game_over_menu_waits_until_the_player_has_stopped_firing() {
    let mut desktop = with_unwinnable_stage();
    desktop.start("play story");
    desktop.xdotool("keydown z");
    desktop.until("game over", shows_game_over);
    for _ in 0..4 {
        desktop.xdotool("key space r sleep 0.2 mousemove 480 370 click 1 sleep 0.3");
        assert!(shows_game_over(&desktop) && !has_selected_row(&desktop));
    }
    desktop.xdotool("keyup z");
    desktop.until("the menu", has_selected_row);
    desktop.xdotool("key z");
    desktop.until("the continue", |desktop| desktop.saved("saved/scores.ron").contains("continues: 1"));
}

#[test]
#[ignore = "needs Xvfb"]
fn only_an_edited_game_names_the_file_that_hit_the_ship() {
    let shows_file = |mut desktop: Desktop| {
        desktop.start("play stage1:2 --difficulty lunatic");
        desktop.until("game over", shows_game_over);
        assert!(desktop.find(FIELD, is_rose).iter().any(|&(_, y)| y > 495), "the bullet is named");
        // Brighter than the bullets behind the menu, and not rose.
        let is_grey = |[red, _, blue]: Pixel| blue > 112 && blue > red;
        desktop.find(FIELD, is_grey).iter().filter(|&&(_, y)| (511..524).contains(&y)).count() > 50
    };
    let edited = Desktop::new();
    let tuning = include_str!("../../assets/tuning.ron").replace("spare_lives: 2", "spare_lives: 0");
    edited.folder.write("assets/tuning.ron", tuning);
    assert_eq!([shows_file(Desktop::new()), shows_file(edited)], [false, true]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hint_leaves_out_a_shortcut_whose_key_has_been_rebound() {
    let settings = include_str!("../fixtures/1/settings.ron").replace("full_screen: true", "full_screen: false");
    // The rows that a stage's hints take, and the columns that the horde's one line takes.
    let extents = |fire: &str| {
        let mut desktop = Desktop::new();
        desktop.folder.write("saved/settings.ron", settings.replace("[Z, Space]", fire));
        desktop.start("play stage1");
        let top = desktop
            .find(100..240, |pixel| pixel.iter().all(|&part| part > 130))
            .into_iter()
            .find(|&(_, y)| y > 220)
            .unwrap()
            .1;
        desktop.restart("play horde");
        let hint = desktop.find(.., |pixel| pixel.iter().all(|&part| part > 170)).into_iter();
        (HEIGHT - top, 480 - hint.filter(|&(_, y)| (402..416).contains(&y)).map(|(x, _)| x).min().unwrap())
    };
    let (usual, rebound) = (extents("[Z]"), extents("[Z, R, F]"));
    assert!(usual.0 > rebound.0 + 15 && usual.1 > rebound.1 + 30, "{usual:?} {rebound:?}");
}
