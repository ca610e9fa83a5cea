//! What has been released keeps working.

mod support;

use std::{fs, path::Path};
use support::{Folder, json, printed};

const EVERY_WORD: &str = include_str!("fixtures/every_word.ron");
const REACTING_WORDS: &str = include_str!("fixtures/reacting_words.ron");
const TRACE: &str = "--at 15,40,90 --rank 0.7 --rand 0.25 --target 30,200";

fn rows(csv: &str) -> Vec<Vec<f64>> {
    let mut rows: Vec<Vec<f64>> =
        csv.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
    rows.sort_by(|a, b| a.partial_cmp(b).unwrap());
    rows
}

#[test]
fn a_pattern_with_every_word_keeps_its_trace_however_it_is_saved() {
    let expected = rows(include_str!("fixtures/every_word.csv"));
    let forms = [
        ("a.ron", EVERY_WORD.to_owned()),
        (
            "été/東方.RON",
            format!("\u{feff}{}", EVERY_WORD.trim_end().replace('\r', "").replace('\n', "\r\n").replace("    ", "\t")),
        ),
        (
            "b.ron",
            EVERY_WORD
                .replace("colour", "color")
                .replace("0.5,", ".5,")
                .replace("speed: 1,", "speed: 1.0,")
                .replace("\"moon\"", "\"月é\""),
        ),
        ("c.ron", EVERY_WORD.replace(")]", "),]").replace(": [", ": /* [ */ [ // )\n").replace(",\n    ],\n)", "])")),
    ];
    for (name, text) in forms {
        let found = rows(&printed(&mut Folder::new().write(name, text).command(&format!("trace {name} {TRACE}"))));
        assert_eq!(found.len(), expected.len(), "{name}");
        assert!(found.concat().iter().zip(expected.concat()).all(|(a, b)| (a - b).abs() < 0.01), "{name}");
    }
}

#[test]
fn a_pattern_that_reacts_keeps_its_trace_in_every_column_and_layout() {
    let (folder, columns) = (Folder::new(), "tick,x,y,heading,speed,look,colour,size,line");
    folder.write("a.ron", REACTING_WORDS);
    for layout in ["soa", "boxed", "pooled", "inline"] {
        let trace = printed(
            &mut folder.command(&format!("trace a.ron {TRACE} --health 0.3 --columns {columns} --layout {layout}")),
        );
        assert!(trace.lines().eq(include_str!("fixtures/reacting_words.csv").lines()), "{layout}: {trace}");
    }
    let reordered = printed(&mut folder.command("trace a.ron --at 1 --columns line,colour"));
    assert_eq!(reordered, "line,colour\n23,#ff7800\n30,Red\n24,Red\n");
    assert_eq!(folder.command("trace a.ron --at 1 --columns sped").output().unwrap().status.code(), Some(2));
}

#[test]
fn those_patterns_have_every_word_of_the_reference() {
    let words =
        |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned).collect::<Vec<_>>();
    let (known, reference) = (
        words(&[EVERY_WORD, REACTING_WORDS].concat()),
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference.md")).unwrap(),
    );
    let first_cells =
        reference.lines().filter(|line| line.starts_with("| `")).map(|line| line.split(" | ").next().unwrap());
    let named: Vec<String> = first_cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .map(|code| words(code).swap_remove(0))
        .collect();
    assert!(named.len() > 70);
    assert_eq!(named.into_iter().filter(|word| !known.contains(word)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn export_writes_the_game_that_is_shipped_and_overwrites_nothing() {
    let folder = Folder::new();
    let hash = |folder: &Folder| json(&mut folder.command("sim stage2 --ticks 900"))["hash"].clone();
    let shipped = hash(&folder);
    folder.write("patterns/starter.ron", "(run: [])");
    assert!(printed(&mut folder.command("export .")).contains("left 1 that"));
    assert_eq!(
        (fs::read_to_string(folder.path("patterns/starter.ron")).unwrap(), hash(&folder)),
        ("(run: [])".to_owned(), shipped)
    );
    assert!(folder.path("assets/shaders/dot.vert").exists() && folder.path("patterns/gallery/whiplash.xml").exists());
    assert!(printed(&mut folder.command("export .")).starts_with("Wrote 0 files"));
    assert_eq!(folder.command("export patterns/starter.ron").output().unwrap().status.code(), Some(1));
}

#[test]
fn sound_is_written_to_a_file_within_its_ceiling() {
    let folder = Folder::new();
    let levels = json(&mut folder.command("sound combat --count 2000 --ticks 90 --out a.wav"));
    let samples: Vec<i16> =
        hound::WavReader::open(folder.path("a.wav")).unwrap().samples().map(Result::unwrap).collect();
    let peak = 20.0 * (f64::from(samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()) / 32_767.0).log10();
    assert_eq!(samples.len(), 90 * 735 * 2);
    assert!(
        (-20.0..-1.0).contains(&peak) && (peak - levels["peak_db"].as_f64().unwrap()).abs() < 0.1,
        "{peak} {levels}"
    );
    assert!(!folder.path("saved").exists());
}

/// If this fails, either a game now plays differently, or the hash covers something else. Change a figure only if
/// that was meant.
#[test]
fn a_few_runs_keep_their_hashes() {
    let runs =
        ["story --ticks 6000", "horde --ticks 3000", "combat --count 800 --ticks 30", "patterns/gallery/dandelion.xml"];
    let hashes = runs.map(|run| json(&mut Folder::new().command(&format!("sim {run}")))["hash"].clone());
    assert_eq!(hashes, ["cf32e6b57d49bdef", "f96cad9f7f4b1e0a", "14e2ae6d1059d911", "4c1e62bdeb443f30"]);
}

/// The figures are those that the first release printed in this folder.
#[test]
fn a_folder_that_the_first_release_exported_plays_as_it_did() {
    let folder = Folder::new();
    let exported = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/1/exported");
    let run = |words: &str| json(folder.command(&format!("sim {words}")).current_dir(&exported));
    let figures = |words| {
        let result = run(words);
        ["ticks", "kills", "grazes", "score"].map(|name| result[name].as_u64().unwrap())
    };
    assert_eq!(figures("story --difficulty easy"), [44_706, 494, 516, 6_895_900]);
    assert_eq!(figures("horde --ticks 6000"), [6000, 646, 22, 1974]);
    assert_eq!(run("stage6 --difficulty easy --ship firefly")["outcome"], "won");
}
