//! The command line's commands and flags. On the page, `web/src/query.js` makes the same words from the address.

use super::flag_values::*;
use crate::engine::{Broadphase, EngineOptions, LayoutKind, Limits, Setup};
use crate::game::{Difficulty, PilotPlan, PilotStyle};
use crate::platform;
use crate::saves::QualityChoice;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use glam::Vec2;
use std::path::PathBuf;

const MAX_THREADS: i64 = 256;
/// More than six months of play.
const MAX_TICKS: i64 = 1_000_000_000;

const EXAMPLES: &str = "\
Scenes: story, stage1 to stage6, one attack as in stage2:4, horde, million,
and the stress scenes bullets, steered, enemies, combat, circles, spinners, sleepers and mines.

Examples:
  curtainfire                                      open the game
  curtainfire new my.ron                           write a pattern to start from
  curtainfire play my.ron                          open it in the studio, which follows every save
  curtainfire play my.ron --frames 240 --field --gif my.gif
  curtainfire play stage2:4 --difficulty hard      practise one attack
  curtainfire play stage2 --studio                 seek through a stage, and drag its paths
  curtainfire new --game mine                      write a small game to start from
  curtainfire --game mine                          play it, and edit it while it runs
  curtainfire pack mine --out mine.zip             make it one file, for a friend
  curtainfire export all                           write out the shipped files; then play in all/
  curtainfire check my.ron                         report its errors and warnings
  curtainfire trace my.ron --at 30,60              print where its bullets are
  curtainfire sim stage1 --seed 7                  let the autopilot play, with no window
  curtainfire play stage1 --record my.replay       keep a run; play, sim and check take the file
  curtainfire dodge my.ron --record way.replay     find a way through it
  curtainfire bench bullets --count 1000000 --layout soa,boxed";

/// A bullet-hell game, a studio for its patterns, and a laboratory for what data layout does to speed
#[derive(Parser)]
#[command(name = "curtainfire", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub shared: SharedArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Go straight to a scene or a replay, or open a pattern file in the studio and watch it
    Play(PlayArgs),
    /// Write a commented pattern to start from, or with --game DIR a small game. Nothing is overwritten
    New {
        /// The pattern
        file: Option<PathBuf>,
    },
    /// Check a game's folder, and write it as one zip
    Pack {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Where to write it
        #[arg(long, value_name = "FILE.zip")]
        out: PathBuf,
    },
    /// Write the shipped patterns and assets out for editing. Nothing is overwritten
    Export {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Report the errors and warnings in pattern and asset files, in folders of them, or in a packed game. A replay is played through
    Check {
        #[arg(value_name = "FILE")]
        files: Vec<String>,
        /// Print them as JSON, each with its file, range, severity and cause
        #[arg(long)]
        json: bool,
    },
    /// Print every word that the files may use as JSON, with its meaning, unit and default
    Words,
    /// Print as CSV where a pattern's bullets are
    Trace(TraceArgs),
    /// Let the autopilot or a replay play with no window, and print the result as JSON
    Sim(SimArgs),
    /// Search for a way through a pattern or an attack, with no shot and no bomb, and print the result as JSON
    Dodge(DodgeArgs),
    /// Time a scene's ticks
    Bench(BenchArgs),
    /// Write what a game on autopilot sounds like to a WAV file, and print its levels as JSON
    Sound(SoundArgs),
}

#[derive(Default, Args)]
pub struct PlayArgs {
    /// A scene, a pattern file or a replay
    #[arg(required = true)]
    pub target: Option<String>,
    /// Write a replay of the run, as it is left
    #[arg(long, value_name = "FILE.replay")]
    pub record: Option<PathBuf>,
    /// Run one tick a frame for N frames, report their times and exit
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_TICKS))]
    pub frames: Option<u32>,
    /// Save the last frame
    #[arg(long, value_name = "FILE.png", requires = "frames")]
    pub screenshot: Option<PathBuf>,
    /// Save the frames as a looping animation, at 30 a second
    #[arg(long, value_name = "FILE.gif", requires = "frames")]
    pub gif: Option<PathBuf>,
    /// Save the field alone, and not the whole window
    #[arg(long, requires = "frames")]
    pub field: bool,
    /// Draw the frames in the colour-blind palette
    #[arg(long, requires = "frames")]
    pub colour_blind: bool,
    /// Draw the frames with Flashes and Shake off
    #[arg(long, requires = "frames")]
    pub calm: bool,
    /// Let the autopilot play
    #[arg(long)]
    pub autopilot: bool,
    /// Start with the profiler (F1) open
    #[arg(long)]
    pub overlay: bool,
    /// How finely to draw. With --frames, auto stays at high [default: the one chosen in Options, or auto]
    #[arg(long, value_parser = quality())]
    pub quality: Option<QualityChoice>,
    /// Open a stage or a boss's attack in the studio
    #[arg(long)]
    pub studio: bool,
    /// Open the studio or a replay at this tick
    #[arg(long, value_name = "TICK", value_parser = value_parser!(u32).range(..=MAX_TICKS))]
    pub at: Option<u32>,
    /// Open the studio or a replay paused
    #[arg(long)]
    pub paused: bool,
    /// Open the studio with the boss's health at H, from 0 to 1
    #[arg(long, value_name = "H", value_parser = fraction)]
    pub health: Option<f64>,
    /// Open the studio with only its field showing
    #[arg(long)]
    pub bare: bool,
    /// The size of the window [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    pub window: Option<(u16, u16)>,
}

#[derive(Args)]
pub struct SimArgs {
    /// A scene, a pattern file or a replay
    pub target: String,
    /// Stand still and fire, instead of dodging
    #[arg(long)]
    pub still: bool,
    /// Write a replay of the run
    #[arg(long, value_name = "FILE.replay")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct DodgeArgs {
    /// A pattern file, or one attack as in stage2:4
    pub target: String,
    /// See the field as it was T ticks ago, know nothing of what will be fired, and give a rating; 15 is usual
    #[arg(long, value_name = "T", value_parser = value_parser!(u32).range(..=600))]
    pub reaction: Option<u32>,
    /// Hold the boss's health at H, from 0 to 1, to reach a later phase
    #[arg(long, value_name = "H", value_parser = fraction)]
    pub health: Option<f64>,
    /// Write a replay of the route
    #[arg(long, value_name = "FILE.replay")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct SoundArgs {
    /// A scene, a pattern file, `title`, or a song such as assets/music/stage1.ron
    pub target: String,
    /// Where to write the sound
    #[arg(long, value_name = "FILE.wav")]
    pub out: PathBuf,
    /// Leave the music out
    #[arg(long)]
    pub no_music: bool,
    /// Leave the effects out
    #[arg(long)]
    pub no_effects: bool,
}

#[derive(Args)]
pub struct TraceArgs {
    pub file: String,
    /// The ticks after which to print
    #[arg(long, value_name = "TICKS", value_delimiter = ',', required_unless_present = "ticks")]
    #[arg(value_parser = value_parser!(u32).range(..=MAX_TICKS))]
    pub at: Vec<u32>,
    /// Where the emitter is; a boss is usually at 0,-120
    #[arg(long, value_name = "X,Y", default_value = "0,0", allow_hyphen_values = true, value_parser = point)]
    pub origin: Vec2,
    /// What aimed bullets aim at
    #[arg(long, value_name = "X,Y", default_value = "0,200", allow_hyphen_values = true, value_parser = point)]
    pub target: Vec2,
    /// Keep the bullets that leave the field
    #[arg(long)]
    pub no_cull: bool,
    /// The difficulty, from 0 (easy) to 1 (lunatic)
    #[arg(long, value_name = "R", value_parser = fraction)]
    pub rank: Option<f64>,
    /// Make every random draw give R, from 0 to 1
    #[arg(long, value_name = "R", value_parser = fraction)]
    pub rand: Option<f64>,
    /// What `health` is, from 0 to 1
    #[arg(long, value_name = "H", default_value = "1", value_parser = fraction)]
    pub health: f64,
    /// What to print of each bullet
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "tick,x,y")]
    pub columns: Vec<TraceColumn>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TraceColumn {
    Tick,
    X,
    Y,
    Heading,
    Speed,
    Look,
    #[value(alias = "color")]
    Colour,
    Size,
    Line,
}

#[derive(Args)]
pub struct BenchArgs {
    /// A scene, a pattern file, or a comma-separated list of stress scenes
    pub scene: String,
    /// Print JSON instead of a table
    #[arg(long, group = "format")]
    pub json: bool,
    /// Print CSV instead of a table
    #[arg(long, group = "format")]
    pub csv: bool,
    /// Also write a plot of time and memory against count
    #[arg(long, value_name = "FILE.svg")]
    pub svg: Option<PathBuf>,
    /// How many worlds to build and time, each from its own seed
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(2..=1000))]
    pub repeats: u32,
    /// Ticks to run before timing, in which churn ages the heap [default: a bullet's usual life in the scene]
    #[arg(long, value_name = "TICKS", value_parser = value_parser!(u32).range(..=MAX_TICKS))]
    pub warmup: Option<u32>,
    /// Find the largest count whose mean tick fits this many milliseconds
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    pub budget: Option<f64>,
    /// Also time the streaming floor: velocities added to positions, and nothing else
    #[arg(long)]
    pub floor: bool,
    /// Drop a bomb on the first timed tick of each repeat. A stress scene replaces nothing while it lasts
    #[arg(long)]
    pub bomb: bool,
    /// Open a window, and time handing the scene to GL against macroquad's draw_texture
    #[arg(long, conflicts_with_all = ["format", "svg", "budget", "floor"])]
    pub drawing: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Shared options (bench takes comma-separated lists for the first six)")]
pub struct SharedArgs {
    /// How entities are stored
    #[arg(long, global = true, value_delimiter = ',', default_value = "soa", value_parser = layout())]
    pub layout: Vec<LayoutKind>,
    /// How many entities a stress scene holds; for bench, also FROM..TO:STEP [default: 10000; 1 for spinners]
    #[arg(long, global = true, value_name = "N", value_delimiter = ',', value_parser = counts)]
    count: Vec<Counts>,
    /// The most threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Vec<u16>,
    /// Whether kernels use vector instructions
    #[arg(long, global = true, value_delimiter = ',', default_value = "on", action = clap::ArgAction::Append)]
    #[arg(value_parser = on_or_off())]
    simd: Vec<bool>,
    /// How collisions between many and many are found
    #[arg(long, global = true, value_delimiter = ',', default_value = "grid", value_parser = broadphase())]
    broadphase: Vec<Broadphase>,
    /// Cold bytes to add to each entity, rounded up to a power of two from 16
    #[arg(long, global = true, value_name = "BYTES", value_delimiter = ',', default_value = "0", value_parser = pad)]
    pad: Vec<usize>,
    /// For combat: keep every enemy near the ship
    #[arg(long, global = true)]
    pub clump: bool,
    /// Use this game, a folder or a zip, in place of the shipped one
    #[arg(long, global = true, value_name = "DIR|F.zip")]
    pub game: Option<PathBuf>,
    /// Play with no sound
    #[arg(long, global = true)]
    pub mute: bool,
    /// Decides every random number [default: 1; a new one for each horde that is started from the menu]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// How many ticks sim plays, dodge must survive, bench times in each repeat, or play skips at the start
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(..=MAX_TICKS))]
    pub ticks: Option<u32>,
    /// [default: normal; the menu remembers its own]
    #[arg(long, global = true, value_parser = difficulty())]
    pub difficulty: Option<Difficulty>,
    /// The ship to fly, by the name of its file in assets/ships [default: the game's first]
    #[arg(long, global = true, value_name = "NAME")]
    pub ship: Option<String>,
    /// How the autopilot plays
    #[arg(long, global = true, default_value = "timid", value_parser = style())]
    pub style: PilotStyle,
    /// For the horde: the weapons and upgrades that the autopilot takes before others
    #[arg(long, global = true, value_name = "NAME", value_delimiter = ',')]
    pub prefer: Vec<String>,
    /// For the horde: the autopilot goes on into the endless mode after its win
    #[arg(long, global = true)]
    pub endless: bool,
}

impl SharedArgs {
    pub fn setup(&self, limits: Limits) -> Setup {
        Setup { limits, ..Setup::new(self.seed.unwrap_or(1), self.difficulty.unwrap_or_default().rank()) }
    }

    pub fn pilot(&self) -> PilotPlan {
        PilotPlan { style: self.style, preferred: self.prefer.clone(), is_endless: self.endless }
    }

    pub fn counts(&self) -> Vec<u32> {
        self.count.iter().flat_map(|counts| counts.0.iter().copied()).collect()
    }

    /// Every combination of the lists. Objects use no vectors or threads, so they take only the first of each.
    pub fn engines(&self) -> Vec<EngineOptions> {
        let mut threads: Vec<usize> = self.threads.iter().map(|&threads| threads.into()).collect();
        // The page has one thread, however many are asked for.
        if threads.is_empty() || platform::IS_PAGE {
            threads = vec![platform::cores()];
        }
        let kernels = self.simd.iter().flat_map(|&simd| threads.iter().map(move |&threads| (simd, threads)));
        let mut engines = Vec::new();
        for &layout in &self.layout {
            for (simd, threads) in kernels.clone().take(if layout == LayoutKind::Soa { usize::MAX } else { 1 }) {
                for &broadphase in &self.broadphase {
                    let padded = |&pad| EngineOptions { layout, simd, threads, broadphase, pad };
                    engines.extend(self.pad.iter().map(padded));
                }
            }
        }
        engines
    }

    /// The first flag that was given more than one value. Only `bench` accepts that.
    pub fn flag_with_list(&self) -> Option<&'static str> {
        let lengths = [
            ("--layout", self.layout.len()),
            ("--count", self.counts().len()),
            ("--threads", self.threads.len()),
            ("--simd", self.simd.len()),
            ("--broadphase", self.broadphase.len()),
            ("--pad", self.pad.len()),
        ];
        lengths.into_iter().find(|&(_, length)| length > 1).map(|(flag, _)| flag)
    }
}
