//! The Windows build's window, under Wine. `.ci/platforms windows` builds it and runs this.
#![cfg(target_os = "linux")]
#![allow(dead_code)]

#[path = "window/desktop.rs"]
mod desktop;
mod support;

use desktop::Desktop;
use std::process::Command;
use support::json;

const GAME: &str = "mon jeu à moi";

fn under_wine(desktop: &Desktop, arguments: &[&str]) -> Command {
    let mut command = desktop.program("wine");
    command.arg(std::env::var_os("WINDOWS_GAME").unwrap()).args(arguments).env("CURTAINFIRE_DATA", "sauvé ici");
    command
}

fn window_size(desktop: &Desktop) -> String {
    let geometry = desktop.run("xdotool", "search --onlyvisible --name . getwindowgeometry %@");
    geometry.lines().rfind(|line| line.contains("Geometry")).unwrap_or_default().trim().replace("Geometry: ", "")
}

#[test]
#[ignore = "needs Wine"]
fn it_plays_swaps_files_and_saves_in_folders_with_accents_and_its_window_comes_back_from_full_screen() {
    let mut desktop = Desktop::new();
    support::printed(&mut under_wine(&desktop, &["new", "--game", GAME]));
    let game =
        under_wine(&desktop, &["play", "story", "--game", GAME, "--window", "640x400", "--record", "partie é.replay"]);
    desktop.start_as(game);
    desktop.xdotool("mousemove 300 300 click 1 keydown z keydown Left sleep 0.4 keyup Left");
    let (path, size) = (format!("{GAME}/patterns/scout.ron"), window_size(&desktop));
    desktop.folder.write(&path, desktop.saved(&path).replace('\n', "\r\n") + "// edited");
    desktop.until("the edit", |desktop| desktop.messages().contains("reloaded patterns/scout.ron"));

    desktop.xdotool("keyup z key F11");
    desktop.until("full screen", |desktop| window_size(desktop) == "960x540");
    desktop.xdotool("key F11");
    desktop.until(&size, |desktop| window_size(desktop) == size);
    assert!(size == "640x400" && desktop.saved("sauvé ici/settings.ron").contains("full_screen: false"), "{size}");

    desktop.xdotool("sleep 0.5 key --delay 400 Escape Up Return");
    desktop.until("the replay", |desktop| desktop.folder.path("partie é.replay").exists());
    let here = json(desktop.command("sim").arg("partie é.replay"));
    assert_eq!(json(&mut under_wine(&desktop, &["sim", "partie é.replay"])), here);
    assert!(here["ticks"].as_u64() > Some(30) && desktop.folder.path("sauvé ici/games").is_dir());
}
