//! Circles against walls: whether one fits, and where it ends up when it is pushed.

use glam::Vec2;

use crate::{Cell, Grid};

/// An overlap this shallow is rounding, and counts as touching.
const TOUCH: f32 = 1e-3;
/// A circle narrower than a cell needs at most two pushes. The other passes are for larger circles.
const PUSHES: usize = 4;

impl Grid {
    /// Whether a circle overlaps no wall. Touching one is allowed.
    #[inline]
    pub fn fits(&self, centre: Vec2, radius: f32) -> bool {
        self.surely_open(centre - radius, centre + radius)
            || !self.is_wall(Cell::at(centre)) && self.search_walls(centre, radius - TOUCH).is_none()
    }

    /// The nearest point of any wall, if it is closer than `within`.
    #[inline]
    pub fn nearest_wall(&self, point: Vec2, within: f32) -> Option<Vec2> {
        if self.surely_open(point - within, point + within) { None } else { self.search_walls(point, within) }
    }

    fn search_walls(&self, point: Vec2, within: f32) -> Option<Vec2> {
        let mut nearest = None;
        let mut least = within * within;
        self.any_wall_in(point - within, point + within, |cell| {
            let on_wall = cell.nearest_point(point);
            if on_wall.distance_squared(point) < least {
                (nearest, least) = (Some(on_wall), on_wall.distance_squared(point));
            }
            false
        });
        nearest
    }

    /// Moves a circle out of the walls that it overlaps.
    ///
    /// The deepest overlap goes first, which is what keeps a circle from snagging on the seam between
    /// two walls. A circle with no open cell next to its centre stays where it is.
    #[inline]
    pub fn push_out(&self, centre: Vec2, radius: f32) -> Vec2 {
        if self.surely_open(centre - radius, centre + radius) {
            centre
        } else {
            self.push_from_walls(centre, radius)
        }
    }

    fn push_from_walls(&self, mut centre: Vec2, radius: f32) -> Vec2 {
        if self.is_wall(Cell::at(centre)) {
            match self.way_out(centre) {
                Some(open) => centre = open,
                None => return centre,
            }
        }
        for _ in 0..PUSHES {
            let Some(on_wall) = self.search_walls(centre, radius) else { break };
            let away = (centre - on_wall).try_normalize();
            let away = away.unwrap_or_else(|| (Cell::at(centre).centre() - on_wall).normalize_or_zero());
            let pushed = on_wall + away * radius;
            if pushed == centre {
                break;
            }
            centre = pushed;
        }
        centre
    }

    /// Moves a circle by `motion`, sliding along the walls that it meets, and returns its new centre.
    #[inline]
    pub fn slide(&self, centre: Vec2, motion: Vec2, radius: f32) -> Vec2 {
        let one_stride = motion.abs().element_sum() < 0.8 * radius.min(1.0);
        if one_stride { self.push_out(centre + motion, radius) } else { self.stride(centre, motion, radius) }
    }

    fn stride(&self, centre: Vec2, motion: Vec2, radius: f32) -> Vec2 {
        if !motion.is_finite() {
            return centre;
        }
        // A step shorter than the radius keeps the centre out of walls, so the push is never sideways.
        let motion = motion.clamp_length_max(2.0 * Self::MAX_SIDE as f32);
        let strides = (motion.length() / (0.9 * radius.max(0.01))) as u32 + 1;
        (0..strides).fold(centre, |at, _| self.push_out(at + motion / strides as f32, radius))
    }

    /// Whether a circle can go straight from `from` to `to` without overlapping a wall.
    pub fn fits_along(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        if self.surely_open_along(from, to, radius) {
            return true;
        }
        if !self.sees(from, to) {
            return false;
        }
        // A segment that misses a square is nearest to it at one of its own ends or the square's corners.
        let (span, limit) = (to - from, (radius - TOUCH).max(0.0) * (radius - TOUCH).max(0.0));
        let near_end = |cell: Cell, end: Vec2| cell.nearest_point(end).distance_squared(end) < limit;
        let near_corner = |corner: Vec2| {
            let (along, across) = (span.dot(corner - from), span.perp_dot(corner - from));
            along > 0.0 && along < span.length_squared() && across * across < limit * span.length_squared()
        };
        !self.any_wall_in(from.min(to) - radius, from.max(to) + radius, |cell| {
            let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|offset| cell.corner() + offset);
            near_end(cell, from) || near_end(cell, to) || corners.into_iter().any(near_corner)
        })
    }

    /// The nearest point in one of the open cells around a point that is inside a wall.
    fn way_out(&self, point: Vec2) -> Option<Vec2> {
        let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| Cell::at(point).offset(dx, dy)));
        around
            .filter(|&cell| !self.is_wall(cell))
            .map(|cell| cell.nearest_point(point).lerp(cell.centre(), 0.01))
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
    }

    /// Whether `test` accepts any wall that a rectangle touches, counting the ring of cells just outside the map.
    #[inline]
    fn any_wall_in(&self, min: Vec2, max: Vec2, mut test: impl FnMut(Cell) -> bool) -> bool {
        let (first, last) = (Cell::at(min), Cell::at(max));
        for y in first.y.max(-1)..last.y.min(self.height() as i32) + 1 {
            for x in first.x.max(-1)..last.x.min(self.width() as i32) + 1 {
                if self.is_wall(Cell::new(x, y)) && test(Cell::new(x, y)) {
                    return true;
                }
            }
        }
        false
    }
}
