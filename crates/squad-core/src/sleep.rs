//! Sleep: the phases skip a squad for which they would change nothing but its clocks.
//!
//! If an idle squad goes through a whole tick undisturbed and comes out the same, the next such tick would do the same,
//! and so it sleeps. "The same" is judged by the hash of all that is stored, so a new field needs nothing here. What can
//! disturb it is found by the phases' own searches, so a new reach needs nothing here either.

use crate::{
    body::{
        agent::{Agent, Clocks, Errand},
        table::Table,
    },
    combat::{foes::NearFoes, lanes::Lanes, posts::find_foes_of_posts},
    command::Command,
    math::mix,
    motion::{
        MotionScratch,
        steering::find_neighbours,
        traffic::{is_involved, tangles, tickets},
    },
    scene::Scene,
    space::Space,
    squad::{Rest, Squad, roster::Roster},
    store::hash::StateHash,
    tuning::Tuning,
};

/// Wakes each squad that has been edited, hurt or shot at.
pub(crate) fn wake_for_edits(squads: &mut Table<Squad>, agents: &mut Table<Agent>) {
    agents.visit_active(|agent| {
        squads.find_mut(agent.squad.0).into_iter().for_each(|squad| squad.rest = Rest::Awake);
        agent.incoming != 0.0
    });
    squads.visit_active(|squad| {
        squad.rest = Rest::Awake;
        false
    });
}

/// Wakes each squad that is told something, or has a foe or a changed tile to consider.
pub(crate) fn wake_for_news(
    scene: Scene<'_>,
    commands: &[Command],
    (space, foes): (&mut Space, &mut NearFoes),
    squads: &mut Table<Squad>,
    agents: &[Agent],
) {
    for (squad, command) in squads.present_mut().iter_mut().zip(commands) {
        let is_news =
            *command != Command::default() || squad.shift || !scene.changed.is_empty() || space.no_shortcuts;
        let is_busy = || !squad.is_asleep() && !is_idle(squad, &agents[squad.range()], &scene.config.tuning);
        if is_news || is_busy() || find_foes_of_posts(space, &space.asker(squad), scene.config, foes) {
            squad.rest = Rest::Awake;
        } else if let Rest::Awake = squad.rest {
            squad.rest = Rest::Quiet(None);
        }
    }
}

/// Wakes each squad that another body or a lane may push, or that traffic has asked to make way.
pub(crate) fn wake_for_company(
    scene: Scene<'_>,
    (space, lanes): (&mut Space, &Lanes),
    MotionScratch { near, traffic, .. }: &mut MotionScratch,
    roster: &mut Roster<'_>,
) {
    for (squad, agents) in roster.iter_mut().filter(|(squad, _)| !matches!(squad.rest, Rest::Awake)) {
        let is_asked = squad.range().any(|index| traffic.velocity_of_agent(index).is_some());
        let asker = space.asker(squad);
        find_neighbours(space, &asker, &scene.config.tuning, near);
        let has_company = near.allies.bodies.len() > agents.len()
            || !near.obstacles.is_empty()
            || lanes.has_any && {
                near.collect_lanes(space, lanes, &asker, scene.config);
                !near.lanes.is_empty()
            };
        if is_asked || has_company || traffic.is_running() && !is_idle(squad, agents, &scene.config.tuning) {
            squad.rest = Rest::Awake;
        }
    }
}

/// At the end of a tick, puts each squad to sleep that two quiet ticks have left the same.
pub(crate) fn settle(roster: &mut Roster<'_>) {
    for (squad, agents) in roster.iter_mut() {
        if let Rest::Quiet(before) = squad.rest {
            let now = Some(hash_without_clocks(squad, agents));
            squad.rest = if now == before { Rest::Asleep } else { Rest::Quiet(now) };
        }
    }
}

/// Whether a squad has nothing under way that acts only on some ticks, and so could look finished on the others.
#[inline]
fn is_idle(squad: &Squad, agents: &[Agent], tuning: &Tuning) -> bool {
    squad.is_holding()
        && squad.journey.is_none()
        && !squad.is_in_traffic()
        && agents.iter().all(|agent| {
            agent.errand == Errand::AtSlot
                && agent.sight.is_none()
                && agent.tried[0].is_none()
                && !is_involved(agent)
                && !tickets::is_outlier(agent, squad, || squad.slack(agents, tuning))
        })
        && !tangles::has_own(agents)
}

fn hash_without_clocks(squad: &Squad, agents: &[Agent]) -> u64 {
    let of_squad = StateHash::of(&Squad { idle_ticks: 0, ..squad.clone() }).to_bits();
    let of_agent =
        |agent: &Agent| StateHash::of(&Agent { clocks: Clocks::default(), ..agent.clone() }).to_bits();
    agents.iter().map(of_agent).fold(of_squad, mix)
}
