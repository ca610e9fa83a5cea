//! What a player can choose about the start of a stage or an attack that is being practised.

/// Each `None` leaves what the scene starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Practice {
    /// The index of the act at which a stage starts.
    pub act: Option<u32>,
    pub spare_lives: Option<u32>,
    pub bombs: Option<u32>,
    /// A level, from 1.
    pub power: Option<u32>,
}
