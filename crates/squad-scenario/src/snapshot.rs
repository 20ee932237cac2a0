//! A simulation in the middle of a fight, as a file.

use std::path::Path;

use level_files::Scenery;
use serde::{Deserialize, Serialize};
use squad_core::{Sim, Tuning};

use crate::{
    Options, Player, Session,
    drivers::{Driven, Driver, check_stored},
    error::{Cause, Error, Locate},
    file::{is_default, sealed, unseal},
    scenario::player::Scripts,
};

pub(crate) const FORMAT: &str = "squad-snapshot";

/// The whole state of a simulation, with its level's scenery and whatever moves its bystanders. [`Session::snapshot`] takes one, and
/// [`open`](crate::open) reads one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub(crate) sim: Sim,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) drivers: Vec<Driver>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) scripts: Option<Scripts>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) scenery: Scenery,
    #[serde(default)]
    pub(crate) darkness: bool,
}

impl Snapshot {
    /// The start of a run of `descent`, the sample game.
    pub fn descent(seed: u32) -> Result<Self, Error> {
        let (run, sim) = descent::Run::new(seed)?;
        let drivers = vec![Driver::Descent(Box::new(run))];
        Ok(Self { sim, drivers, scripts: None, scenery: Scenery::default(), darkness: true })
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Error> {
        let snapshot: Self = unseal(FORMAT, text)?;
        let waiting = snapshot.scripts.iter().flat_map(|scripts| &scripts.first_drivers);
        check_stored(snapshot.drivers.iter().chain(waiting), &snapshot.sim)?;
        Ok(snapshot)
    }

    /// The bytes that [`Snapshot::save`] writes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        Ok(sealed(FORMAT).to_text(self)?.into_bytes())
    }

    /// What is left of the scripts and timed edits, to play into the session that [`Snapshot::start`] gives.
    pub fn player(&self) -> Player {
        Player::of(self.scripts.clone().unwrap_or_default())
    }

    /// Writes a snapshot file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        Ok(sealed(FORMAT).save(path, self)?)
    }

    /// A recorded session that goes on from here, with a user's tuning laid over the snapshot's own.
    pub fn start(&self, options: &Options) -> Result<Session, Error> {
        if !options.without.is_empty() {
            return Err(Cause::Rule("a snapshot keeps the mechanisms that it was made with")).at("--without");
        }
        if options.blades.is_some() || !options.loadout.is_empty() {
            let flag = if options.blades.is_some() { "--blades" } else { "--loadout" };
            return Err(Cause::Rule("a snapshot keeps the weapons that it was made with")).at(flag);
        }
        if options.crew {
            return Err(Cause::Rule("a snapshot keeps the bystanders that it was made with")).at("--crew");
        }
        let mut sim = self.sim.clone();
        sim.set_tuning(
            options
                .tune(options.preset.map_or_else(|| sim.inspect().requested_tuning().clone(), Tuning::new))?,
        );
        let mut session = Session::from_driven(Driven { sim, drivers: self.drivers.clone() })
            .with_scenery(self.scenery.clone());
        session.set_darkness(options.darkness.unwrap_or(self.darkness));
        Ok(session)
    }
}
