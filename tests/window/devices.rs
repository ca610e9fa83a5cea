//! Keyboards with other layouts, a focus that comes and goes, and a sound device that does.

use super::{runs::has_selected_row, *};
use std::io::Read;
use std::process::{Command, Stdio};
use support::printed;

#[test]
#[ignore = "needs Xvfb"]
fn keys_work_by_their_places_on_any_layout_and_hints_name_their_caps() {
    let mut hints = Vec::new();
    for layout in ["us", "ru", "fr", "de"] {
        let mut desktop = Desktop::new();
        desktop.run("setxkbmap", layout);
        desktop.folder.write("a.ron", r#"(params: {"x": 1}, run: [])"#);
        desktop.start("play a.ron");
        // By X11's numbers for the places of A, D, 1, = and K in the US.
        desktop.xdotool("keydown 38");
        desktop.until(layout, |desktop| ship(desktop).0 < 350);
        desktop.xdotool("keyup 38 keydown 40");
        desktop.until(layout, |desktop| ship(desktop).0 > 600);
        desktop.xdotool("keyup 40 key 10 keydown 21");
        desktop.until("the slider's new number", |desktop| {
            desktop.xdotool("key 45 sleep 0.2");
            !desktop.saved("a.ron").contains(r#""x": 1}"#)
        });
        desktop.xdotool("keyup 21");

        desktop.restart("play stage1:1");
        desktop.xdotool("key Escape");
        desktop.until("the pause", has_selected_row);
        hints.push(
            desktop
                .find(200..232, |pixel| pixel.iter().all(|&part| part > 170))
                .into_iter()
                .filter(|&(_, y)| y > 280)
                .collect::<Vec<_>>(),
        );
    }
    // Fire is Z in the US and in Russia, W in France and Y in Germany.
    assert!(hints[0] == hints[1] && hints[0] != hints[2] && hints[0] != hints[3] && hints[2] != hints[3]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_that_goes_up_while_the_focus_is_away_is_up_and_can_be_pressed_again() {
    let mut desktop = Desktop::new();
    desktop.start("play stage1:1");
    desktop.xdotool("search --name curtainfire windowfocus --sync %1 sleep 0.3 keydown Return sleep 0.3");
    desktop.xdotool("search --maxdepth 0 --name .* windowfocus --sync %1");
    desktop.until("the pause", has_selected_row);
    desktop.xdotool("mousemove 2000 2000 search --name curtainfire windowunmap --sync %1 keyup Return windowmap --sync %1 windowfocus %1");
    desktop.until("the window", has_selected_row);
    desktop.xdotool("sleep 0.3 key Return");
    desktop.until("play", |desktop| !has_selected_row(desktop));
}

/// The left side of so many seconds of what a device is sent, from its first sound.
fn listen(pipe: &std::path::Path, seconds: usize) -> Vec<f32> {
    let mut device = std::io::BufReader::new(fs::File::open(pipe).unwrap());
    let frames = std::iter::repeat_with(|| {
        let mut frame = [0; 8];
        device.read_exact(&mut frame).unwrap();
        f32::from_le_bytes(*frame.first_chunk().unwrap())
    });
    frames.take(2_000_000_000).skip_while(|&sample| sample == 0.0).take(seconds * 44_100).collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_sound_device_gets_what_the_sound_command_writes_and_is_opened_again_when_it_has_gone() {
    let desktop = Desktop::new();
    let (folder, pipe) = (&desktop.folder, desktop.folder.path("pipe"));
    printed(Command::new("mkfifo").arg(&pipe));
    folder.write(
        "alsa.conf",
        format!("pcm.default {{ type file; slave.pcm {{ type null }} file {pipe:?}; format raw }}"),
    );
    folder.write(
        "saved/settings.ron",
        include_str!("../fixtures/1/settings.ron")
            .replace("full_screen: true", "full_screen: false")
            .replace("music: 3", "music: 10"),
    );
    printed(&mut folder.command("sound title --ticks 240 --out a.wav"));
    let written = fs::read(folder.path("a.wav")).unwrap();
    let written = Vec::from_iter(
        written[44..].chunks(4).map(|frame| f32::from(i16::from_le_bytes([frame[0], frame[1]])) / 32768.0),
    );

    let mut game = desktop.command("").stderr(Stdio::null()).spawn().unwrap();
    let heard = listen(&pipe, 3);
    std::thread::sleep(std::time::Duration::from_millis(500));
    let heard_again = listen(&pipe, 1);
    game.kill().and_then(|()| game.wait()).unwrap();

    // The file's first sound may be a few samples later, as the least that it can hold is larger. The first note and
    // its echo differ a little, and are left out.
    let first = written.iter().position(|&sample| sample != 0.0).unwrap();
    let worst_at = |start: usize| {
        heard.iter().zip(&written[start..]).skip(66_150).fold(0.0, |worst: f32, (a, b)| worst.max((a - b).abs()))
    };
    let worst = (first.saturating_sub(200)..=first).map(worst_at).fold(f32::MAX, f32::min);
    let peak = |samples: &[f32]| samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    assert!(worst < 0.001 && peak(&heard) > 0.05 && peak(&heard_again) > 0.02, "{worst} {}", peak(&heard));
}
