//! What acts of its own accord: patrols, the crew, and the sample game.
//!
//! A driver's moves follow from its own state and the simulation's. So a replay holds the driver once and none of its
//! moves, and a change to what a driver does is a change of [`Sim::RULES_REVISION`].

#[cfg(feature = "crew")]
mod crew;
#[cfg(not(feature = "crew"))]
#[path = "no_crew.rs"]
mod crew;
#[cfg(feature = "crew")]
mod deck;
mod patrol;
mod stride;
#[cfg(feature = "crew")]
mod walk;

use serde::{Deserialize, Serialize};
use squad_core::{Added, Edit, EditError, Event, Sim};

pub(crate) use self::{crew::Crew, patrol::Patrol};
use crate::error::Cause;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Driver {
    Patrol(Patrol),
    Crew(Box<Crew>),
    Descent(Box<descent::Run>),
}

/// A simulation with its drivers: all that the next tick depends on, besides its input.
#[derive(Clone, Debug)]
pub(crate) struct Driven {
    pub sim: Sim,
    pub drivers: Vec<Driver>,
}

impl Driven {
    /// On a new level, a patrol's stops and the crew's rooms are gone.
    pub fn apply(&mut self, edit: &Edit) -> Result<Added, EditError> {
        let added = self.sim.apply(edit)?;
        if let Edit::SetLevel { .. } = edit {
            self.drivers.retain_mut(|driver| match driver {
                Driver::Patrol(patrol) => {
                    patrol.forget_stops();
                    true
                }
                Driver::Crew(_) => false,
                Driver::Descent(_) => true,
            });
        }
        Ok(added)
    }

    pub fn step(&mut self, commands: &[(squad_core::SquadId, squad_core::Command)]) {
        let Self { sim, drivers } = self;
        for driver in drivers.iter_mut() {
            match driver {
                Driver::Patrol(patrol) => patrol.act(sim),
                Driver::Crew(crew) => crew.act(sim),
                // Only a stored run that has been tampered with, or a wild tuning, has an edit refused.
                Driver::Descent(run) => _ = run.act(sim),
            }
        }
        sim.step(commands);
        for driver in drivers.iter_mut() {
            if let Driver::Descent(run) = driver {
                run.observe(sim);
            }
        }
        drivers.retain(|driver| !matches!(driver, Driver::Patrol(patrol) if patrol.is_over(sim)));
        // Only a door upsets a crew.
        if !sim.events().iter().any(|event| matches!(event, Event::CellChanged { .. })) {
            return;
        }
        for driver in drivers {
            if let Driver::Crew(crew) = driver {
                crew.observe(sim);
            }
        }
    }
}

/// Refuses stored drivers that would take too long to catch up with a stored simulation.
pub(crate) fn check_stored<'a>(
    drivers: impl IntoIterator<Item = &'a Driver>,
    sim: &Sim,
) -> Result<(), Cause> {
    drivers.into_iter().try_for_each(|driver| match driver {
        Driver::Crew(crew) => crew.check_age(sim.tick()),
        Driver::Patrol(_) | Driver::Descent(_) => Ok(()),
    })
}
