//! A game of one's own: its title screen, choosing a ship, and dialogue.

use super::{pages::open_title, runs::has_selected_row, *};

/// Two ships, whose shots are green and orange, and a stage of these acts.
fn with_game(acts: &str, game_fields: &str) -> Desktop {
    let desktop = Desktop::new();
    for (ship, colour) in [("fern", "Green"), ("ember", "Orange")] {
        let steps = r#"Fire(bullet: "b", shape: [Fan(3, 30)]), Wait(3)"#;
        let weapon = format!(r#"(bullets: {{"b": (look: Orb, colour: {colour}, speed: 6)}}, run: [{steps}])"#);
        let file = format!(r#"(name: "{ship}", colour: {colour}, size: 40, weapon: "patterns/{ship}.ron")"#);
        desktop.folder.write(&format!("patterns/{ship}.ron"), weapon).write(&format!("assets/ships/{ship}.ron"), file);
    }
    write_stage(&desktop, acts);
    write_game(&desktop, game_fields);
    desktop
}

fn write_game(desktop: &Desktop, fields: &str) {
    let game = format!(r#"(version: 1, title: "Low Tide", stages: ["cove"], ships: ["fern", "ember"], {fields})"#);
    desktop.folder.write("game.ron", game);
}

fn write_stage(desktop: &Desktop, acts: &str) {
    let speakers = r#""a": (name: "A", colour: Magenta), "b": (name: "B", colour: Yellow)"#;
    desktop
        .folder
        .write("assets/stages/cove.ron", format!(r#"(name: "Cove", speakers: {{{speakers}}}, acts: [{acts}])"#));
}

const WAVES: &str = "Waves(ticks: 100000, squads: [])";
const TALK: &str = r#"Dialogue(lines: [("a", "One"), ("b", "Two"), ("a", "Three"), ("b", "Four")]),
    Waves(ticks: 100000, squads: [])"#;

/// The colour of the ship's fins, in a stage.
fn flies(desktop: &Desktop, is_colour: fn(Pixel) -> bool) -> bool {
    let fins = desktop.find(420..540, is_colour).into_iter().filter(|&(_, y)| y > 430).count();
    // The choice of ship has its Start button here, and a stage has only its hints.
    fins > 100 && desktop.find(..420, is_amber).iter().all(|&(_, y)| y < 400)
}

fn previews(desktop: &Desktop, is_colour: fn(Pixel) -> bool) -> bool {
    desktop.count(..420, is_colour) > 300 && desktop.count(520.., is_colour) > 100
}

/// By the colour of the box's top edge.
fn speaker(desktop: &Desktop) -> Option<char> {
    let has_edge =
        |test: fn(Pixel) -> bool| desktop.find(600..680, test).iter().filter(|&&(_, y)| y > 300).count() > 50;
    let is_a = has_edge(|[red, green, blue]| red > 170 && green < 80 && blue > 150);
    let is_b = has_edge(|[red, green, blue]| red > 170 && green > 140 && blue < 70);
    is_a.then_some('a').or(is_b.then_some('b'))
}

/// Long enough for the box to open and for a word to be typed, even where drawing is slow.
fn until_said(desktop: &mut Desktop, who: char) {
    desktop.until("a line", |desktop| speaker(desktop) == Some(who));
    desktop.xdotool("sleep 1.5");
}

fn bomb_icons(desktop: &Desktop) -> usize {
    desktop.find(720..820, is_bright).iter().filter(|&&(_, y)| (224..242).contains(&y)).count()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_ship_is_chosen_by_keys_or_the_mouse_and_stays_chosen() {
    let mut desktop = with_game(WAVES, "");
    open_title(&mut desktop, "");
    desktop.xdotool("key Return");
    desktop.until("the first ship", |desktop| previews(desktop, is_green));
    desktop.xdotool("key Right");
    desktop.until("the second ship", |desktop| previews(desktop, is_orange));
    desktop.xdotool("key Return");
    desktop.until("the story", |desktop| flies(desktop, is_orange));
    desktop.xdotool("key Escape");
    desktop.until("the pause menu", has_selected_row);
    desktop.xdotool("key Down Return");
    desktop.until("the restart", |desktop| !has_selected_row(desktop) && flies(desktop, is_orange));

    open_title(&mut desktop, "--ship ember");
    desktop.xdotool("key Return");
    desktop.until("the ship of the flag", |desktop| previews(desktop, is_orange));
    desktop.xdotool("mousemove 130 165 click 1");
    desktop.until("the clicked ship", |desktop| previews(desktop, is_green));
    desktop.xdotool("mousemove 300 450 click 1");
    desktop.until("the story", |desktop| flies(desktop, is_green));
    desktop.folder.write("assets/ships/fern.ron", r#"(name: "fern", colour: Orange, size: 40)"#);
    desktop.until("the edited ship", |desktop| flies(desktop, is_orange));
}

#[test]
#[ignore = "needs Xvfb"]
fn dialogue_takes_a_new_press_for_each_line_and_pausing_or_skipping_it_drops_no_bomb() {
    let mut desktop = with_game(TALK, "");
    desktop.start("play story");
    until_said(&mut desktop, 'a');
    let bombs = bomb_icons(&desktop);
    assert!(bombs > 50, "{bombs}");
    desktop.xdotool("keydown z sleep 3 keyup z");
    assert_eq!(speaker(&desktop), Some('b'));
    desktop.xdotool("key Escape");
    desktop.until("the pause menu", has_selected_row);
    desktop.xdotool("key Return");
    until_said(&mut desktop, 'b');
    assert_eq!(speaker(&desktop), Some('b'));
    desktop.xdotool("mousemove 480 100 click 1");
    until_said(&mut desktop, 'a');
    desktop.xdotool("key x Return");
    until_said(&mut desktop, 'b');
    desktop.xdotool("key BackSpace x");
    desktop.until("the skip", |desktop| speaker(desktop).is_none());
    desktop.xdotool("sleep 1.5");
    assert!(bomb_icons(&desktop).abs_diff(bombs) < bombs / 6);
    desktop.xdotool("key x");
    desktop.until("a bomb", |desktop| bomb_icons(desktop) < bombs * 5 / 6);

    desktop.restart("play cove");
    until_said(&mut desktop, 'a');
    desktop.xdotool("mousemove 640 450 click 1");
    desktop.until("the clicked skip", |desktop| speaker(desktop).is_none());
}

#[test]
#[ignore = "needs Xvfb"]
fn practice_chooses_a_ship_and_skips_dialogue_and_the_story_then_has_it_again() {
    let mut desktop = with_game(TALK, "");
    open_title(&mut desktop, "");
    for keys in ["Down Down Return", "Down Down Right", "Down Return"] {
        desktop.xdotool(&format!("key {keys} sleep 0.7"));
    }
    desktop.until("practice", |desktop| flies(desktop, is_orange));
    desktop.xdotool("sleep 1.5");
    assert_eq!(speaker(&desktop), None);
    for keys in ["Escape", "Up Return", "Escape", "Return", "Return"] {
        desktop.xdotool(&format!("key {keys} sleep 1"));
    }
    desktop.until("the story's dialogue", |desktop| speaker(desktop) == Some('a'));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_has_the_games_title_and_its_title_screen_follows_an_edit() {
    let mut desktop = with_game("", "");
    open_title(&mut desktop, "");
    desktop.xdotool("search --name ^Low.Tide$");
    let in_title = |desktop: &Desktop| desktop.count(..420, is_green);
    assert_eq!(in_title(&desktop), 0);
    write_game(&desktop, r#"title_screen: (highlight: "Tide", colour: Green, menu: [Horde])"#);
    desktop.until("the highlight", |desktop| in_title(desktop) > 400);
    desktop.xdotool("key Down Return sleep 0.5 key Return");
    desktop.until("the horde, which fills the window", |desktop| {
        in_title(desktop) < 100 && desktop.count(900.., is_bright) > 0
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_won_story_rolls_its_credits_until_they_are_skipped_and_leaves_its_records() {
    let attack = r#"(name: "A", pattern: "patterns/still.ron", ticks: 30, bonus: 700)"#;
    let credits = r#"(heading: "Words and music by"),"#.repeat(40);
    let mut desktop = with_game(
        &format!(r#"Boss(name: "B", enemy: "dragon", attacks: [{attack}])"#),
        &format!("ending: (shows_cast: true, credits: [{credits}])"),
    );
    desktop.folder.write("patterns/still.ron", "(run: [])");
    desktop.start("play story --ship ember");
    let is_rolling = |desktop: &Desktop| desktop.find(FIELD, is_amber).iter().any(|&(_, y)| (250..400).contains(&y));
    let is_saved = |folder: fs::DirEntry| folder.path().join("scores.ron").exists();
    desktop.until("the win", |desktop| {
        fs::read_dir(desktop.folder.path("saved/games")).is_ok_and(|all| all.flatten().any(is_saved))
    });
    desktop.xdotool("sleep 2");
    desktop.until("the first credit", is_rolling);
    assert!(!has_selected_row(&desktop));
    desktop.xdotool("sleep 1 key z");
    desktop.until("the results", has_selected_row);
    let folder = fs::read_dir(desktop.folder.path("saved/games")).unwrap().next().unwrap().unwrap().path();
    let records = fs::read_to_string(folder.join("records.ron")).unwrap();
    assert!(records.contains("number: 1, difficulty: Normal, tries: 1, captures: 1"), "{records}");
    assert!(records.contains(r#"ship: "ember", difficulty: Normal"#) && records.contains("cleared: true"), "{records}");
}
