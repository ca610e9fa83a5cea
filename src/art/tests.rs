//! Tests of reading pictures, looks and fonts, whole and damaged.

use super::test_files::{Chunk, Header, filled_png, png_of};
use super::*;
use crate::ron;
use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use fastrand::Rng;
use glam::{BVec2, UVec2, uvec2, vec2};
use png::ColorType::{self, *};
use std::{collections::BTreeMap, sync::Arc};

const KINDS: [(ColorType, &[u8]); 5] = [
    (Grayscale, &[1, 2, 4, 8, 16]),
    (GrayscaleAlpha, &[8, 16]),
    (Indexed, &[1, 2, 4, 8]),
    (Rgb, &[8, 16]),
    (Rgba, &[8, 16]),
];

fn read(file: Vec<u8>) -> Result<Picture, String> {
    Picture::read(file.into())
}

fn whole(picture: &Picture) -> Area {
    Area { corner: UVec2::ZERO, size: picture.size }
}

/// The smaller size leaves some passes of an interlaced picture empty.
fn every_header() -> Vec<Header> {
    let depths = KINDS.into_iter().flat_map(|(kind, depths)| depths.iter().map(move |&depth| (kind, depth)));
    let shapes = [([11, 9], false), ([11, 9], true), ([1, 3], true)];
    depths
        .flat_map(|(kind, depth)| shapes.map(|(size, is_interlaced)| Header { size, kind, depth, is_interlaced }))
        .collect()
}

/// A picture whose pixels all differ from their neighbours, and what they should be read as.
fn example(header: Header, has_transparency_chunk: bool) -> (Vec<Chunk>, Vec<[u8; 4]>) {
    let (Header { size: [width, height], kind, depth, .. }, most) = (header, (1_usize << header.depth) - 1);
    let samples = |x: usize, y: usize| {
        Vec::from_iter((0..kind.samples()).map(|part| ((x * 4099 + y * 771 + part * 9001) & most) as u16))
    };
    let entry = |index: u16| [index as u8, 255 - index as u8, 7];
    let mut chunks = vec![header.chunk()];
    chunks.extend((kind == Indexed).then(|| (b"PLTE", (0..=most as u16).flat_map(entry).collect())));
    let clear = samples(0, 0);
    match kind {
        Indexed if has_transparency_chunk => chunks.push((b"tRNS", vec![0, 90])),
        Grayscale | Rgb if has_transparency_chunk => {
            chunks.push((b"tRNS", clear.iter().flat_map(|sample| sample.to_be_bytes()).collect()))
        }
        _ => {}
    }
    chunks.push(header.pixels(samples));
    let expected = |samples: Vec<u16>| {
        let byte =
            |part: usize| (if depth == 16 { samples[part] >> 8 } else { samples[part] * 255 / most as u16 }) as u8;
        let alpha = if has_transparency_chunk && samples == clear { 0 } else { 255 };
        match (kind, entry(samples[0])) {
            (Indexed, [red, green, blue]) => {
                [red, green, blue, if has_transparency_chunk && samples[0] == 1 { 90 } else { alpha }]
            }
            (Grayscale, _) => [byte(0), byte(0), byte(0), alpha],
            (GrayscaleAlpha, _) => [0, 0, 0, 1].map(byte),
            (Rgb, _) => [byte(0), byte(1), byte(2), alpha],
            (Rgba, _) => [0, 1, 2, 3].map(byte),
        }
    };
    (chunks, (0..width * height).map(|at| expected(samples(at % width, at / width))).collect())
}

#[test]
fn every_kind_of_png_gives_its_pixels() {
    for (header, has_transparency) in every_header().into_iter().flat_map(|header| [(header, false), (header, true)]) {
        let (chunks, expected) = example(header, has_transparency);
        let picture = read(png_of(&chunks)).unwrap();
        assert_eq!(Vec::from_iter(picture.rows(whole(&picture))).concat(), expected, "{header:?} {has_transparency}");
    }
}

/// These files have no pixels, so any that got as far as being decoded would be called damaged instead.
#[test]
fn too_many_pixels_are_refused_from_the_headers_alone() {
    let bare = |width, height| png_of(&[Header::rgba(width, height).chunk()]);
    for (width, height) in [(8193, 1), (4097, 4096), (1 << 30, 1 << 30)] {
        assert!(read(bare(width, height)).err().unwrap().contains("the limits are 8,192 along a side"));
    }
    assert!(read(filled_png(8192, 1, [9; 4])).is_ok());
    let (largest, paths) = (bare(4096, 4096), ["a", "b", "c", "d", "e", "f"]);
    let total = |paths: &[&str]| check_total_pixels(&BTreeMap::new(), paths.iter().map(|&path| (path, &largest[..])));
    assert_eq!((total(&paths[..5]), total(&["a"; 6])), (Ok(()), Ok(())));
    assert_eq!(
        total(&paths).unwrap_err(),
        "the game's pictures have 100,663,296 pixels together; the limit is 100,000,000"
    );
}

#[test]
fn a_file_that_is_no_whole_png_says_what_it_is() {
    let good = filled_png(40, 40, [9; 4]);
    let files = [
        (&b""[..], "the file is empty"),
        (b"\xff\xd8\xff\xe0", "this is a JPEG picture"),
        (b"(run: [])", "this is not a PNG"),
        (&good[..45], "the PNG is cut short"),
    ];
    for (file, cause) in files {
        assert!(read(file.to_vec()).err().unwrap().starts_with(cause), "{cause}");
    }
}

fn damage(bytes: &mut [u8], random: &mut Rng) {
    bytes[random.usize(..bytes.len())] = if random.bool() { random.u8(..) } else { random.u8(..9) };
}

/// The chunks are damaged before their checksums are worked out, so that the decoder reads on.
#[test]
fn a_damaged_png_is_refused_or_read_whole() {
    let (examples, mut accepted) =
        (Vec::from_iter(every_header().into_iter().map(|header| example(header, true).0)), 0);
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let mut chunks = examples[random.usize(..examples.len())].clone();
        let (chunk, other) = (random.usize(..chunks.len()), random.usize(..chunks.len()));
        match random.u32(..6) {
            0 => chunks.swap(chunk, other),
            1 => chunks[chunk].1.truncate(random.usize(..14)),
            2 => chunks.insert(other, chunks[chunk].clone()),
            _ => damage(&mut chunks[chunk].1, random),
        }
        if let Ok(picture) = read(png_of(&chunks)) {
            let texels = Texels::of(&picture, whole(&picture), 1);
            assert_eq!(texels.rgba.len() as u32, texels.size.x * texels.size.y, "{seed}");
            accepted += 1;
        }
    }
    assert!((300..2700).contains(&accepted), "{accepted}");
}

#[test]
fn texels_take_no_colour_from_clear_pixels_and_a_tiles_border_comes_from_its_far_side() {
    let header = Header::rgba(2, 1);
    let pixels = header.pixels(|x, _| if x == 0 { vec![200, 0, 0, 255] } else { vec![0, 255, 0, 0] });
    let picture = read(png_of(&[header.chunk(), pixels])).unwrap();
    assert_eq!(Texels::of(&picture, whole(&picture), 1).rgba, [[100, 0, 0, 128]]);
    let (tile, red) = (Texels::of(&picture, whole(&picture), 0), [200, 0, 0, 255]);
    assert_eq!(tile.with_wrapped_border(BVec2::new(true, false)).rgba, [[0; 4], red, [0; 4], red]);
}

fn looks_after(last: &Looks, text: &str) -> Result<Looks, Vec<String>> {
    let files = [("assets/Sheet.png", filled_png(32, 16, [255; 4])), ("assets/clear.png", filled_png(2, 2, [0; 4]))];
    let pictures = BTreeMap::from(files.map(|(path, file)| (path.to_owned(), Arc::new(read(file).unwrap()))));
    let looks = ron::read(text, |root| Looks::read(root, &pictures, last));
    looks.map_err(|problems| problems.into_iter().map(|problem| problem.in_file("looks").to_string()).collect())
}

#[test]
fn a_sheet_is_cut_into_frames_that_play_in_the_listed_order() {
    let text = r#"{"a": (file: "assets/Sheet.png", rect: (8, 0, 24, 16), grid: (3, 2), frames: [4, 0], ticks: 3)}"#;
    let looks = looks_after(&Looks::default(), text).unwrap();
    let look = looks.get(0).unwrap();
    let corners = [0, 2, 3, 5, 6].map(|tick| look.frame_at(tick as f32 / 60.0).corner.to_array());
    assert_eq!(corners, [[16, 8], [16, 8], [8, 0], [8, 0], [16, 8]]);
    assert_eq!((look.frames[0].size, look.origin, look.size), (uvec2(8, 8), vec2(4.0, 4.0), 4.0));
}

#[test]
fn a_look_keeps_its_number_when_others_come_and_go() {
    let text = |[first, second]: [&str; 2]| {
        format!(r#"{{"{first}": (file: "assets/Sheet.png"), "{second}": (file: "assets/Sheet.png")}}"#)
    };
    let looks = looks_after(&looks_after(&Looks::default(), &text(["a", "b"])).unwrap(), &text(["b", "c"])).unwrap();
    assert_eq!(["a", "b", "c"].map(|name| looks.named(name).map(|look| look.number)), [None, Some(1), Some(2)]);
}

#[test]
fn a_picture_is_found_by_a_name_that_was_pasted_with_its_accents_apart() {
    let pictures =
        BTreeMap::from([("assets/caf\u{e9}.png".to_owned(), Arc::new(read(filled_png(4, 4, [9; 4])).unwrap()))]);
    let text = "{\"a\": (file: \"assets/cafe\u{301}.png\")}";
    let looks = ron::read(text, |root| Looks::read(root, &pictures, &Looks::default())).unwrap();
    assert!(looks.named("a").is_some());
}

#[test]
fn a_mistake_in_a_look_has_one_error_with_its_place() {
    let sheet = |fields: &str| format!("{{\"a\": (file: \"assets/Sheet.png\",\n{fields})}}");
    let mistakes = [
        (sheet("rect: (20, 0, 16, 16)"), "2:7: this reaches outside the picture, which is 32 × 16 pixels"),
        (sheet("grid: (3, 1)"), "2:7: 32 × 16 pixels do not divide into 3 columns and 1 rows"),
        (sheet("grid: (2, 1), frames: [0, 2]"), "2:27: "),
        (sheet("grid: (2, 1), frames: []"), "2:23: a look needs a frame"),
        (sheet("frames: [0]"), "2:9: `frames` lists cells of a `grid`"),
        (sheet("origin: (0, 17)"), "2:13: "),
        (sheet("hit_radius: 10"), "2:13: a hit circle is well inside what is drawn: at most 9.6 for a `size` of 16"),
        (sheet("faces: Rihgt"), "2:8: unknown direction `Rihgt`; did you mean `Right`?"),
        (sheet("shrap: true"), "2:1: unknown field `shrap`; did you mean `sharp`?"),
        (sheet("").replace("\"a\"", "\"item_pont\""), "1:15: unknown item `item_pont`; did you mean `item_point`?"),
        (sheet("").replace("Sheet", "clear"), "1:7: `a` could not be seen"),
        (
            sheet("").replace("Sheet", "sheet"),
            "1:14: no picture has been read from `assets/sheet.png`; did you mean `assets/Sheet.png`?",
        ),
        (sheet("").replace("png", "JPG"), "1:14: the game cannot read `assets/Sheet.JPG`; save it as a PNG"),
        (sheet("").replace("assets/", "../"), "1:14: no picture has been read from `../Sheet.png`"),
    ];
    for (text, expected) in mistakes {
        let found = looks_after(&Looks::default(), &text).err().expect(&text);
        assert!(found.len() == 1 && found[0].starts_with(&format!("looks:{expected}")), "{text} gave {found:?}");
    }
}

#[test]
fn a_games_font_comes_first_except_in_monospaced_text() {
    let (built_in, own) = (Fonts::default(), Fonts { own: Some(Arc::new(Font::read(HACK_REGULAR.into()).unwrap())) });
    assert_eq!(
        ['é', 'Ж', '花'].map(|letter| [&built_in, &own].map(|fonts| fonts.can_show(letter))),
        [[true; 2], [false, true], [false; 2]]
    );
    let is_own = |face, letter| std::ptr::eq(own.for_letter(face, letter), own.own.as_deref().unwrap());
    assert_eq!(['a', 'Ж', '花'].map(|letter| is_own(Typeface::Text, letter)), [true, true, false]);
    assert_eq!(['a', 'Ж', '花'].map(|letter| is_own(Typeface::Mono, letter)), [false, true, false]);
    assert!(own.for_letter(Typeface::Text, '花').glyph('花', 20.0).is_some(), "a missing letter has a box");
}

#[test]
fn a_glyph_stands_on_the_baseline_inside_a_clear_border() {
    let font = Font::read(UBUNTU_LIGHT.into()).unwrap();
    let Glyph { offset, size, coverage } = font.glyph('Ш', 100.0).unwrap();
    assert!(offset.y + size.y as i32 == 1 && (68..76).contains(&size.y) && coverage.contains(&255));
    assert!(coverage.chunks(size.x as usize).all(|row| row[0] == 0 && row[row.len() - 1] == 0));
    assert!(font.glyph(' ', 100.0).is_none() && font.advance('Ш') > font.advance('i') * 3.0);
}

#[test]
fn a_damaged_font_is_refused_or_gives_glyphs_of_a_bounded_size() {
    let (good, mut accepted) = (include_bytes!("../../fonts/eczar.ttf"), 0);
    for seed in 0..200 {
        let (random, mut bytes) = (&mut Rng::with_seed(seed), good.to_vec());
        // The directory of its tables is at the start.
        (0..2).for_each(|_| damage(&mut bytes[..200], random));
        (0..300).for_each(|_| damage(&mut bytes[200..], random));
        let Ok(font) = Font::read(bytes.into()) else { continue };
        for letter in "Ag&é%ŷ花".chars() {
            assert!(font.advance(letter) <= 3.0, "{seed}");
            assert!(font.glyph(letter, 20.0).is_none_or(|glyph| glyph.size.max_element() <= 122), "{seed}");
        }
        accepted += 1;
    }
    assert!((20..200).contains(&accepted), "{accepted}");
}
