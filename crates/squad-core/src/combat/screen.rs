//! Which foes the walls surely hide from a whole squad, so that they need no rays.

use glam::Vec2;
use tile_map::{Grid, Outlook};

use crate::{
    body::agent::Agent,
    math::greater,
    rules::guard::ROUNDING,
    space::{foe::NearFoe, index::Area},
    squad::Squad,
    stats::config::Config,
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
    pub fn new(squad: &Squad, agents: &[Agent], opaque: &Grid) -> Self {
        let eyes = agents.iter().map(|agent| agent.body.pos);
        let area = Area::around(squad.anchor, eyes.clone());
        Self::with(agents, |reach| Outlook::new(opaque, area.middle(), reach + area.radius(), eyes))
    }

    /// From there, and from every post that one of them could take.
    pub fn from_posts(squad: &Squad, agents: &[Agent], opaque: &Grid, config: &Config) -> Self {
        let (eyes, leash) = (agents.iter().map(|agent| agent.body.pos), config.tuning.leash() + ROUNDING);
        Self::with(agents, |reach| Outlook::after_a_move(opaque, squad.anchor, reach + leash, eyes, leash))
    }

    /// `look` is given the reach of the squad's longest weapon.
    fn with(agents: &[Agent], look: impl FnOnce(f32) -> Outlook) -> Self {
        let (mut reach, mut slowness) = (0.0, 0.0);
        for Agent { weapon, .. } in agents {
            reach = greater(
                greater(reach, weapon.rules.sector.reach),
                weapon.rules.range + weapon.rules.muzzle_offset,
            );
            slowness = greater(slowness, weapon.slowness);
        }
        Self { outlook: look(reach), reach, slowness }
    }

    /// `true` only if no agent can see a foe, wherever it would aim at it.
    #[inline]
    pub fn hides(&self, foe: &NearFoe) -> bool {
        // An aim leads a foe for as long as a bullet flies, and may be eased out of a wall.
        let lead = if foe.velocity == Vec2::ZERO {
            0.0
        } else {
            foe.velocity.length() * (self.reach + foe.radius) * self.slowness + 2.0 * foe.radius
        };
        self.outlook.hides(foe.pos, foe.radius + lead + ROUNDING)
    }
}
