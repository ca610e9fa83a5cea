//! A replay as a file. A finished one is compressed. A journal is not, so that it can grow while the run goes on.

use super::bytes::{CUT_SHORT, Reader, Writer, impossible};
use super::contents::{Replay, Summary};
use super::files::Files;
use super::inputs::{IS_RUN, are_same, read_run, write_run};
use super::limits::{MAX_BYTES, MAX_EDITS_TIMES_FILES, MAX_FILES, MAX_STEPS};
use super::start::Start;
use crate::game::{Input, Outcome};
use crate::problem::grouped;
use crate::trees::CollectTree;
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use std::collections::BTreeSet;
use std::io::{self, Read, Write};

pub const SIGNATURE: &[u8] = b"curtainfire replay\n";
const VERSION: u8 = 1;
const PACKED: u8 = b'z';
const JOURNAL: u8 = b'j';

/// The first bytes of the records that are not input.
const EDIT: u8 = 1;
const CHECKSUM: u8 = 2;
const SUMMARY: u8 = 3;

const OUTCOMES: [Outcome; 3] = [Outcome::Running, Outcome::Won, Outcome::Lost];

fn write_summary(summary: &Summary, out: &mut Writer) {
    out.number(SUMMARY);
    [summary.points, summary.hits, summary.outcome as u64, summary.date.into()]
        .into_iter()
        .for_each(|it| out.number(it));
    out.text(&summary.reached.replace(char::is_control, " ").chars().take(200).collect::<String>());
    let marks = [summary.is_edited, summary.is_slowed, summary.is_practised, summary.is_automatic];
    marks.into_iter().for_each(|mark| out.number(mark));
}

fn read_summary(input: &mut Reader) -> Result<Summary, String> {
    Ok(Summary {
        points: input.number()?,
        hits: input.number()?,
        outcome: input.one_of(&OUTCOMES, "outcome")?,
        date: input.up_to(u32::MAX, "date")?,
        reached: input.name()?,
        is_edited: input.flag()?,
        is_slowed: input.flag()?,
        is_practised: input.flag()?,
        is_automatic: input.flag()?,
    })
}

/// All that follows the checksum at the step `written`, or with `None` everything, up to the last checksum.
fn write_records(replay: &Replay, written: Option<u32>, out: &mut Writer) {
    if written.is_none() {
        replay.start.write(out);
        replay.files.write(out);
    }
    let mut step = written.unwrap_or(0);
    let mut edits = replay.edits.iter().filter(move |&&(at, _)| at >= step).peekable();
    for &(end, checksum) in replay.checksums.iter().filter(|&&(at, _)| Some(at) > written) {
        // An edit always comes straight after a checksum.
        while let Some((_, files)) = edits.next_if(|&&(at, _)| at < end) {
            out.number(EDIT);
            files.write(out);
        }
        for run in replay.inputs[step as usize..end as usize].chunk_by(are_same) {
            let before = step.checked_sub(1).map_or(Input::default(), |last| replay.inputs[last as usize]);
            write_run(&run[0], &before, run.len(), out);
            step += run.len() as u32;
        }
        out.number(CHECKSUM);
        out.bits(checksum);
    }
    write_summary(&replay.summary, out);
}

/// What to add to a journal that holds the steps `written`. With `None`, a whole journal.
pub fn journal_since(replay: &Replay, written: Option<u32>) -> Vec<u8> {
    let mut out = Writer(if written.is_none() { [SIGNATURE, &[VERSION, JOURNAL]].concat() } else { Vec::new() });
    write_records(replay, written, &mut out);
    out.0
}

pub fn pack(replay: &Replay) -> Vec<u8> {
    let mut body = Writer::default();
    write_records(replay, None, &mut body);
    let mut packed = GzEncoder::new([SIGNATURE, &[VERSION, PACKED]].concat(), Compression::default());
    packed.write_all(&body.0).and_then(|()| packed.finish()).expect("memory takes whatever is written to it")
}

fn past_limit(limit: usize, what: &str) -> String {
    format!("it passes the limit of {} {what}", grouped(limit))
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>, String> {
    let (mut body, mut decoder) = (Vec::new(), GzDecoder::new(packed));
    match decoder.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut body) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(CUT_SHORT.to_owned()),
        Err(_) => Err("it is damaged: its contents do not unpack".to_owned()),
        Ok(length) if length > MAX_BYTES => Err(past_limit(MAX_BYTES, "bytes once unpacked")),
        Ok(_) if !decoder.into_inner().is_empty() => Err("it is damaged: something follows its end".to_owned()),
        Ok(_) => Ok(body),
    }
}

/// Gives whether it was a summary.
fn read_record(replay: &mut Replay, input: &mut Reader) -> Result<bool, String> {
    let (first, step) = (input.byte()?, replay.steps());
    let follows_checksum = replay.checksums.last().is_some_and(|&(at, _)| at == step);
    match first {
        IS_RUN.. => {
            let (now, length) = read_run(first, &replay.inputs.last().copied().unwrap_or_default(), input)?;
            if step + length > MAX_STEPS {
                return Err(past_limit(MAX_STEPS as usize, "ticks"));
            }
            replay.inputs.resize((step + length) as usize, now);
        }
        EDIT if replay.edits.len() >= MAX_EDITS_TIMES_FILES / replay.files.sources.len().max(1) => {
            return Err(past_limit(MAX_EDITS_TIMES_FILES, "for its edits times its files"));
        }
        EDIT if follows_checksum => replay.edits.push((step, Files::read(input)?)),
        CHECKSUM if !follows_checksum => replay.checksums.push((step, input.bits()?)),
        SUMMARY if follows_checksum => replay.summary = read_summary(input)?,
        _ => return Err(impossible("record")),
    }
    Ok(first == SUMMARY)
}

/// A journal may stop anywhere, as its game was killed. What follows its last summary is dropped.
fn read_body(body: &[u8], is_journal: bool) -> Result<Replay, String> {
    let input = &mut Reader(body);
    let (start, files) = (Start::read(input)?, Files::read(input)?);
    let (inputs, edits, checksums, summary) = Default::default();
    let (mut replay, mut whole_steps) = (Replay { start, files, inputs, edits, checksums, summary }, None);
    while !input.0.is_empty() {
        match read_record(&mut replay, input) {
            Ok(is_summary) => whole_steps = if is_summary { Some(replay.steps()) } else { whole_steps },
            Err(cause) if is_journal && cause == CUT_SHORT => break,
            Err(cause) => return Err(cause),
        }
    }
    replay.truncate(whole_steps.filter(|&steps| is_journal || steps == replay.steps()).ok_or(CUT_SHORT)?);
    let all_files = replay.edits.iter().map(|(_, files)| files).chain([&replay.files]);
    let count = all_files.flat_map(|files| files.sources.keys()).collect_tree::<BTreeSet<_>>().len();
    if count > MAX_FILES {
        return Err(past_limit(MAX_FILES, "files"));
    } else if count * replay.edits.len() > MAX_EDITS_TIMES_FILES {
        return Err(past_limit(MAX_EDITS_TIMES_FILES, "for its edits times its files"));
    }
    Ok(replay)
}

pub fn unpack(bytes: &[u8]) -> Result<Replay, String> {
    match bytes.strip_prefix(SIGNATURE) {
        _ if bytes.is_empty() => Err("the file is empty".to_owned()),
        None if SIGNATURE.starts_with(bytes) => Err(CUT_SHORT.to_owned()),
        None => Err("it is not a replay of curtainfire".to_owned()),
        Some(_) if bytes.len() > MAX_BYTES => Err(past_limit(MAX_BYTES, "bytes")),
        Some([version, ..]) if *version > VERSION => {
            Err(format!("it is of format version {version}, from a newer curtainfire; this one reads {VERSION}"))
        }
        Some([VERSION, PACKED, packed @ ..]) => read_body(&inflate(packed)?, false),
        Some([VERSION, JOURNAL, body @ ..]) => read_body(body, true),
        Some([] | [_]) => Err(CUT_SHORT.to_owned()),
        Some(_) => Err(impossible("header")),
    }
}
