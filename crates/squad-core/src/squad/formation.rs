//! The shapes that a squad keeps, and how they give way to walls.

use arrayvec::ArrayVec;
use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{
    body::{agent::Agent, gait::Gait},
    command::Formation,
    math::greater,
    tuning::Tuning,
};

/// A wedge or a line takes this many abreast; more agents form further ranks.
const RANK: usize = 5;
/// Each pair in a wedge is this far out and back from the one before, in slot spacings.
const WEDGE_STEP: Vec2 = Vec2::new(-0.64, 0.77);
/// A wall of no more than this many cells, that touches no other, is a pillar.
const PILLAR: usize = 4;

/// Slot `index` of `count`, in slot spacings from the anchor: x is forwards and y is to the side.
fn offset(formation: Formation, index: usize, count: usize) -> Vec2 {
    let (rank, file) = (index / RANK, index % RANK);
    let ahead = (count.div_ceil(RANK) - 1) as f32 / 2.0 - rank as f32;
    match formation {
        _ if count == 1 => Vec2::ZERO,
        Formation::Wedge => {
            let (pair, side) = (file.div_ceil(2) as f32, if file % 2 == 0 { 1.0 } else { -1.0 });
            Vec2::new(ahead + WEDGE_STEP.x * (pair - 1.0), WEDGE_STEP.y * pair * side)
        }
        Formation::Line => Vec2::new(ahead, file as f32 - ((count - rank * RANK).min(RANK) - 1) as f32 / 2.0),
        Formation::Ring => {
            let half_angle = core::f32::consts::PI / count as f32;
            Vec2::from_angle(2.0 * half_angle * index as f32) * (0.5 / libm::sinf(half_angle))
        }
    }
}

/// Hands out a formation's places in order. Agents trade them for nearer ones as the squad moves.
pub(crate) fn deal_offsets(formation: Formation, agents: &mut [Agent]) {
    let count = agents.len();
    for (index, agent) in agents.iter_mut().enumerate() {
        agent.offset = offset(formation, index, count);
    }
}

/// The radius of the widest agent.
#[inline]
pub(crate) fn widest(agents: &[Agent]) -> f32 {
    agents.iter().fold(0.0, |widest, agent| greater(widest, agent.body.radius))
}

/// The radius that the widest agent keeps clear. The anchor goes only where that fits.
#[inline]
pub(crate) fn room(agents: &[Agent]) -> f32 {
    agents.iter().fold(0.0, |widest, agent| greater(widest, agent.body.room))
}

/// The distance between slots, which grows with the widest agent.
#[inline]
pub(crate) fn slot_spacing(agents: &[Agent], tuning: &Tuning) -> f32 {
    tuning.widened(tuning.slot_spacing(), 2.0 * widest(agents))
}

/// The distance between agents in a column, which grows in the same way.
#[inline]
pub(crate) fn column_spacing(agents: &[Agent], tuning: &Tuning) -> f32 {
    tuning.widened(tuning.column_spacing(), 2.0 * widest(agents))
}

/// While a squad is pressed by something solid, the middle of its guns and how far from there one of them may stand.
#[inline]
pub(crate) fn huddle(pressed: u32, agents: &[Agent], agent: &Agent, tuning: &Tuning) -> Option<(Vec2, f32)> {
    if pressed == 0 || agent.has_blade() {
        return None;
    }
    let guns =
        agents.iter().filter(|it| !it.has_blade() && (it.id() == agent.id() || it.gait != Gait::Straggling));
    let (sum, count) = guns.fold((Vec2::ZERO, 0.0), |(sum, count), it| (sum + it.body.pos, count + 1.0));
    let radius = tuning.huddle_radius() * slot_spacing(agents, tuning) * libm::sqrtf(count);
    // A launcher may stand as much further out as its shell needs to arm, or the huddle would silence it.
    let rules = &agent.weapon.rules;
    Some((sum / count, radius + rules.shot_by(&agent.body.as_ally()).arming.min(rules.range)))
}

/// The width of the widest passage that slots with these offsets do not fit through.
pub(crate) fn too_narrow(offsets: impl Iterator<Item = Vec2>, body_radius: f32, tuning: &Tuning) -> f32 {
    2.0 * (tuning.formation_squeeze() * offsets.fold(0.0, |widest, offset| greater(widest, offset.y.abs()))
        + body_radius)
}

/// Where a slot is, after walls have pushed it in. The anchor always sees it.
///
/// A slot that a wall cuts off folds towards the anchor, and drops back by the width that it lost, so that
/// a flank trails along the wall instead of piling up.
pub(crate) fn fold(grid: &Grid, anchor: Vec2, heading: Vec2, offset: Vec2, room: f32) -> Vec2 {
    let slot = reach(grid, anchor, heading.rotate(offset), room);
    let across = heading.perp_dot(slot - anchor);
    let lost = offset.y.abs() - across.abs();
    if lost < 0.01 {
        return slot;
    }
    reach(grid, anchor, heading.rotate(Vec2::new(offset.x - lost, across)), room)
}

/// The point at `offset` from `anchor`, or as near to it as leaves `room` to the walls.
pub(crate) fn reach(grid: &Grid, anchor: Vec2, offset: Vec2, room: f32) -> Vec2 {
    let point = match grid.raycast(anchor, anchor + offset) {
        Some(hit) => hit.point.move_towards(anchor, room),
        None => anchor + offset,
    };
    let eased = grid.push_out(point, room);
    if eased == point || grid.sees(anchor, eased) { eased } else { point }
}

/// Whether an open cell lies between two walls, along its row or its column, at most `width` apart.
///
/// Only a gap that lies across `heading` counts, unless the heading is too diagonal to tell. A pillar makes no
/// passage, since a formation flows round both sides of it.
#[inline]
pub(crate) fn is_passage(grid: &Grid, cell: Cell, heading: Vec2, width: f32) -> bool {
    let width = width as i32;
    let open = |dx, dy, most| {
        (1..most + 1).find(|&i| grid.is_wall(Cell::new(cell.x + dx * i, cell.y + dy * i))).map(|i| i - 1)
    };
    let is_side = |dx: i32, dy: i32, gap: i32| !is_pillar(grid, cell.offset(dx * (gap + 1), dy * (gap + 1)));
    let narrow = |dx: i32, dy: i32| {
        let gaps = open(-dx, -dy, width).and_then(|behind| Some((behind, open(dx, dy, width - behind)?)));
        gaps.is_some_and(|(behind, ahead)| is_side(-dx, -dy, behind) && is_side(dx, dy, ahead))
    };
    (heading.x.abs() > 0.3 && narrow(0, 1)) || (heading.y.abs() > 0.3 && narrow(1, 0))
}

fn is_pillar(grid: &Grid, wall: Cell) -> bool {
    let (mut cells, mut next) = (ArrayVec::<Cell, PILLAR>::from_iter([wall]), 0);
    while let Some(&cell) = cells.get(next) {
        for near in Cell::between(cell.offset(-1, -1), cell.offset(1, 1)) {
            if grid.is_wall(near) && !cells.contains(&near) && cells.try_push(near).is_err() {
                return false;
            }
        }
        next += 1;
    }
    true
}
