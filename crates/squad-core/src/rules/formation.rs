//! The shapes that a squad keeps, and how they give way to walls.

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::greater;

/// A wedge or a line takes this many abreast; more agents form further ranks.
/// Fixed, since it is the shape that makes a formation what it is, and `slot_spacing` scales that.
const RANK: usize = 5;
/// Each pair in a wedge is this far out and back from the one before, in slot spacings.
/// Fixed, since it is the shape of a wedge, which `slot_spacing` scales.
const WEDGE_STEP: Vec2 = Vec2::new(-0.64, 0.77);
/// A formation squeezes to this share of its width before it becomes a column.
/// Fixed, since any narrower and neighbours overlap; `column_width` tunes when a column forms.
const SQUEEZE: f32 = 0.7;

/// The shape that a squad keeps where it has room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Formation {
    /// An arrowhead.
    #[default]
    Wedge,
    /// Abreast.
    Line,
    /// A circle around the anchor.
    Ring,
}

impl Formation {
    /// Every formation.
    pub const ALL: &[Formation] = &[Self::Wedge, Self::Line, Self::Ring];

    /// The formation's name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wedge => "wedge",
            Self::Line => "line",
            Self::Ring => "ring",
        }
    }

    /// Slot `index` of `count`, in slot spacings from the anchor: x is forwards and y is to the side.
    pub(crate) fn offset(self, index: usize, count: usize) -> Vec2 {
        let (rank, file) = (index / RANK, index % RANK);
        let ahead = (count.div_ceil(RANK) - 1) as f32 / 2.0 - rank as f32;
        match self {
            _ if count == 1 => Vec2::ZERO,
            Self::Wedge => {
                let (pair, side) = (file.div_ceil(2) as f32, if file % 2 == 0 { 1.0 } else { -1.0 });
                Vec2::new(ahead + WEDGE_STEP.x * (pair - 1.0), WEDGE_STEP.y * pair * side)
            }
            Self::Line => Vec2::new(ahead, file as f32 - ((count - rank * RANK).min(RANK) - 1) as f32 / 2.0),
            Self::Ring => {
                let half_angle = core::f32::consts::PI / count as f32;
                Vec2::from_angle(2.0 * half_angle * index as f32) * (0.5 / libm::sinf(half_angle))
            }
        }
    }
}

/// The width of the widest passage that slots with these offsets do not fit through.
pub(crate) fn too_narrow(offsets: impl Iterator<Item = Vec2>, body_radius: f32) -> f32 {
    2.0 * (SQUEEZE * offsets.fold(0.0, |widest, offset| greater(widest, offset.y.abs())) + body_radius)
}

/// Where a slot is, once walls have had their say. The anchor always sees it.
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
/// Only a gap that lies across `heading` counts, unless the heading is too diagonal to tell.
#[inline]
pub(crate) fn is_passage(grid: &Grid, cell: Cell, heading: Vec2, width: f32) -> bool {
    let width = width as i32;
    let open = |dx, dy, most| {
        (1..most + 1).find(|&i| grid.is_wall(Cell::new(cell.x + dx * i, cell.y + dy * i))).map(|i| i - 1)
    };
    let narrow =
        |dx: i32, dy: i32| open(-dx, -dy, width).is_some_and(|behind| open(dx, dy, width - behind).is_some());
    (heading.x.abs() > 0.3 && narrow(0, 1)) || (heading.y.abs() > 0.3 && narrow(1, 0))
}
