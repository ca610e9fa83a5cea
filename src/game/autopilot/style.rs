//! The kinds of player that the autopilot can stand for.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PilotStyle {
    /// It keeps near the bottom, and ignores the limelight.
    #[default]
    Timid,
    /// It stays in the limelight, and takes more risk to get there.
    Bold,
    /// A timid one that looks half as often, never bombs, and takes every continue.
    Newcomer,
}

/// How the autopilot is to play.
#[derive(Clone, Default)]
pub struct PilotPlan {
    pub style: PilotStyle,
    /// The names of the horde's weapons and upgrades that it takes before others.
    pub preferred: Vec<String>,
    /// Whether it goes on after the horde is won.
    pub is_endless: bool,
}

impl PilotStyle {
    pub fn name(self) -> &'static str {
        ["timid", "bold", "newcomer"][self as usize]
    }

    /// Ten times a second, as a practised person might. What it has not seen by then can hit it.
    pub(super) fn ticks_between_looks(self) -> u32 {
        if self == PilotStyle::Newcomer { 12 } else { 6 }
    }

    /// What each pixel between the ship and its goal weighs against the risk of a move.
    pub(super) fn eagerness(self) -> f32 {
        if self == PilotStyle::Bold { 0.012 } else { 0.004 }
    }
}
