//! Tests the studio through its keys and the mouse.

use super::*;
use image::AnimationDecoder;

/// A bullet that stops at `x` to the right of the emitter, among rings that keep the world busy.
fn pattern(colour: &str, x: &str) -> String {
    format!(
        "// Kept as it is.\r\n(\r\n\tparams: {{ \"x\": {x} /* px */ }},\r\n\tbullets: {{\"mark\": (colour: {colour}, size: 14, speed: 0), \"b\": (colour: Blue, size: 3, life: 25)}},\r\n\
        \trun: [\r\n\t\tFire(bullet: \"mark\", shape: [Offset(\"x\", 80)]),\r\n\
        \t\tEvery(ticks: 5, run: [Fire(bullet: \"b\", angle: \"rand * 360\", shape: [Ring(5)])]),\r\n\t],\r\n)\r\n"
    )
}

impl Desktop {
    /// Waits until the studio is at `tick`, and returns the world's hash.
    fn hash_at(&mut self, tick: u32) -> String {
        let before = self.messages().len();
        let report = |desktop: &Desktop| {
            desktop.xdotool("key F8");
            let line = desktop.messages()[before..]
                .lines()
                .rfind(|line| line.starts_with(&format!("tick {tick} hash")))?
                .to_owned();
            line.split(' ').nth(3).map(str::to_owned)
        };
        self.until(&format!("tick {tick}"), |desktop| report(desktop).is_some());
        report(self).unwrap()
    }

    fn middle_of(&self, test: fn(Pixel) -> bool) -> Option<(usize, usize)> {
        let found = self.find(FIELD, test);
        let (x, y) = found.iter().fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
        (found.len() > 100).then(|| (x / found.len(), y / found.len()))
    }
}

fn paused_at_120(text: &str) -> Desktop {
    let mut desktop = playing(text);
    desktop.xdotool("key space Home e e");
    desktop.hash_at(120);
    desktop.until("its picture", |desktop| desktop.middle_of(is_green).is_some());
    desktop
}

fn still_hash(desktop: &Desktop, tick: u32) -> String {
    json(&mut desktop.command(&format!("sim a.ron --still --ticks {tick}")))["hash"].as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs Xvfb"]
fn seeking_either_way_gives_the_hash_that_playing_does() {
    let mut desktop = paused_at_120(&pattern("Green", "40"));
    for (keys, tick) in
        [("key period", 121), ("mousemove 480 487 click 1", 900), ("key q comma", 839), ("key Home e e", 120)]
    {
        desktop.xdotool(keys);
        assert_eq!(desktop.hash_at(tick), still_hash(&desktop, tick));
    }
    desktop.xdotool("mousemove 800 487 mousedown 1 sleep 0.3 mousemove 480 487 sleep 0.3 mouseup 1");
    assert_eq!(desktop.hash_at(900), still_hash(&desktop, 900));
}

#[test]
#[ignore = "needs Xvfb"]
fn an_edit_while_paused_shows_the_same_tick_changed() {
    let mut desktop = paused_at_120(&pattern("Green", "40"));
    desktop.folder.write("a.ron", pattern("Orange", "40"));
    desktop
        .until("the edit", |desktop| desktop.middle_of(is_orange).is_some() && desktop.middle_of(is_green).is_none());
    assert_eq!(desktop.hash_at(120), still_hash(&desktop, 120));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_slider_moves_the_picture_and_one_key_writes_only_its_number() {
    let mut desktop = paused_at_120(&pattern("Green", "40"));
    let (x, _) = desktop.middle_of(is_green).unwrap();
    desktop.xdotool("mousemove 760 115 mousedown 1 sleep 0.3 mousemove 955 115 sleep 0.3 mouseup 1");
    desktop.until("the bullet to move", |desktop| desktop.middle_of(is_green).is_some_and(|(now, _)| now > x + 75));
    assert_eq!(desktop.saved("a.ron"), pattern("Green", "40"));
    desktop.xdotool("key minus k");
    desktop.until("the file to change", |desktop| desktop.saved("a.ron") == pattern("Green", "119"));
    desktop.until("the reload", |desktop| desktop.messages().contains("reloaded a.ron"));
    assert_eq!(desktop.hash_at(120), still_hash(&desktop, 120));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_click_finds_a_bullets_line_and_the_heat_map_shows_what_is_safe() {
    let mut desktop = paused_at_120(&pattern("Green", "40"));
    let (x, y) = desktop.middle_of(is_green).unwrap();
    desktop.xdotool(&format!("mousemove {x} {y} click 1"));
    desktop.until("its line", |desktop| {
        desktop.messages().contains("selected a.ron:6:3\n") && desktop.count(FIELD, is_amber) > 40
    });
    desktop.xdotool("key h");
    let is_safe = |[red, green, _]: Pixel| red < 40 && (95..125).contains(&green);
    desktop.until("the map", |desktop| (140_000..165_000).contains(&desktop.count(FIELD, is_safe)));
}

#[test]
#[ignore = "needs Xvfb"]
fn pictures_are_saved_from_the_studio_and_from_the_command_line() {
    let mut desktop = paused_at_120(&pattern("Green", "40"));
    desktop.folder.write("a-120.png", "someone else's");
    desktop.xdotool("key c");
    desktop.until("the PNG", |desktop| desktop.messages().contains("saved a-120-2.png"));
    desktop.xdotool("key o q period period period period period period i");
    desktop.hash_at(66);
    desktop.xdotool("key g");
    desktop.until("the GIF", |desktop| desktop.messages().contains("saved a-66.gif"));
    json(&mut desktop.command("play a.ron --frames 12 --window 640x360 --field --gif b.gif --screenshot b.png"));

    for name in ["a-120-2.png", "b.png"] {
        let picture = image::open(desktop.folder.path(name)).unwrap().into_rgb8();
        assert!(
            picture.width() < picture.height() && picture.pixels().filter(|pixel| is_green(pixel.0)).count() > 50,
            "{name}"
        );
    }
    for (name, count) in [("a-66.gif", 27), ("b.gif", 6)] {
        let bytes = fs::read(desktop.folder.path(name)).unwrap();
        let frames = image::codecs::gif::GifDecoder::new(&bytes[..]).unwrap().into_frames().collect_frames().unwrap();
        assert!(
            frames[0].buffer() != frames[5].buffer() && bytes.windows(11).any(|tag| tag == b"NETSCAPE2.0"),
            "{name} moves and loops"
        );
        assert_eq!(frames.len(), count);
    }
    assert_eq!(desktop.saved("a-120.png"), "someone else's");
}

#[test]
#[ignore = "needs Xvfb"]
fn bulletml_is_played_and_reloaded() {
    let file = |speed: &str| {
        format!("<bulletml><action label='top'><fire><speed>{speed}</speed><bullet/></fire></action></bulletml>")
    };
    let mut desktop = Desktop::new();
    desktop.folder.write("a.xml", file("0"));
    desktop.start("play a.xml");
    desktop.until("its bullet", |desktop| desktop.count(FIELD, |[red, green, _]| red > 230 && green < 70) > 10);
    desktop.folder.write("a.xml", file("$oops"));
    desktop.until("the error", |desktop| {
        shows_error(desktop) && desktop.messages().contains("a.xml:1:44: `$oops` is not")
    });
    desktop.folder.write("a.xml", file("1"));
    desktop.until("the reload", |desktop| !shows_error(desktop) && desktop.messages().contains("reloaded a.xml"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_that_has_a_warning_says_so() {
    let mut desktop = paused_at_120(&pattern("Green", "40"));
    desktop.folder.write("a.ron", "(run: [], bullets: {\"b\": (\nsize: 0)})");
    desktop.until("the warning", |desktop| desktop.messages().contains("a.ron:2:7: warning: a size of 0"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_used_file_is_reloaded_found_by_a_click_and_left_alone_by_the_sliders() {
    let library = |colour: &str| {
        format!(
            "(params: {{\"x\": 40}}, bullets: {{\"mark\": (colour: {colour}, size: 14, speed: 0)}},\n\
            parts: {{\"p\": (run: [Fire(bullet: \"mark\", shape: [Offset(\"x\", 80)]), Wait(9999)])}})"
        )
    };
    let mut desktop = Desktop::new();
    desktop.folder.write("a.ron", r#"(use: ["lib/b.ron"], run: [Call(part: "p")])"#);
    desktop.start("play a.ron");
    desktop.until("the error", shows_error);
    desktop.folder.write("lib/b.ron", library("Orange"));
    desktop.until("the file to be found", |desktop| !shows_error(desktop) && desktop.middle_of(is_orange).is_some());
    desktop.xdotool("key space Home e e");
    desktop.hash_at(120);
    fs::remove_file(desktop.folder.path("lib/b.ron")).unwrap();
    desktop.until("the last good version", |desktop| shows_error(desktop) && desktop.middle_of(is_orange).is_some());
    desktop.folder.write("lib/b.ron", library("Green"));
    desktop.until("the edit", |desktop| !shows_error(desktop) && desktop.middle_of(is_green).is_some());
    assert_eq!(desktop.hash_at(120), still_hash(&desktop, 120));

    let (x, y) = desktop.middle_of(is_green).unwrap();
    desktop.xdotool(&format!("mousemove {x} {y} click 1"));
    desktop.until("its line", |desktop| desktop.messages().contains("selected lib/b.ron:2:21\n"));
    desktop.xdotool("key equal k");
    desktop.until("the param", |desktop| desktop.saved("a.ron").starts_with(r#"(params: { "x": 41 }, use: "#));
    assert_eq!(desktop.saved("lib/b.ron"), library("Green"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stages_path_is_dragged_into_its_file_and_a_click_goes_to_an_attack() {
    let (mut desktop, text) = (Desktop::new(), include_str!("../../assets/stages/stage1.ron"));
    desktop.folder.write("assets/stages/stage1.ron", text);
    desktop.start("play stage1 --studio --at 400 --paused");
    desktop.hash_at(400);
    desktop.xdotool("mousemove 464 186 sleep 0.3 mousedown 1 sleep 0.3 mousemove 440 230 sleep 0.3 mouseup 1");
    desktop.until("the edit", |desktop| desktop.saved("assets/stages/stage1.ron") != text);
    let saved = desktop.saved("assets/stages/stage1.ron");
    let changed = Vec::from_iter(saved.lines().zip(text.lines()).filter(|(now, before)| now != before));
    assert!(changed.len() == 1 && changed[0].0.contains("(70, -115, -110), (130, "), "{changed:?}");

    let has_health_bar =
        |desktop: &Desktop| desktop.find(FIELD, is_amber).iter().filter(|&&(_, y)| (48..58).contains(&y)).count() > 70;
    assert!(!has_health_bar(&desktop));
    desktop.xdotool("mousemove 491 448 click 1 sleep 1 key e e");
    desktop.until("the queen", has_health_bar);
}
