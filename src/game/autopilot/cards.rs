//! Which of the horde's cards the autopilot takes.

use crate::game::content::Content;
use crate::game::scenes::{HordeStatus, Offer};

/// From the most wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wish {
    Evolution,
    /// A new one that `--prefer` names.
    Preferred,
    /// An upgrade that a held weapon needs, to evolve.
    Partner,
    Weapon,
    Other,
    /// A new weapon that would take the slot of a preferred one.
    Unwanted,
}

fn wish(offer: Offer, preferred: &[String], status: &HordeStatus, content: &Content) -> Wish {
    let (horde, is_held) = (status.horde, status.progression.is_held(offer, status.horde));
    let is_preferred = |name: &str| preferred.iter().any(|preferred| preferred.eq_ignore_ascii_case(name));
    match offer {
        Offer::Evolution(_) => Wish::Evolution,
        Offer::Weapon(_) if is_held || preferred.is_empty() => Wish::Weapon,
        Offer::Weapon(index) if is_preferred(&content.pattern(&horde.weapons[index].pattern).name) => Wish::Preferred,
        Offer::Weapon(_) => Wish::Unwanted,
        Offer::Upgrade(_) if is_held => Wish::Other,
        Offer::Upgrade(index) if is_preferred(&horde.upgrades[index].name) => Wish::Preferred,
        Offer::Upgrade(index) => {
            let (name, held) = (&horde.upgrades[index].name, &status.progression.build.weapons);
            let mut evolutions = held.iter().filter_map(|held| horde.weapons[held.index].evolution.as_ref());
            if evolutions.any(|evolution| evolution.upgrade == *name) { Wish::Partner } else { Wish::Other }
        }
    }
}

/// The place of the first of the best cards, and whether it would rather reroll. `None` if there are none.
pub fn choose_card(preferred: &[String], status: &HordeStatus, content: &Content) -> Option<(u8, bool)> {
    let wishes = status.progression.offers.iter().map(|&offer| wish(offer, preferred, status, content));
    let (best, place) = wishes.zip(0..).min()?;
    Some((place, best == Wish::Unwanted && status.progression.can_reroll(status.horde)))
}
