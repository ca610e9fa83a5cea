//! The commands that need no window, through the real binary.

mod support;

use std::process::Stdio;
use support::{Folder, json, printed};

const RING: &str = r#"(bullets: {"b": ()}, run: [Fire(bullet: "b", shape: [Ring(2)])])"#;

#[track_caller]
fn refusal(folder: &Folder, arguments: &str, status: i32) -> String {
    let output = folder.command(arguments).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
    message
}

fn trace(text: &str, flags: &str) -> String {
    printed(&mut Folder::new().write("a.ron", text).command(&format!("trace a.ron {flags}")))
}

#[test]
fn check_reports_every_file() {
    let folder = Folder::new();
    folder.write("good.ron", RING).write("花.ron", "(\n\trun: [Wiat(1)])").write("latin.ron", b"(name: \"\xe9\")");
    folder.write("big.ron", " ".repeat(3 << 20)).write("assets/enemies.ron", r#"{"moth": (look: Mot, size: 9)}"#);
    assert_eq!(printed(&mut folder.command("check good.ron patterns/weapons/wide.ron")), "");
    let expected = "花.ron:2:8: unknown step `Wiat`; did you mean `Wait`?
none.ron:1:1: there is no such file
latin.ron:1:9: the file is not UTF-8; save it again with the encoding set to UTF-8
big.ron:1:1: the file is larger than the limit of 2,097,152 bytes
assets/enemies.ron:1:17: unknown look `Mot`; did you mean `Moth`?
";
    assert_eq!(refusal(&folder, "check 花.ron good.ron none.ron latin.ron big.ron assets/enemies.ron", 1), expected);
}

#[test]
fn new_writes_a_pattern_and_never_overwrites() {
    let folder = Folder::new();
    printed(&mut folder.command("new mine.ron"));
    assert!(printed(&mut folder.command("trace mine.ron --at 60")).lines().count() > 20);
    folder.write("mine.ron", "precious");
    assert_eq!(refusal(&folder, "new mine.ron", 1), "curtainfire: mine.ron already exists, and is left as it is\n");
    assert_eq!(std::fs::read_to_string(folder.path("mine.ron")).unwrap(), "precious");
    assert!(refusal(&folder, "new nowhere/mine.ron", 1).contains("cannot write nowhere/mine.ron"));
}

#[test]
fn every_example_in_the_docs_loads_and_runs() {
    let (root, folder, mut examples) = (std::path::Path::new(env!("CARGO_MANIFEST_DIR")), Folder::new(), 0);
    let pages = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    // The examples of these pages need each other, or pictures and sounds. Each page has a test of its own.
    let is_tested_apart =
        |path: &std::path::Path| ["art.md", "ships.md", "your-game.md"].iter().any(|name| path.ends_with(name));
    for page in pages.filter(|path| path.extension().is_some_and(|end| end == "md") && !is_tested_apart(path)) {
        for block in std::fs::read_to_string(page).unwrap().split("```ron").skip(1) {
            let example = block.split("```").next().unwrap();
            // An example of an asset begins with its path.
            let path =
                example.split_whitespace().nth(1).filter(|word| word.starts_with("assets/")).unwrap_or("example.ron");
            // It names recordings, so `src/sound/recorded_tests.rs` loads it.
            if path == "assets/sounds.ron" {
                continue;
            }
            if path.starts_with("assets/music/") {
                printed(&mut folder.write(path, example).command(&format!("check {path}")));
                continue;
            }
            let target = path.strip_prefix("assets/stages/").and_then(|file| file.strip_suffix(".ron")).unwrap_or(path);
            let report = json(&mut folder.write(path, example).command(&format!("sim {target} --ticks 400")));
            assert!(report["bullets"].as_u64() > Some(0) || report["kills"].as_u64() > Some(0), "{example}");
            examples += 1;
        }
    }
    assert!(examples >= 8);
}

#[test]
fn trace_prints_each_live_bullet() {
    assert_eq!(trace(RING, "--at 50,0,1,200"), "tick,x,y\n1,0,2\n1,0,-2\n50,0,100\n50,0,-100\n");
    assert_eq!(trace(RING, "--at 200 --no-cull"), "tick,x,y\n200,0,400\n200,0,-400\n");
    assert_eq!(trace(&format!("\u{feff}// é\r\n{}\r\n", RING.replace(' ', "\t")), "--at 50"), trace(RING, "--at 50"));
}

#[test]
fn trace_takes_a_target_a_rank_and_a_fixed_draw() {
    let aimed = r#"(bullets: {"b": (speed: "1 + rank * 4 + rand * 8")}, run: [Fire(bullet: "b", aim: true)])"#;
    assert_eq!(trace(aimed, "--at 1 --rank 0.5 --rand 0.25 --target -30,0"), "tick,x,y\n1,-5,0\n");
    assert_eq!(trace(aimed, "--at 100 --difficulty easy --rand 0 --target 0,50"), "tick,x,y\n100,0,100\n");
    assert_ne!(trace(aimed, "--at 1 --seed 1"), trace(aimed, "--at 1 --seed 2"));
}

#[test]
fn a_fault_ends_trace_sim_and_bench_with_1() {
    let folder = Folder::new();
    folder.write("a.ron", "(run: [Wait(5), Every(run: [])])");
    for command in ["trace a.ron --at 9", "sim a.ron --ticks 9", "bench a.ron"] {
        assert!(refusal(&folder, command, 1).starts_with("a.ron:1:17: this loop never waits"));
    }
}

#[test]
fn sim_reports_the_game() {
    let folder = Folder::new();
    let report = json(&mut folder.command("sim stage1 --ticks 900"));
    assert_eq!((&report["ticks"], &report["outcome"]), (&900.into(), &"running".into()));
    for field in ["bullets", "peak_enemies", "kills", "score"] {
        assert!(report[field].as_u64().unwrap() > 0, "{field}");
    }
    assert!(report["hash"].is_string() && report["enemies"].is_u64() && report["hits"].is_u64());
    assert_eq!(json(&mut folder.command("sim stage1 --ticks 900 --layout pooled --simd off --threads 3")), report);
    assert_eq!(json(&mut folder.command("sim stage1 --still"))["outcome"], "lost");
    assert_eq!(json(&mut folder.command("sim bullets --ticks 9 --count 2000"))["bullets"], 2000);
}

#[test]
fn files_in_the_working_directory_override_the_shipped_ones() {
    let folder = Folder::new();
    folder.write("patterns/weapons/wide.ron", "(run: [])").write("patterns/unused.ron", "broken");
    assert_eq!(json(&mut folder.command("sim stage1 --ticks 600 --still"))["kills"], 0);
    folder.write("patterns/stage1/wasp.ron", "");
    assert_eq!(refusal(&folder, "sim stage1", 1), "patterns/stage1/wasp.ron:1:1: the file is empty\n");
    folder.write("assets/stages/broken.ron", "(");
    assert!(refusal(&folder, "sim broken", 1).starts_with("assets/stages/broken.ron:1:1: "));
}

#[test]
fn bench_has_one_object_for_each_count_and_layout() {
    let rows = json(
        &mut Folder::new()
            .command("bench bullets --json --count 2000..6000:4000 --layout soa,boxed --threads 1 --ticks 30"),
    );
    assert_eq!(rows.as_array().unwrap().len(), 4);
    for (index, (count, layout)) in
        [(2000, "soa"), (2000, "boxed"), (6000, "soa"), (6000, "boxed")].into_iter().enumerate()
    {
        let row = &rows[index];
        let (number, time) =
            (|field: &str| row[field].as_f64().unwrap(), |field: &str| row["tick_ms"][field].as_f64().unwrap());
        assert!(row["scene"] == "bullets" && row["layout"] == layout && row["count"] == count && row["threads"] == 1);
        assert_eq!(number("live"), f64::from(count));
        assert!((0.003..0.006).contains(&(number("spawned") / number("live"))) && number("bytes_per_entity") > 36.0);
        assert_eq!(number("allocations") > 1.0, layout == "boxed");
        assert!(
            0.0 < time("p50")
                && time("p50") <= time("p99")
                && time("p99") <= time("max")
                && time("mean") > 0.0
                && time("ci95") >= 0.0
        );
    }
}

#[test]
fn padding_adds_its_bytes_on_every_layout() {
    let rows = json(
        &mut Folder::new()
            .command("bench bullets --json --layout soa,boxed,pooled,inline --pad 0,100 --ticks 2 --warmup 0"),
    );
    for pair in rows.as_array().unwrap().chunks(2) {
        let added = pair[1]["bytes_per_entity"].as_f64().unwrap() - pair[0]["bytes_per_entity"].as_f64().unwrap();
        assert!(pair[1]["pad"] == 128 && (added - 128.0).abs() < 1.0, "{pair:?}");
    }
}

#[test]
fn bench_writes_a_table_csv_and_svg_in_which_a_name_stays_text() {
    let folder = Folder::new();
    let bench = |format| {
        printed(
            &mut folder
                .write("=a,&b.ron", RING)
                .command(&format!("bench =a,&b.ron --layout soa,inline --warmup 0 {format}")),
        )
    };
    assert_eq!(
        bench("").lines().map(|line| line.split_whitespace().nth(1).unwrap()).collect::<Vec<_>>(),
        ["layout", "soa", "inline"]
    );
    assert!(bench("--csv").lines().nth(2).unwrap().starts_with("\"'=a,&b.ron\",inline,"));
    bench("--svg plot.svg");
    let svg = std::fs::read_to_string(folder.path("plot.svg")).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains("=a,&amp;b.ron") && svg.matches("<polyline").count() == 4);
}

#[test]
fn bad_usage_is_2_and_bad_input_is_1() {
    let folder = Folder::new();
    for arguments in [
        "dance",
        "sim",
        "sim bullets --count 0",
        "sim bullets --count 1e12",
        "sim bullets --layout soa,boxed",
        "sim bullets --threads 0",
        "trace a.ron",
        "trace a.ron --at 1 --rand 2",
        "trace a.ron --at 1 --target nan,0",
        "bench bullets --count 9..1:1",
        "bench stage1 --budget 1",
        "play stage1 --screenshot a.png",
    ] {
        assert_ne!(refusal(&folder, arguments, 2), "");
    }
    assert_eq!(refusal(&folder, "sim bulets", 1), "curtainfire: unknown scene `bulets`; did you mean `bullets`?\n");
    assert_eq!(refusal(&folder, "play none.ron", 1), "none.ron:1:1: there is no such file\n");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_one_line_names_the_commands_that_need_none() {
    let message = refusal(&Folder::new(), "", 1);
    assert_eq!(message.lines().count(), 1);
    assert!(message.contains("no display") && message.contains("check, trace, sim and bench"));
}

#[test]
fn a_reader_that_goes_away_is_no_error() {
    let folder = Folder::new();
    folder.write("a.ron", RING.replace("Ring(2)", "Ring(100000)"));
    let mut child =
        folder.command("trace a.ron --at 1,2,3").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn two_bosses_or_upgrades_of_one_name_are_warned_of() {
    let (folder, horde) = (Folder::new(), include_str!("../assets/horde.ron"));
    let second_boss = horde.replace(r#"name: "The Weaver""#, r#"name: "The Watchman""#);
    let second_upgrade = horde.replace(
        r#"(name: "Slow mend","#,
        r#"(name: "Slow mend", about: "x", param: "ship health", add: 1, most: 1), (name: "Slow mend","#,
    );
    for (text, count) in [(horde, 0), (&second_boss, 1), (&second_upgrade, 1)] {
        let output = folder.write("assets/horde.ron", text).command("check assets/horde.ron").output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() && said.matches("an earlier one has this name").count() == count, "{said}");
    }
}
