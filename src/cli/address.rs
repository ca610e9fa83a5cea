//! Reads the command line that the page makes of its address. clap would be a tenth of the page's download.

use super::arguments::{self, Arguments, Bench, Command, Play, Shared};
use crate::{
    problem::{grouped, quoted, unknown},
    sim::{
        arena::Difficulty,
        layout::{Broadphase, LayoutKind},
    },
};
use std::ops::RangeInclusive;

fn one_of<T: Copy>(text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    let names: Vec<&str> = all.iter().map(|&value| name(value)).collect();
    all.iter().copied().find(|&value| name(value) == text).ok_or_else(|| unknown("value", text, &names))
}

fn whole(text: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    let expected = || format!("expected a whole number from {} to {}", range.start(), grouped(range.end()));
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(expected)
}

fn list<T>(text: &str, item: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    text.split(',').map(item).collect()
}

fn set(flag: &str, text: &str, Arguments { command, shared }: &mut Arguments) -> Result<(), String> {
    let ticks = || whole(text, 0..=arguments::MOST_TICKS as u64).map(|ticks| Some(ticks as u32));
    match (flag, command) {
        ("--layout", _) => shared.layout = list(text, |text| one_of(text, &LayoutKind::ALL, LayoutKind::name))?,
        ("--count", _) => shared.count = list(text, arguments::counts)?,
        ("--threads", _) => {
            shared.threads = list(text, |text| Ok(whole(text, 1..=arguments::MOST_THREADS as u64)? as u16))?
        }
        ("--simd", _) => {
            shared.simd = list(text, |text| one_of(text, &[true, false], |is_on| if is_on { "on" } else { "off" }))?
        }
        ("--broadphase", _) => {
            shared.broadphase =
                list(text, |text| one_of(text, &[Broadphase::Grid, Broadphase::Brute], Broadphase::name))?
        }
        ("--difficulty", _) => shared.difficulty = one_of(text, &Difficulty::ALL, Difficulty::name)?,
        ("--seed", _) => shared.seed = whole(text, 0..=u64::MAX)?,
        ("--ticks", _) => shared.ticks = ticks()?,
        ("--clump", _) => shared.clump = true,
        ("--mute", _) => shared.mute = true,
        ("--still", Some(Command::Sim { still, .. })) => *still = true,
        ("--autopilot", Some(Command::Play(play))) => play.autopilot = true,
        ("--overlay", Some(Command::Play(play))) => play.overlay = true,
        ("--json", Some(Command::Bench(bench))) => bench.json = true,
        ("--floor", Some(Command::Bench(bench))) => bench.floor = true,
        ("--bomb", Some(Command::Bench(bench))) => bench.bomb = true,
        ("--repeats", Some(Command::Bench(bench))) => bench.repeats = whole(text, 2..=1000)? as u32,
        ("--warmup", Some(Command::Bench(bench))) => bench.warmup = ticks()?,
        ("--budget", Some(Command::Bench(bench))) => bench.budget = Some(arguments::milliseconds(text)?),
        _ => return Err("the page has no such option".to_owned()),
    }
    Ok(())
}

/// `words` are `[COMMAND] --flag=value… [-- TARGET]`, as `web/src/query.js` writes them.
pub fn parse(words: &[String]) -> Result<Arguments, String> {
    let (command, flags) = match words {
        [name, flags @ .., dashes, target] if dashes == "--" => {
            let command = match (name.as_str(), target.clone()) {
                ("sim", target) => Command::Sim { target, still: false },
                ("bench", scene) => Command::Bench(Bench { scene, repeats: 4, ..Bench::default() }),
                (_, target) => Command::Play(Play { target: Some(target), ..Play::default() }),
            };
            (Some(command), flags)
        }
        flags => (None, flags),
    };
    let (layout, broadphase) = (vec![LayoutKind::Soa], vec![Broadphase::Grid]);
    let mut arguments = Arguments {
        command,
        shared: Shared { layout, broadphase, simd: vec![true], pad: vec![0], seed: 1, ..Shared::default() },
    };
    for word in flags {
        let (flag, text) = word.split_once('=').unwrap_or((word, ""));
        set(flag, text, &mut arguments)
            .map_err(|cause| format!("error: invalid value {} for {flag}: {cause}", quoted(text)))?;
    }
    Ok(arguments)
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Parser;

    #[test]
    fn it_takes_and_refuses_what_the_command_line_does() {
        let sound = [
            "",
            "--seed=7 --difficulty=hard --mute",
            "play --layout=boxed --autopilot --overlay --ticks=9 -- stage2:3",
            "sim --still --clump --simd=off --threads=3 --broadphase=brute -- --",
            "bench --json -- bullets",
            "bench --count=1e3,5..9:2 --layout=soa,inline --repeats=2 --warmup=0 --budget=1.5 --floor --bomb -- bullets",
        ];
        let unsound = [
            "--seed=-1",
            "--layout=",
            "--count=0",
            "--threads=999",
            "--ticks=2e9",
            "bench --repeats=1 -- a",
            "play --still -- a",
        ];
        for line in sound.into_iter().chain(unsound) {
            let words: Vec<String> = line.split_whitespace().map(str::to_owned).collect();
            let expected = Arguments::try_parse_from(["curtainfire".to_owned()].iter().chain(&words)).ok();
            assert_eq!((parse(&words).ok(), expected.is_some()), (expected.clone(), sound.contains(&line)), "{line}");
        }
    }
}
