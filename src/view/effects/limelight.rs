//! How the limelight is shown from moment to moment. Each value eases toward what the game says.

use super::ease::ease;
use crate::game::Limelight;

#[derive(Default)]
pub struct LimelightEffects {
    /// These three are from 0 to 1: whether it is on, whether the ship is in it, and whether a level has just been won.
    pub brightness: f32,
    pub warmth: f32,
    pub swell: f32,
    pub applause: f32,
}

impl LimelightEffects {
    pub fn update(&mut self, light: &Limelight) {
        ease(&mut self.brightness, light.is_on.into(), 0.06);
        ease(&mut self.warmth, light.has_ship.into(), 0.1);
        ease(&mut self.swell, 0.0, 0.06);
        ease(&mut self.applause, light.applause, 0.25);
    }
}
