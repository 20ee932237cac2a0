//! Taking and ending what lasts: orders, holding fire, and focus.

use alloc::vec::Vec;

use tile_map::Cell;

use crate::{
    Agent, BodyId, Command, EditError, Ending, Event, Fire, Focus, Order, Squad, Weapon,
    world::{
        order::{Journey, Trail},
        state::State,
    },
};

/// `commands` has one for each squad, in order.
pub(crate) fn take_orders(commands: &[Command], state: &mut State, events: &mut Vec<Event>) {
    for (number, command) in commands.iter().enumerate() {
        let squad = &mut state.allies.squads[number];
        let (id, is_steered) = (squad.id, command.steering().is_some());
        if let Some(fire) = command.fire {
            set_fire(squad, fire);
        }
        if is_steered {
            end_journey(squad, Ending::Steered, events);
        }
        let order =
            command.order.filter(|_| !is_steered).map(|order| take_order(order, number, state, events));
        let focus = command.focus.map(|focus| take_focus(focus, number, state, events));
        for error in [order, focus].into_iter().filter_map(|outcome| outcome?.err()) {
            events.push(Event::OrderRefused { squad: id, error });
        }
    }
}

fn set_fire(squad: &mut Squad, fire: Fire) {
    if core::mem::replace(&mut squad.fire, fire) != fire && fire == Fire::Hold {
        squad.agents.iter_mut().filter(|agent| agent.weapon() == Weapon::Blade).for_each(Agent::start_afresh);
    }
}

fn take_order(
    order: Order,
    number: usize,
    state: &mut State,
    events: &mut Vec<Event>,
) -> Result<(), EditError> {
    if state.allies.squads[number].order() == Some(order) {
        return Ok(());
    }
    let goal = match order {
        Order::GoTo { goal } | Order::Engage { goal } => {
            let is_on_map = goal.is_finite() && state.grid().contains(Cell::at(goal));
            Some(is_on_map.then_some(goal).ok_or(EditError::OffMap(goal))?)
        }
        Order::Follow { leader } => {
            Some(state.body(leader.into()).ok_or(EditError::NoSuchBystander(leader))?.pos)
        }
        Order::Stop => None,
    };
    let squad = &mut state.allies.squads[number];
    end_journey(squad, Ending::Replaced, events);
    if let Some(goal) = goal {
        let trail = Trail::find(state.level.grid(), Cell::at(squad.anchor), Cell::at(goal));
        if trail.is_none() {
            events.push(Event::NoWay { squad: squad.id });
        }
        squad.journey = Some(Journey { order, goal, trail, pause: 0 });
    }
    Ok(())
}

fn take_focus(
    focus: Focus,
    number: usize,
    state: &mut State,
    events: &mut Vec<Event>,
) -> Result<(), EditError> {
    let foe = if let Focus::On { foe } = focus { Some(foe) } else { None };
    if let Some(body) = foe {
        check_foe(body, &state.allies.squads[number], state)?;
    }
    let squad = &mut state.allies.squads[number];
    if let Some(old) = core::mem::replace(&mut squad.focus, foe).filter(|&old| Some(old) != foe) {
        events.push(Event::FocusEnded { squad: squad.id, foe: old, why: Ending::Replaced });
    }
    Ok(())
}

fn check_foe(body: BodyId, squad: &Squad, state: &State) -> Result<(), EditError> {
    match state.body(body) {
        None => Err(EditError::no_such(body)),
        Some(foe) if !foe.is_alive() => Err(EditError::Dead { body }),
        Some(_) if state.is_friend(body, squad.team()) => Err(EditError::NotAFoe { body }),
        Some(_) => Ok(()),
    }
}

/// Ends each order and focus whose subject is gone. `events` are those of the tick so far.
pub(crate) fn end_orders(state: &mut State, events: &mut Vec<Event>) {
    let fate = |body: BodyId, events: &[Event]| {
        let died =
            events.iter().any(|event| matches!(*event, Event::Killed { body: dead, .. } if dead == body));
        if died { Ending::Died } else { Ending::Left }
    };
    for number in 0..state.allies.squads.len() {
        let squad = &state.allies.squads[number];
        let lost_leader = squad.leader().map(BodyId::from).filter(|&leader| state.body(leader).is_none());
        let lost_focus = squad.focus.and_then(|foe| Some((foe, check_foe(foe, squad, state).err()?)));
        let squad = &mut state.allies.squads[number];
        if let Some(leader) = lost_leader {
            end_journey(squad, fate(leader, events), events);
        }
        if let Some((foe, error)) = lost_focus {
            let why =
                if let EditError::NotAFoe { .. } = error { Ending::ChangedSides } else { fate(foe, events) };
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
