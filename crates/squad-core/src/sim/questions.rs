//! Questions that a host or an inspector asks between steps. Each looks at the whole world, and changes nothing.

use crate::{
    AgentId, BodyId, Merit, Sim,
    near::Mark,
    tick::sights::{Sights, as_shooter},
};

impl Sim {
    /// Each foe within an agent's range, in order of id, with the terms by which the agent would now choose it.
    pub fn merits(&self, id: AgentId) -> impl Iterator<Item = (BodyId, Merit)> {
        self.agent(id).into_iter().flat_map(move |agent| {
            let (sights, current) =
                (Sights::of(agent, &self.derived, self.grid()), agent.sight.map(|it| it.foe));
            let is_needed = current.and_then(|id| self.state.body(id)).is_some_and(|foe| !foe.is_doomed());
            let shooter = as_shooter(agent, agent.has_lane() && is_needed, &self.derived);
            let marks = self.targets().iter().filter(|target| target.is_alive()).map(Mark::of);
            marks.filter(move |mark| sights.may_reach(mark)).map(move |mut mark| {
                mark.measure_gap(self.state.allies.bodies().map(|(id, body)| body.as_ally(id)));
                (mark.id, shooter.weigh(&mark.as_foe(current), self.tuning()))
            })
        })
    }
}
