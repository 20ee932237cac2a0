//! What a newcomer can play with no file.

use serde_json::json;
use squad_scenario::{Level, Options, Playable, Scenario, Snapshot};

use crate::Error;

/// A battle has this many ranks and files of squads on each side.
const RANKS: [usize; 2] = [3, 5];

/// A game that is built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sample {
    /// Five rifles and twelve targets.
    Station,
    /// The sample roguelite.
    Descent {
        /// It picks the floors.
        seed: u32,
    },
    /// The station, with four kinds of gun.
    Mixed,
    /// The station, with its crew walking through the fight.
    Crew,
    /// Three teams.
    Skirmish,
    /// Two armies of 75.
    Battle,
}

impl Sample {
    /// What to give to [`Game::new`](crate::Game::new).
    pub fn playable(self) -> Result<Playable, Error> {
        let mut options = Options::default();
        (options.crew, options.loadout) =
            (self == Self::Crew, Vec::from_iter((self == Self::Mixed).then(|| "mixed".into())));
        let scenario = match self {
            Self::Descent { seed } => return Ok(Playable::Snapshot(Box::new(Snapshot::descent(seed)?))),
            Self::Skirmish => Scenario::skirmish(),
            Self::Battle => battle()?,
            Self::Station | Self::Mixed | Self::Crew => Scenario::from_level(Level::station()),
        };
        Ok(Playable::Scenario(Box::new(scenario.with_options(&options)?)))
    }
}

/// The player's squad is in the middle of the front rank, and waits for orders. All the others advance.
fn battle() -> Result<Scenario, squad_scenario::Error> {
    let row = |y: usize| {
        String::from_iter((0..34).map(|x| {
            if (x + 3 * y).is_multiple_of(7) && y.is_multiple_of(4) && (15..19).contains(&x) {
                '_'
            } else {
                '.'
            }
        }))
    };
    let members = ["rifle", "shotgun", "rifle", "sniper", "rifle"]
        .map(|weapon| json!({"weapon": weapon, "body": "trooper"}));
    let squad = |index: usize| {
        let (team, rank, file) = (index % 2, index / 2 / RANKS[1], (index / 2 + RANKS[1] / 2) % RANKS[1]);
        let (from_middle, y) = ((5.0 + 4.0 * rank as f32) * [-1.0, 1.0][team], 2.5 + 4.0 * file as f32);
        let script = [json!({"seconds": 600, "go_to": [17.0 - from_middle, y], "engage": true})];
        json!({"anchor": [17.0 + from_middle, y], "team": team, "members": members, "script": &script[..usize::from(index > 0)]})
    };
    let squads = Vec::from_iter((0..2 * RANKS[0] * RANKS[1]).map(squad));
    let level = json!({"rows": Vec::from_iter((0..21).map(row))});
    let plan = json!({"version": 1, "preset": "classic", "level": level, "bodies": {"trooper": {"hp": 600}}, "squads": squads});
    Scenario::from_json(&plan.to_string())
}
