//! Replays on the command line: as a TARGET, and as what `--record` writes.

use super::game::{chosen_game, open_assets};
use super::{Failure, arguments::SharedArgs, output};
use crate::assets::Assets;
use crate::engine::Limits;
use crate::game::scenes::Target;
use crate::platform;
use crate::problem::grouped;
use crate::replay::{self, MAX_BYTES, MAX_STRESS_COUNT, Replay, SIGNATURE};
use std::path::Path;

/// By its name, or by how it starts.
pub fn is_replay(name: &str) -> bool {
    let path = Path::new(name);
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("replay"))
        || path.is_file() && platform::read_bytes(path, SIGNATURE.len()).is_ok_and(|start| start.starts_with(SIGNATURE))
}

pub fn failure_of(name: &str, cause: String) -> Failure {
    let names_it = cause.starts_with(&format!("{name}:"));
    Failure::Input(if names_it { cause } else { format!("curtainfire: {name}: {cause}") })
}

pub fn read_replay(name: &str, shared: &SharedArgs, record: Option<&Path>) -> Result<Replay, Failure> {
    if record.is_some() {
        return Err(Failure::Usage(format!("error: {name} is a replay already, so --record has nothing to record")));
    }
    let own =
        [("seed", shared.seed.is_some()), ("difficulty", shared.difficulty.is_some()), ("ship", shared.ship.is_some())];
    for (flag, _) in own.into_iter().filter(|&(_, is_given)| is_given) {
        platform::say(format_args!("curtainfire: warning: --{flag} is ignored, as a replay has its own"));
    }
    let bytes = platform::read_bytes(name.as_ref(), MAX_BYTES).map_err(|problem| problem.cause);
    bytes.and_then(|bytes| replay::unpack(&bytes)).map_err(|cause| failure_of(name, cause))
}

/// The pictures, shaders and sounds to show a replay with. A broken game in the working directory does not stop it.
pub fn assets_for_replay(shared: &SharedArgs) -> Result<Assets, Failure> {
    if chosen_game(shared).is_some() {
        open_assets(shared)
    } else {
        Ok(open_assets(shared).unwrap_or_else(|_| Assets::shipped()))
    }
}

/// Call before a run that may be recorded. One that is has the limits of a replay, so that it is sure to play back.
pub fn limits_to_record(record: Option<&Path>, target: &Target, usual: Limits) -> Result<Limits, Failure> {
    output::REPLAY.check(record)?;
    match (record, target) {
        (None, _) => Ok(usual),
        (_, Target::Stress(_, settings)) if settings.count > MAX_STRESS_COUNT => {
            Err(Failure::Usage(format!("error: --record takes a --count of at most {}", grouped(MAX_STRESS_COUNT))))
        }
        _ => Ok(replay::playback_limits(usual)),
    }
}

/// For a run that the autopilot or the solver flew.
pub fn save_automatic(path: &Path, mut replay: Replay, assets: &Assets) -> Result<(), Failure> {
    let target = &replay.start.target;
    (replay.summary.is_automatic, replay.summary.is_edited) = (true, target.is_a_game() && assets.is_edited(target));
    replay::save(path, &replay).map_err(Failure::Input)
}
