//! Which foes the walls surely hide from a whole squad, so that they need no rays.

use glam::Vec2;
use tile_map::{Grid, Outlook};

use super::{Mark, index::Area};
use crate::{
    Squad,
    rules::{greater, guard::ROUNDING},
    world::{body::DOOR_RADIUS, derived::Derived},
};

/// The walls as one squad sees them.
pub(crate) struct Screen {
    outlook: Outlook,
    /// How far its longest weapon reaches.
    reach: f32,
    /// The seconds that its slowest bullet takes over a tile.
    slowness: f32,
}

impl Screen {
    /// From where its agents stand.
    pub fn new(squad: &Squad, opaque: &Grid, derived: &Derived) -> Self {
        let eyes = squad.agents.iter().map(|agent| agent.body.pos);
        let area = Area::around(squad.anchor, eyes.clone());
        Self::with(squad, derived, |reach| Outlook::new(opaque, area.middle(), reach + area.radius(), eyes))
    }

    /// From there, and from every post that one of them could take.
    pub fn from_posts(squad: &Squad, opaque: &Grid, derived: &Derived) -> Self {
        let (eyes, leash) =
            (squad.agents.iter().map(|agent| agent.body.pos), derived.tuning.leash() + ROUNDING);
        Self::with(squad, derived, |reach| {
            Outlook::after_a_move(opaque, squad.anchor, reach + leash, eyes, leash)
        })
    }

    /// `look` is given the reach of the squad's longest weapon.
    fn with(squad: &Squad, derived: &Derived, look: impl FnOnce(f32) -> Outlook) -> Self {
        let (mut reach, mut slowness) = (derived.lanes.sector.reach, 0.0);
        for gun in squad.agents.iter().map(|agent| derived.gun(agent.weapon)) {
            reach = greater(reach, gun.rules.range + gun.rules.muzzle_offset);
            slowness = greater(slowness, gun.slowness);
        }
        Self { outlook: look(reach), reach, slowness }
    }

    /// `true` only if no agent can see a foe, wherever it would aim at it.
    #[inline]
    pub fn hides(&self, mark: &Mark) -> bool {
        // An aim leads a foe for as long as a bullet flies, and may be eased out of a wall.
        let lead = if mark.velocity == Vec2::ZERO {
            0.0
        } else {
            mark.velocity.length() * (self.reach + mark.radius) * self.slowness
                + 2.0 * mark.radius.min(DOOR_RADIUS)
        };
        self.outlook.hides(mark.pos, mark.radius + lead + ROUNDING)
    }
}
