//! Passing legs, modifiers, shots and doors on to the simulation.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use squad_core::{BodyId, Cell, DoorMode, Edit, EditError, Opener, WeaponId};

use crate::{Body, Legs, Modifiers, SquadSim};

/// Has an entity's body fire one shot in the next tick. If the guard holds it back, a `SquadEvent` says why.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Shoot {
    /// Who fires.
    pub shooter: Entity,
    /// With what.
    pub weapon: WeaponId,
    /// At which point of the world.
    pub at: Vec3,
}

/// Rules the door in a cell. It is passed on whenever it is added or changed, and to each new [`SquadSim`].
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Door {
    /// A cell of the map. It is made a door if it is not one.
    pub cell: Cell,
    /// When it opens.
    pub mode: DoorMode,
    /// For whom.
    pub opens_for: Vec<Opener>,
}

impl Door {
    /// A door that opens for every team.
    pub fn at(cell: Cell) -> Self {
        Self { cell, mode: DoorMode::Automatic, opens_for: vec![Opener::Teams] }
    }
}

/// The simulation refused what an entity asked for. One that could not be put where it is, as in a wall, is tried again whenever
/// it moves.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The entity.
    pub entity: Entity,
    /// Why.
    pub error: EditError,
}

/// What the simulation was last told of a body.
#[derive(Debug, Default)]
pub(crate) struct Told {
    legs: Option<Legs>,
    modifiers: Modifiers,
}

type Orders = (Entity, &'static Body, Option<&'static Legs>, Option<&'static Modifiers>);

pub(crate) fn tell_bodies(
    If(mut sim): If<ResMut<SquadSim>>,
    bodies: Query<Orders>,
    mut refusals: MessageWriter<Refused>,
) {
    let (mut edits, none, SquadSim { told, entities, hosted, .. }) =
        (Vec::new(), Modifiers::default(), &mut *sim);
    told.retain(|body, _| entities.contains_key(body));
    for (entity, &Body(body), legs, modifiers) in
        bodies.iter().filter(|(entity, body, ..)| entities.get(&body.0) == Some(entity))
    {
        let (told, modifiers) = (told.entry(body).or_default(), modifiers.unwrap_or(&none));
        let mut tell = |edit| edits.push((body, entity, edit));
        if std::mem::replace(&mut told.legs, legs.copied()) != legs.copied() {
            tell(Edit::Send { body, walk: legs.map(|legs| legs.0) });
            // Where the host last put it says nothing of where it has walked since.
            hosted.get_mut(&entity).into_iter().for_each(|known| known.pos = None);
        }
        if told.modifiers != *modifiers {
            changes(body, &std::mem::replace(&mut told.modifiers, modifiers.clone()), modifiers)
                .into_iter()
                .for_each(tell);
        }
    }
    edits.sort_by_key(|&(body, ..)| body);
    for (_, entity, edit) in edits {
        refusals.write_batch(sim.apply(edit).err().map(|error| Refused { entity, error }));
    }
}

/// A modifier that has not changed is left alone, so that its time does not start again.
fn changes(body: BodyId, Modifiers(old): &Modifiers, Modifiers(new): &Modifiers) -> Vec<Edit> {
    let gone = old.iter().filter(|old| !new.iter().any(|new| (&new.name, new.stat) == (&old.name, old.stat)));
    let gone = Vec::from_iter(gone.map(|modifier| &modifier.name));
    let given = new.iter().filter(|modifier| !old.contains(modifier) || gone.contains(&&modifier.name));
    let removals = gone.iter().map(|&name| Edit::Unmodify { who: body.into(), name: name.to_string() });
    removals
        .chain(given.map(|modifier| Edit::Modify { who: body.into(), modifier: modifier.clone() }))
        .collect()
}

pub(crate) fn tell_doors(
    If(mut sim): If<ResMut<SquadSim>>,
    doors: Query<(Entity, Ref<Door>)>,
    mut refusals: MessageWriter<Refused>,
) {
    let is_new = !std::mem::replace(&mut sim.has_doors, true);
    let mut changed = Vec::from_iter(doors.iter().filter(|(_, door)| is_new || door.is_changed()));
    changed.sort_by_key(|(entity, door)| (door.cell, entity.index_u32()));
    for (entity, door) in changed {
        let Door { cell, mode, ref opens_for } = *door;
        let hang =
            (!sim.tile(cell).is_door()).then_some(Edit::SetTile { cell, tile: squad_core::Tile::Door });
        let mut edits =
            hang.into_iter().chain([Edit::SetDoor { cell, mode, opens_for: Some(opens_for.clone()) }]);
        refusals
            .write_batch(edits.find_map(|edit| sim.apply(edit).err()).map(|error| Refused { entity, error }));
    }
}

/// A shooter that has no body, as when it has died since, fires nothing.
pub(crate) fn shoot(
    If(mut sim): If<ResMut<SquadSim>>,
    mut shots: MessageReader<Shoot>,
    bodies: Query<&Body>,
    mut refusals: MessageWriter<Refused>,
) {
    for &Shoot { shooter: entity, weapon, at } in shots.read() {
        if let Ok(&Body(body)) = bodies.get(entity) {
            let edit = Edit::Fire { from: body.into(), weapon, to: sim.ground().to_tiles(at) };
            refusals.write_batch(sim.apply(edit).err().map(|error| Refused { entity, error }));
        }
    }
}
