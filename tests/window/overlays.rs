//! Checks that messages and the profiler leave the controls in view, and that the studio's controls hold still.

use super::*;

const TUNABLE: &str = r#"(params: {"x": 40}, bullets: {"b": (colour: Green, size: 14, speed: 0)}, run: [Fire(bullet: "b", shape: [Offset("x", 80)])])"#;

impl Desktop {
    /// Returns once the studio has taken all earlier input and drawn the result.
    fn settle(&mut self) {
        for _ in 0..3 {
            let before = self.messages().matches(" hash ").count();
            self.until("an answer to F8", |desktop| {
                desktop.xdotool("key F8");
                desktop.messages().matches(" hash ").count() > before
            });
        }
    }
}

/// The bright pixels of the studio's row of playback buttons, within those columns.
fn playback_buttons(desktop: &Desktop, columns: Range<usize>) -> Vec<(usize, usize)> {
    desktop.find(columns, is_bright).into_iter().filter(|&(_, y)| y > HEIGHT - 34).collect()
}

fn paused() -> Desktop {
    let mut desktop = playing(TUNABLE);
    desktop.xdotool("key space Home e");
    desktop.settle();
    desktop
}

#[test]
#[ignore = "needs Xvfb"]
fn another_files_error_and_a_toast_leave_the_studios_controls_alone() {
    let mut desktop = paused();
    let before = playback_buttons(&desktop, 0..960);
    desktop.folder.write("patterns/other.ron", "(run: [Wiat(1)])");
    desktop.until("the error", shows_error);
    desktop.settle();
    assert!(before.len() > 200 && playback_buttons(&desktop, 0..960) == before);
}

#[test]
#[ignore = "needs Xvfb"]
fn setting_a_loop_moves_no_button() {
    let mut desktop = paused();
    let before = playback_buttons(&desktop, 0..255);
    desktop.xdotool("key i");
    desktop.settle();
    assert!(before.len() > 100 && playback_buttons(&desktop, 0..255) == before);
}

#[test]
#[ignore = "needs Xvfb"]
fn sliders_wait_for_an_error_to_be_mended_and_chords_are_no_shortcuts() {
    let mut desktop = paused();
    desktop.folder.write("a.ron", TUNABLE.replace("Fire", "Fier"));
    desktop.until("the error", shows_error);
    desktop.xdotool("mousemove 760 115 mousedown 1 sleep 0.3 mousemove 955 115 sleep 0.3 mouseup 1 key minus");
    desktop.settle();
    desktop.folder.write("a.ron", TUNABLE);
    desktop.until("the mended file", |desktop| !shows_error(desktop));
    desktop.xdotool("key ctrl+c ctrl+minus");
    desktop.settle();
    desktop.xdotool("key equal k");
    desktop.until("the slider to be kept", |desktop| desktop.saved("a.ron") != TUNABLE);
    desktop.until("the one step", |desktop| desktop.saved("a.ron") == TUNABLE.replace("40", "41"));
    assert!(!desktop.messages().contains(".png"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_hordes_hud_and_its_clicks_move_clear_of_the_profiler() {
    let mut desktop = Desktop::new();
    desktop.folder.write("assets/horde.ron", horde::FIRST_HORDE);
    desktop.start("play horde --overlay");
    let slot = |desktop: &Desktop| {
        desktop.find(280.., is_amber).into_iter().filter(|&(_, y)| y > HEIGHT - 40).map(|(x, _)| x).min()
    };
    desktop.until("the first weapon", |desktop| slot(desktop).is_some_and(|x| (330..348).contains(&x)));
    assert!(desktop.find(285..350, is_bright).iter().filter(|&&(_, y)| y < 34).count() > 50, "the level");
    desktop.xdotool("mousemove 500 520 click 1");
    desktop.until("the second weapon", |desktop| slot(desktop).is_some_and(|x| (424..442).contains(&x)));
}
