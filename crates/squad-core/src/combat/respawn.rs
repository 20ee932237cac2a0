//! Corpses: each comes back or is cleared away once it has lain for `respawn_time`.

use alloc::vec::Vec;

use tile_map::Cell;

use crate::{
    body::{Respawn, Spawn, table::Table, target::Target},
    event::Event,
    safety::queue::{Change, Queue},
    scene::Scene,
};

pub(crate) fn tend_corpses(
    Scene { tick, grid, config, .. }: Scene<'_>,
    targets: &mut Table<Target>,
    queue: &mut Queue,
    events: &mut Vec<Event>,
) {
    let is_due = |spawn: &Spawn| spawn.ticks_dead > config.respawn_ticks;
    let mut any_cleared = false;
    targets.visit_active(|target| {
        let (id, body) = (target.id(), &mut target.body);
        let Some(mut spawn) = body.spawn.filter(|_| !body.is_alive()) else { return true };
        spawn.ticks_dead = spawn.ticks_dead.saturating_add(1);
        let place = if let Respawn::At { pos } = spawn.respawn { pos } else { spawn.home };
        if is_due(&spawn) && spawn.respawn == Respawn::Never {
            any_cleared = true;
            events.push(Event::CorpseCleared { target: id, at: body.pos });
        } else if is_due(&spawn) && !grid.is_wall(Cell::at(place)) {
            let place = Some(grid.push_out(place, body.radius))
                .filter(|&it| body.walking().is_some() && grid.fits(it, body.radius))
                .unwrap_or(place);
            let change = Change::Respawn { target: id, pos: place };
            if !body.is_guarded() {
                body.come_back(place, tick);
                events.push(Event::TargetRespawned(id));
                return true;
            } else if !queue
                .changes
                .iter()
                .any(|it| matches!(*it, Change::Respawn { target, .. } if target == id))
            {
                queue.push(change);
            }
        }
        body.spawn = Some(spawn);
        true
    });
    if any_cleared {
        targets.retain(|it| {
            it.is_alive() || !it.spawn.is_some_and(|spawn| spawn.respawn == Respawn::Never && is_due(&spawn))
        });
    }
}
