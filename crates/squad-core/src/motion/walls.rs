//! Moving a body of any size among walls.

use glam::Vec2;
use tile_map::Grid;

/// Where a body ends up when it tries a motion. It slides along walls, and never squeezes into a gap that is too narrow.
///
/// One that is in a wall already gets no deeper, and works its way out by at most `longest` a tick.
#[inline]
pub(super) fn move_among_walls(grid: &Grid, from: Vec2, motion: Vec2, (radius, longest): (f32, f32)) -> Vec2 {
    let to =
        if motion == Vec2::ZERO && grid.fits(from, radius) { from } else { grid.slide(from, motion, radius) };
    if radius < 0.5 && to == from + motion
        || to.distance(from) <= motion.length() + 1e-3 && grid.fits(to, radius)
    {
        return to;
    }
    match grid.nearest_wall(from, radius - 2e-3) {
        None => {
            Some(from.move_towards(to, motion.length())).filter(|&to| grid.fits(to, radius)).unwrap_or(from)
        }
        Some(wall) => {
            let (away, room) = (from - wall).normalize_and_length();
            let out = (away * (radius - room)).clamp_length_max(longest);
            let keeps_room = |to: &Vec2| grid.fits(*to, room) && grid.sees(from, *to);
            let tries = [motion + out, motion]
                .map(|motion| grid.slide(from, motion.clamp_length_max(longest), room.max(0.01)));
            tries.into_iter().find(keeps_room).unwrap_or(from)
        }
    }
}
