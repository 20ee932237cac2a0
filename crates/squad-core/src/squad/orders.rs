//! Taking and ending what lasts: orders, holding fire, and focus.

use alloc::vec::Vec;

use tile_map::Cell;

use super::{Fight, Journey, Squad};
use crate::{
    body::Side,
    body::{agent::Agent, store::Bodies, table::Table},
    command::{
        Command,
        order::{Ending, Fire, Focus, Order},
    },
    error::EditError,
    event::Event,
    ids::{BodyId, SquadId, TeamId},
    scene::Scene,
};

/// Lists the command of each squad in the world, in order. Of two for one squad, the first counts.
///
/// A squad that is waiting to enter keeps what it is told, and obeys that on its first tick.
pub(crate) fn deal_commands(
    given: &[(SquadId, Command)],
    squads: &mut Table<Squad>,
    dealt: &mut Vec<Command>,
) {
    dealt.clear();
    dealt.resize(squads.all().len(), Command::default());
    for &(squad, command) in given.iter().rev() {
        if let Some(index) = squads.index_of(squad.0) {
            dealt[index] = command.to_finite();
        }
    }
    let present = squads.len();
    for (squad, command) in squads.all_mut().iter_mut().zip(&mut *dealt) {
        if squad.index >= present {
            squad.kept = Some(command.after(squad.kept.unwrap_or_default()));
        } else if let Some(kept) = squad.kept.take() {
            *command = command.after(kept);
        }
    }
    dealt.truncate(present);
}

/// `commands` has one for each squad, in order.
pub(crate) fn take_orders(
    scene: Scene<'_>,
    commands: &[Command],
    squads: &mut [Squad],
    bodies: &mut Bodies,
    events: &mut Vec<Event>,
) {
    for (squad, command) in squads.iter_mut().zip(commands) {
        let is_steered = command.steering().is_some();
        if let Some(fire) = command.fire {
            set_fire(squad, &mut bodies.agents.all_mut()[squad.range()], fire);
        }
        if is_steered {
            end_journey(squad, Ending::Steered, events);
        }
        let order = command
            .order
            .filter(|_| !is_steered)
            .map(|order| take_order(order, scene, bodies, squad, events));
        let focus = command.focus.map(|focus| take_focus(focus, bodies, squad, events));
        for error in [order, focus].into_iter().filter_map(|outcome| outcome?.err()) {
            events.push(Event::OrderRefused { squad: squad.id, error });
        }
    }
}

fn set_fire(squad: &mut Squad, agents: &mut [Agent], fire: Fire) {
    if core::mem::replace(&mut squad.fire, fire) != fire && fire == Fire::Hold {
        agents.iter_mut().filter(|agent| agent.has_blade()).for_each(Agent::start_afresh);
    }
}

fn take_order(
    order: Order,
    Scene { tick, grid, .. }: Scene<'_>,
    bodies: &Bodies,
    squad: &mut Squad,
    events: &mut Vec<Event>,
) -> Result<(), EditError> {
    if squad.order() == Some(order) {
        return Ok(());
    }
    let goal = match order {
        Order::GoTo { goal } | Order::Engage { goal } => {
            Some(grid.contains(Cell::at(goal)).then_some(goal).ok_or(EditError::OffMap(goal))?)
        }
        Order::Follow { leader } => {
            Some(bodies.get(leader.into()).ok_or(EditError::NoSuchBody(leader.into()))?.pos)
        }
        Order::Stop => None,
    };
    end_journey(squad, Ending::Replaced, events);
    if let Some(goal) = goal {
        squad.journey =
            Some(Journey { order, began: tick, goal, trail: None, is_stale: false, fight: Fight::default() });
    }
    Ok(())
}

fn take_focus(
    focus: Focus,
    bodies: &Bodies,
    squad: &mut Squad,
    events: &mut Vec<Event>,
) -> Result<(), EditError> {
    let foe = if let Focus::On { foe } = focus { Some(foe) } else { None };
    if let Some(foe) = foe {
        match why_no_foe(foe, squad.team, bodies) {
            Some(Ending::Died) => return Err(EditError::Dead(foe)),
            Some(Ending::ChangedSides) => return Err(EditError::NotAFoe(foe)),
            Some(_) => return Err(EditError::NoSuchBody(foe)),
            None => {}
        }
    }
    if let Some(old) = core::mem::replace(&mut squad.focus, foe).filter(|&old| Some(old) != foe) {
        events.push(Event::FocusEnded { squad: squad.id, foe: old, why: Ending::Replaced });
    }
    Ok(())
}

fn why_gone(id: BodyId, bodies: &Bodies) -> Option<Ending> {
    bodies.get(id).map_or(Some(Ending::Left), |body| (!body.is_alive()).then_some(Ending::Died))
}

fn why_no_foe(id: BodyId, team: TeamId, bodies: &Bodies) -> Option<Ending> {
    why_gone(id, bodies)
        .or_else(|| bodies.get(id)?.is_friend_of(Side::Team(team)).then_some(Ending::ChangedSides))
}

/// Ends each order and focus whose subject has died, left or changed sides.
pub(crate) fn end_lapsed(bodies: &Bodies, squads: &mut [Squad], events: &mut Vec<Event>) {
    for squad in squads.iter_mut().filter(|squad| squad.journey.is_some() || squad.focus.is_some()) {
        let lost_leader = squad.leader().and_then(|leader| why_gone(leader.into(), bodies));
        let lost_focus = squad.focus.and_then(|foe| Some((foe, why_no_foe(foe, squad.team, bodies)?)));
        if lost_leader.is_none() && lost_focus.is_none()
            || !bodies.agents[squad.range()].iter().any(|it| it.is_alive())
        {
            continue;
        }
        if let Some(why) = lost_leader {
            end_journey(squad, why, events);
        }
        if let Some((foe, why)) = lost_focus {
            events.push(Event::FocusEnded { squad: squad.id, foe, why });
            squad.focus = None;
        }
    }
}

fn end_journey(squad: &mut Squad, why: Ending, events: &mut Vec<Event>) {
    if let Some(Journey { order, .. }) = squad.journey.take() {
        events.push(Event::OrderEnded { squad: squad.id, order, why });
    }
}
