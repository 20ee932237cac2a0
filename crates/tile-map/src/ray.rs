//! Rays, by the grid walk of Amanatides and Woo.

use glam::Vec2;

use crate::{Cell, Grid};

/// Where a ray first meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The wall. It is outside the map if the ray left the map.
    pub cell: Cell,
    /// The point at which the ray enters it.
    pub point: Vec2,
    /// How far that is from the ray's start.
    pub distance: f32,
}

impl Grid {
    /// The first wall on the way from `from` to `to`.
    ///
    /// A ray that passes exactly through a corner meets the walls on both sides of it. One that starts
    /// in a wall, or has an end that is not finite, hits at once.
    #[inline]
    pub fn raycast(&self, from: Vec2, to: Vec2) -> Option<RayHit> {
        if self.surely_open_along(from, to, 0.0) { None } else { self.first_hit(from, to) }
    }

    fn first_hit(&self, from: Vec2, to: Vec2) -> Option<RayHit> {
        let (cell, share) = self.walk(from, to)?;
        let point = if share > 0.0 { from + (to - from) * share } else { from };
        Some(RayHit { cell, point, distance: if share > 0.0 { from.distance(point) } else { 0.0 } })
    }

    /// Whether no wall lies between two points. Swapping them never changes the answer.
    #[inline]
    pub fn sees(&self, a: Vec2, b: Vec2) -> bool {
        self.scan(a, b).unwrap_or_else(|| {
            // Always walking from the same end makes rounding the same both ways.
            let (from, to) = if (a.x, a.y) <= (b.x, b.y) { (a, b) } else { (b, a) };
            self.walk(from, to).is_none()
        })
    }

    /// The first wall, and the share of the segment that comes before it.
    pub(crate) fn walk(&self, from: Vec2, to: Vec2) -> Option<(Cell, f32)> {
        let (mut cell, end) = (Cell::at(from), Cell::at(to));
        if self.is_wall(cell) || !to.is_finite() {
            return Some((cell, 0.0));
        }
        let mut x = Axis::new(from.x, to.x, cell.x, end.x);
        let mut y = Axis::new(from.y, to.y, cell.y, end.y);
        while x.lines_left > 0 || y.lines_left > 0 {
            // Cross-multiplied, so that a ray along an axis divides by nothing.
            let (reach_x, reach_y) = (x.to_line * y.length, y.to_line * x.length);
            let cross_x = y.lines_left == 0 || (x.lines_left > 0 && reach_x <= reach_y);
            let cross_y = x.lines_left == 0 || (y.lines_left > 0 && reach_y <= reach_x);
            if cross_x && cross_y {
                let beside = [cell.offset(x.step, 0), cell.offset(0, y.step)];
                if let Some(wall) = beside.into_iter().find(|&cell| self.is_wall(cell)) {
                    return Some((wall, x.share()));
                }
            }
            cell.x += if cross_x { x.step } else { 0 };
            cell.y += if cross_y { y.step } else { 0 };
            if self.is_wall(cell) {
                return Some((cell, if cross_x { x.share() } else { y.share() }));
            }
            if cross_x {
                x.cross();
            }
            if cross_y {
                y.cross();
            }
        }
        None
    }
}

/// A walk's progress along one axis. In `f64`, differences of `f32` values are exact enough to tell a
/// corner from a near miss.
struct Axis {
    step: i32,
    /// Counting the grid lines to cross ends the walk whatever rounding does.
    lines_left: u32,
    to_line: f64,
    length: f64,
}

impl Axis {
    #[inline]
    fn new(from: f32, to: f32, first: i32, last: i32) -> Self {
        let inside = f64::from(from) - f64::from(first);
        let (step, to_line) = if last > first { (1, 1.0 - inside) } else { (-1, inside) };
        Self {
            step,
            lines_left: first.abs_diff(last),
            to_line,
            length: (f64::from(to) - f64::from(from)).abs(),
        }
    }

    #[inline]
    fn cross(&mut self) {
        self.lines_left -= 1;
        self.to_line += 1.0;
    }

    #[inline]
    fn share(&self) -> f32 {
        (self.to_line / self.length) as f32
    }
}
