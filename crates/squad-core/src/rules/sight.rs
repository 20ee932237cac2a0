//! All that the rules need to know about walls.

use glam::Vec2;
use tile_map::Grid;

/// The walls of a world. Implement it to use the lane test and the solver with your own physics.
pub trait LineOfSight {
    /// Whether no wall lies between two points.
    fn sees(&self, from: Vec2, to: Vec2) -> bool;

    /// Whether a body can walk straight from one point to the other and stand there.
    ///
    /// By default this casts rays along the middle and both flanks, and across the body at the far end.
    fn can_walk(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let ahead = (to - from).normalize_or(Vec2::X) * radius;
        let side = ahead.perp();
        self.sees(from, to + ahead)
            && self.sees(from + side, to + side)
            && self.sees(from - side, to - side)
            && self.sees(to - side, to + side)
    }
}

impl LineOfSight for Grid {
    #[inline]
    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        Grid::sees(self, from, to)
    }

    #[inline]
    fn can_walk(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.fits_along(from, to, radius)
    }
}

/// Walls that give one answer to every question, for a caller that knows it already.
pub(crate) struct Uniform(bool);

impl Uniform {
    pub const OPEN: Self = Self(true);
    pub const BLIND: Self = Self(false);
}

impl LineOfSight for Uniform {
    #[inline]
    fn sees(&self, _: Vec2, _: Vec2) -> bool {
        self.0
    }
}

/// Walls, and besides them whatever a test says would stop a bullet.
pub(crate) struct WallsAnd<'a, Walls: ?Sized, Stops>(pub &'a Walls, pub Stops);

impl<Walls: LineOfSight + ?Sized, Stops: Fn(Vec2, Vec2) -> bool> LineOfSight for WallsAnd<'_, Walls, Stops> {
    #[inline]
    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.0.sees(from, to) && !self.1(from, to)
    }
}
