//! The gate through which a scenario's edits pass: it keeps the living within the limits, and ignores edits for the dead.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use squad_core::{Added, BodyId, BystanderId, Edit, EditError, Event, Sim, SquadId};

use super::MAX_TARGETS;
use crate::{
    Session,
    error::{Cause, check_limit},
};

const MAX_SQUADS: usize = 4000;
const MAX_BYSTANDERS: usize = 1000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gate {
    /// The bodies that have died for good, or were on an earlier level. Nobody can tell beforehand who will, so an edit for one is no fault.
    dead: BTreeSet<BodyId>,
    newest_squad: Option<SquadId>,
    /// Those that were added and have not been seen in the world yet. They count as living.
    entering_squads: Vec<SquadId>,
    entering_bystanders: Vec<BystanderId>,
}

/// Refuses more squads, targets or bystanders than may be alive at one time.
pub(super) fn check_living(
    squads: usize,
    targets: usize,
    bystanders: usize,
) -> Result<(), (&'static str, Cause)> {
    [
        ("squads", squads, MAX_SQUADS),
        ("targets", targets, MAX_TARGETS),
        ("bystanders", bystanders, MAX_BYSTANDERS),
    ]
    .into_iter()
    .try_for_each(|(kind, count, limit)| check_limit(count, limit, kind).map_err(|cause| (kind, cause)))
}

impl Gate {
    pub fn new(sim: &Sim) -> Self {
        Self { newest_squad: sim.squads().last().map(|squad| squad.id()), ..Self::default() }
    }

    pub fn pass(&mut self, session: &mut Session, edit: Edit) -> Result<Added, Cause> {
        if let Edit::SetLevel { .. } = edit {
            // Whoever is brought along still exists, so no edit for it is skipped.
            let (sim, entering) =
                (session.sim(), self.entering_bystanders.iter().map(|&id| BodyId::from(id)));
            self.dead.extend(sim.targets().iter().map(|it| BodyId::from(it.id())).chain(entering));
            self.dead.extend(sim.bystanders().iter().map(|it| BodyId::from(it.id())));
        }
        let edit = self.without_the_dead(edit, session.sim());
        let added = match session.edit(edit) {
            Err(error) if self.is_for_the_dead(error) => Added::Nothing,
            outcome => outcome?,
        };
        let sim = session.sim();
        match added {
            Added::Squad(id) => {
                self.newest_squad = Some(id);
                self.entering_squads.extend(sim.squad(id).is_none().then_some(id));
            }
            Added::Bystander(id) => {
                self.entering_bystanders.extend(sim.bystander(id).is_none().then_some(id))
            }
            Added::Target(_) => {}
            _ => return Ok(added),
        }
        // Corpses are counted out only when it could matter, since that takes a look at every target.
        let listed = sim.targets().len();
        let targets = if listed > MAX_TARGETS {
            sim.targets().iter().filter(|it| it.is_alive()).count()
        } else {
            listed
        };
        let squads = sim.squads().len() + self.entering_squads.len();
        check_living(squads, targets, sim.bystanders().len() + self.entering_bystanders.len())
            .map_err(|(_, cause)| cause)?;
        Ok(added)
    }

    /// A bystander who has died is not brought to a new level, which would be refused as a whole.
    fn without_the_dead(&self, mut edit: Edit, sim: &Sim) -> Edit {
        if let Edit::SetLevel { level } = &mut edit {
            level.bystanders.retain(|&(id, _)| {
                !self.dead.contains(&id.into()) || sim.body(id).is_some() || sim.inspect().is_waiting(id)
            });
        }
        edit
    }

    /// Takes in the tick that just ran.
    pub fn observe(&mut self, sim: &Sim) {
        for event in sim.events() {
            match *event {
                Event::Killed { body, .. } if body.target().is_none() => _ = self.dead.insert(body),
                Event::CorpseCleared { target, .. } => _ = self.dead.insert(target.into()),
                _ => {}
            }
        }
        self.entering_squads.retain(|&id| sim.squad(id).is_none());
        self.entering_bystanders
            .retain(|&id| sim.bystander(id).is_none() && sim.inspect().is_waiting(BodyId::Bystander(id)));
    }

    pub fn is_for_the_dead(&self, error: EditError) -> bool {
        match error {
            EditError::NoSuchBody(id) => self.dead.contains(&id),
            EditError::NoSuchSquad(squad) => Some(squad) <= self.newest_squad,
            EditError::Dead { .. } => true,
            _ => false,
        }
    }
}
