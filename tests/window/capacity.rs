//! The laboratory's search for the most bullets at 60 frames a second.

use super::*;
use std::time::Duration;

#[test]
#[ignore = "needs Xvfb"]
fn the_search_can_be_stopped_and_its_result_is_printed_and_copied() {
    let mut desktop = playing("(run: [])");
    // The bar beside the menu's first row. A bullet can be amber too, but is not that tall.
    let shows_menu = |desktop: &Desktop| desktop.find(722..723, is_amber).iter().filter(|(_, y)| *y < 80).count() > 20;
    leave_for_the_title(&mut desktop);
    desktop.xdotool("key Up Up Up Up Up Return");
    desktop.until("the laboratory", shows_menu);
    desktop.xdotool("key b");
    desktop.until("the search", |desktop| !shows_menu(desktop));
    desktop.xdotool("key Escape");
    desktop.until("the laboratory again", shows_menu);

    let printed = desktop.messages().len();
    // A whole search takes half a minute. A game that keeps being stalled misses 30 frames a second even with no
    // bullets, which on all but the fastest machines ends the search at once.
    desktop.xdotool("key b");
    desktop.until_within(Duration::from_secs(180), "the result", |desktop| {
        desktop.stall();
        desktop.messages()[printed..].contains("960 × 540 pixels")
    });
    desktop.xdotool("key c");
    desktop.until("the copy", |desktop| desktop.clipboard().contains("960 × 540 pixels"));
    assert!(desktop.messages().contains(&desktop.clipboard()));
}
