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
        let mut subset = FontReader::new(font)?.read()?.subset(&characters)?.to_opentype();
        blank_hints(&mut subset).ok_or("the font has no outlines")?;
        fs::write(out.join(name), subset)?;
    }
    Ok(())
}

/// The game never runs a font's hinting programs, and they are most of its compressed size. Zeros in their
/// place leave every offset as it was. The subsetters that drop them take a minute to compile.
fn blank_hints(font: &mut [u8]) -> Option<()> {
    let number = |font: &[u8], at: usize, bytes: usize| {
        font[at..at + bytes].iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
    };
    let table = |font: &[u8], tag: &[u8]| {
        let record =
            (0..number(font, 4, 2)).map(|index| 12 + index * 16).find(|&record| font[record..].starts_with(tag))?;
        Some(number(font, record + 8, 4)..number(font, record + 8, 4) + number(font, record + 12, 4))
    };
    for tag in [b"fpgm", b"prep", b"cvt "] {
        table(font, tag).into_iter().for_each(|range| font[range].fill(0));
    }
    let (glyphs, locations) = (table(font, b"glyf")?, table(font, b"loca")?);
    let (width, unit) = if number(font, table(font, b"head")?.start + 50, 2) == 0 { (2, 2) } else { (4, 1) };
    let starts: Vec<usize> = locations.step_by(width).map(|at| glyphs.start + number(font, at, width) * unit).collect();
    for glyph in starts.windows(2).filter(|pair| pair[1] > pair[0]).map(|pair| pair[0]) {
        // A glyph that is made of others has a negative count.
        if let contours @ ..0x8000 = number(font, glyph, 2) {
            let at = glyph + 10 + contours * 2;
            let length = number(font, at, 2);
            font[at + 2..][..length].fill(0);
        }
    }
    Some(())
}
