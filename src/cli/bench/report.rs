//! `bench`'s results as JSON, CSV or a table.

use crate::engine::{System, instruction_set};
use crate::measure::statistics::{mean, percentile};
use crate::measure::{Benchmark, Measurement};
use crate::problem::grouped;
use crate::trees::CollectTree;
use nanoserde::SerJson;
use std::collections::BTreeMap;

#[derive(SerJson)]
pub struct Row {
    pub scene: String,
    pub layout: String,
    pub count: u32,
    pub threads: usize,
    pub simd: bool,
    pub broadphase: String,
    pub pad: usize,
    pub ticks: usize,
    pub live: f64,
    pub spawned: f64,
    pub bytes_per_entity: f64,
    pub allocations: f64,
    pub tick_ms: TickTimes,
    pub system_ms: BTreeMap<String, f64>,
    pub slower_than_120: usize,
    pub slower_than_60: usize,
    pub floor_ms: Option<f64>,
    pub budget_ms: Option<f64>,
    pub vectors: String,
    pub huge_page_share: Option<f64>,
}

#[derive(SerJson)]
pub struct TickTimes {
    pub mean: f64,
    pub ci95: f64,
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

/// To six decimals, which for milliseconds is a nanosecond.
fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

impl Row {
    pub fn new(scene: &str, count: u32, measurement: &Measurement, benchmark: &Benchmark) -> Row {
        let (times, engine) = (measurement.times(), measurement.engine);
        let per_tick = |total: f64| rounded(total / times.len() as f64);
        let slower_than = |rate: f64| times.iter().filter(|&&time| time > 1e3 / rate).count();
        let bytes_per_entity = if measurement.live > 0.0 { measurement.heap_bytes / measurement.live } else { 0.0 };
        let [p50, p99, max] = [0.5, 0.99, 1.0].map(|fraction| rounded(percentile(&times, fraction)));
        Row {
            scene: scene.to_owned(),
            layout: engine.layout.name().to_owned(),
            count,
            threads: engine.threads,
            simd: engine.simd,
            broadphase: engine.broadphase.name().to_owned(),
            pad: engine.pad,
            ticks: times.len(),
            live: per_tick(measurement.live),
            spawned: per_tick(measurement.spawned),
            bytes_per_entity: rounded(bytes_per_entity),
            allocations: per_tick(measurement.allocations),
            tick_ms: TickTimes { mean: rounded(mean(&times)), ci95: rounded(measurement.ci95_ms()), p50, p99, max },
            system_ms: System::NAMES.map(str::to_owned).into_iter().zip(measurement.laps.map(per_tick)).collect_tree(),
            slower_than_120: slower_than(120.0),
            slower_than_60: slower_than(60.0),
            floor_ms: benchmark.floor_ms().map(rounded),
            budget_ms: None,
            vectors: if engine.uses_vectors() { instruction_set() } else { "scalar" }.to_owned(),
            huge_page_share: benchmark.huge_page_share.map(rounded),
        }
    }

    /// The row's layout, and each setting in which it differs from other `rows` of that layout.
    pub fn label(&self, rows: &[Row]) -> String {
        let varies = |part: fn(&Row) -> String| {
            rows.iter().any(|row| row.layout == self.layout && part(row) != part(self)).then(|| part(self))
        };
        let parts = [
            Some(self.layout.clone()),
            varies(|row| if row.simd { "vectors" } else { "scalar" }.to_owned()),
            varies(|row| format!("{} thread{}", row.threads, if row.threads == 1 { "" } else { "s" })),
            varies(|row| row.broadphase.clone()),
            varies(|row| format!("pad {}", row.pad)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

pub fn json(rows: &[Row]) -> String {
    format!("[{}]", rows.iter().map(Row::serialize_json).collect::<Vec<_>>().join(",\n "))
}

/// Escapes a pattern's path for CSV, and stops a spreadsheet from reading it as a formula.
fn csv_text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

type Column = (&'static str, fn(&Row) -> String);

pub fn csv(rows: &[Row]) -> String {
    let columns: [Column; 21] = [
        ("scene", |row| csv_text(&row.scene)),
        ("layout", |row| row.layout.clone()),
        ("count", |row| row.count.to_string()),
        ("threads", |row| row.threads.to_string()),
        ("simd", |row| row.simd.to_string()),
        ("broadphase", |row| row.broadphase.clone()),
        ("pad", |row| row.pad.to_string()),
        ("ticks", |row| row.ticks.to_string()),
        ("live", |row| row.live.to_string()),
        ("spawned", |row| row.spawned.to_string()),
        ("bytes_per_entity", |row| row.bytes_per_entity.to_string()),
        ("allocations", |row| row.allocations.to_string()),
        ("mean_ms", |row| row.tick_ms.mean.to_string()),
        ("ci95_ms", |row| row.tick_ms.ci95.to_string()),
        ("p50_ms", |row| row.tick_ms.p50.to_string()),
        ("p99_ms", |row| row.tick_ms.p99.to_string()),
        ("max_ms", |row| row.tick_ms.max.to_string()),
        ("slower_than_120", |row| row.slower_than_120.to_string()),
        ("slower_than_60", |row| row.slower_than_60.to_string()),
        ("floor_ms", |row| row.floor_ms.map(|time| time.to_string()).unwrap_or_default()),
        ("budget_ms", |row| row.budget_ms.map(|time| time.to_string()).unwrap_or_default()),
    ];
    let lines = rows.iter().map(|row| columns.map(|(_, cell)| cell(row)).join(","));
    [columns.map(|(name, _)| name).join(",")].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}

pub fn table(rows: &[Row]) -> String {
    let mut columns: Vec<Column> = vec![
        ("count", |row| grouped(row.count)),
        ("live", |row| grouped(row.live.round())),
        ("spawned", |row| format!("{:.1}", row.spawned)),
        ("bytes each", |row| format!("{:.1}", row.bytes_per_entity)),
        ("mean ms", |row| format!("{:.4}", row.tick_ms.mean)),
        ("± 95%", |row| format!("{:.4}", row.tick_ms.ci95)),
        ("p50", |row| format!("{:.4}", row.tick_ms.p50)),
        ("p99", |row| format!("{:.4}", row.tick_ms.p99)),
        ("max", |row| format!("{:.4}", row.tick_ms.max)),
    ];
    if rows.iter().any(|row| row.slower_than_120 > 0) {
        columns.push(("ticks", |row| grouped(row.ticks)));
        columns.push(("over 8.3", |row| grouped(row.slower_than_120)));
        columns.push(("over 16.7", |row| grouped(row.slower_than_60)));
    }
    if rows.iter().any(|row| row.floor_ms.is_some()) {
        columns.push(("floor", |row| format!("{:.4}", row.floor_ms.unwrap_or_default())));
        columns.push(("p50/floor", |row| format!("{:.2}", row.tick_ms.p50 / row.floor_ms.unwrap_or_default())));
    }
    if rows.iter().any(|row| row.huge_page_share.is_some()) {
        columns.push(("huge pages", |row| format!("{:.0}%", row.huge_page_share.unwrap_or_default() * 100.0)));
    }
    let header =
        ["scene", "layout"].into_iter().chain(columns.iter().map(|&(name, _)| name)).map(str::to_owned).collect();
    let line = |row: &Row| {
        [row.scene.clone(), row.label(rows)].into_iter().chain(columns.iter().map(|(_, cell)| cell(row))).collect()
    };
    let lines: Vec<Vec<String>> = [header].into_iter().chain(rows.iter().map(line)).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let aligned = |(column, cell): (usize, &String)| match (column, width(column)) {
        (0 | 1, width) => format!("{cell:<width$}"),
        (_, width) => format!("{cell:>width$}"),
    };
    let text = |line: &Vec<String>| line.iter().enumerate().map(aligned).collect::<Vec<_>>().join("  ");
    lines.iter().map(text).collect::<Vec<_>>().join("\n")
}
