//! The title's pages: the difficulty, the scores, and resetting a damaged save.

use super::*;

/// Starts the game, or starts it again. Only `play` takes a window's size, so the way there is through the studio.
pub fn open_title(desktop: &mut Desktop, flags: &str) {
    desktop.folder.write("a.ron", "(run: [])");
    let arguments = format!("play a.ron {flags}");
    if desktop.folder.path("messages").exists() {
        desktop.restart(&arguments)
    } else {
        desktop.start(&arguments)
    }
    leave_for_the_title(desktop);
}

fn press(desktop: &Desktop, keys: &str) {
    keys.split(' ').for_each(|key| desktop.xdotool(&format!("key {key} sleep 0.5")));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_difficulty_is_remembered_and_looking_at_scores_does_not_change_it() {
    let mut desktop = menus::with_unwinnable_stage();
    let lose_story = |desktop: &mut Desktop, count: usize| {
        press(desktop, "Return Return");
        desktop.until("the score", |desktop| desktop.saved("saved/scores.ron").matches("scene").count() == count);
    };
    open_title(&mut desktop, "");
    press(&desktop, "Down Down Right Down Down Down Down Return Down Right Escape Down Down Down Down");
    lose_story(&mut desktop, 1);
    open_title(&mut desktop, "");
    lose_story(&mut desktop, 2);
    open_title(&mut desktop, "--difficulty normal");
    lose_story(&mut desktop, 3);
    let scores = desktop.saved("saved/scores.ron");
    assert_eq!(["Hard", "Normal"].map(|name| scores.matches(name).count()), [2, 1], "{scores}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_scores_scroll_to_the_last_place_by_keys_the_wheel_and_a_drag() {
    let mut desktop = Desktop::new();
    // Only the last place was won, so only it says "Cleared" in green.
    let score = |place: u32| {
        format!(
            r#"(scene: "story", difficulty: Normal, points: {}, won: {}, reached: "S", continues: 0, edited: {}, slowed: false),"#,
            900 - place,
            place == 19,
            place >= 10
        )
    };
    desktop
        .folder
        .write("saved/scores.ron", format!("(version: 1, scores: [{}])", (0..20).map(score).collect::<String>()));
    open_title(&mut desktop, "");
    let shows_last =
        |desktop: &Desktop| desktop.count(..420, |[red, green, blue]| red < 100 && green > 170 && blue > 120) > 10;
    let ways = [
        "key Down Down sleep 0.5 key Right Right",
        "click --repeat 14 --delay 250 5",
        "mousemove 250 470 mousedown 1 sleep 0.5 mousemove 250 5 sleep 0.5 mouseup 1",
    ];
    press(&desktop, "Up Up Up Up");
    for way in ways {
        press(&desktop, "Return");
        assert!(!shows_last(&desktop));
        desktop.xdotool(way);
        desktop.until(way, shows_last);
        press(&desktop, "Escape");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_damaged_save_is_reset_from_the_options_and_its_bytes_are_kept() {
    let mut desktop = Desktop::new();
    desktop.folder.write("saved/settings.ron", "(version: 1, mus");
    open_title(&mut desktop, "");
    assert!(desktop.messages().contains("settings.ron:1:1: this `(` is never closed"));
    press(&desktop, "Up Up Return Up Up Return");
    desktop.until("the reset", |desktop| desktop.saved("saved/settings.ron").contains("music: 8"));
    open_title(&mut desktop, "");
    press(&desktop, "Up Up Return Left");
    desktop.until("a change to be saved", |desktop| desktop.saved("saved/settings.ron").contains("music: 7"));
    assert!(!desktop.messages().contains("settings.ron"));
    assert_eq!(desktop.saved("saved/settings.ron.old1"), "(version: 1, mus");
}
