//! `--ship` and `--prefer`.

use super::{Failure, arguments::SharedArgs, fail_on_problems};
use crate::assets::Assets;
use crate::problem::unknown;

/// Chooses the ship that `--ship` names, if it is given. It need not be one that `game.ron` offers.
pub fn choose_ship(shared: &SharedArgs, assets: &mut Assets) -> Result<(), Failure> {
    let Some(name) = &shared.ship else { return Ok(()) };
    let known: Vec<&str> = assets.content().ships.keys().map(String::as_str).collect();
    if !known.contains(&name.as_str()) {
        fail_on_problems(assets.problems_of(&format!("assets/ships/{name}.ron")))?;
        return Err(Failure::Input(format!("curtainfire: {}", unknown("ship", name, &known))));
    }
    assets.choose_ship(name);
    Ok(())
}

/// Fails if `--prefer` names something that the horde does not have.
pub fn check_preferred(shared: &SharedArgs, assets: &Assets) -> Result<(), Failure> {
    let (content, horde) = (assets.content(), assets.content().horde());
    let weapons = horde.weapons.iter().map(|weapon| content.pattern(&weapon.pattern).name.as_str());
    let known: Vec<&str> = weapons.chain(horde.upgrades.iter().map(|upgrade| upgrade.name.as_str())).collect();
    match shared.prefer.iter().find(|name| !known.iter().any(|known| known.eq_ignore_ascii_case(name))) {
        Some(name) => Err(Failure::Input(format!("curtainfire: {}", unknown("weapon or upgrade", name, &known)))),
        None => Ok(()),
    }
}
