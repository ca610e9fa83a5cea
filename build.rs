//! Cuts the fonts down to the characters that the game can need, which keeps the page's download small.

use font_subset::FontReader;
use std::{collections::BTreeSet, env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    // These folders are embedded whole, so a new file in one must rebuild the game.
    println!("cargo::rerun-if-changed=patterns");
    println!("cargo::rerun-if-changed=assets");

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    // Latin-1 for the page, and Latin Extended-A as well where size matters less.
    let last = if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" { '\u{ff}' } else { '\u{17f}' };
    let characters: BTreeSet<char> = (' '..='~').chain('\u{a0}'..=last).chain("–—‘’“”•…‹›←↑→↓".chars()).collect();
    for (name, font) in
        [("display.ttf", epaint_default_fonts::UBUNTU_LIGHT), ("figures.ttf", epaint_default_fonts::HACK_REGULAR)]
    {
        fs::write(out.join(name), FontReader::new(font)?.read()?.subset(&characters)?.to_opentype())?;
    }
    Ok(())
}
