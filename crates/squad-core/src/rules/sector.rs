//! The blade's version of the lane test: the sector that a swing cuts through.

use glam::Vec2;

use super::{
    lane::{AimPoint, Body, Lane, Verdict},
    segment::Segment,
    shot::Shot,
    sight::LineOfSight,
};
use crate::{kinds::weapon_def::WeaponDef, tuning::Tuning};

/// The shape of one blade's swing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sector {
    pub reach: f32,
    /// The direction of one edge, if the swing is along +x.
    edge: Vec2,
    /// How far from a swing's axis the lane registry keeps an ally's edge.
    pub reserve: f32,
}

impl Sector {
    pub fn new(blade: &WeaponDef, tuning: &Tuning) -> Self {
        Self {
            reach: blade.range_in(tuning),
            edge: blade.sector_edge(tuning),
            reserve: blade.swing_reserve(tuning),
        }
    }

    /// Whether a swing along `direction` touches a body whose centre is at `offset` from the one who swings.
    pub fn touches(&self, direction: Vec2, offset: Vec2, radius: f32) -> bool {
        self.distance(direction, offset) < radius
    }

    /// Checks a swing from one point at a target. The lane is the swing's axis.
    pub fn check<Id: Copy + PartialEq>(
        &self,
        shooter: Id,
        from: Vec2,
        AimPoint { aim: target, radius, .. }: AimPoint,
        bodies: &[Body<Id>],
        walls: &(impl LineOfSight + ?Sized),
    ) -> Lane<Id> {
        let direction = Segment::new(from, target).direction();
        let in_the_way =
            |ally: &&Body<Id>| ally.id != shooter && self.touches(direction, ally.pos - from, ally.radius);
        let verdict = if !self.touches(direction, target - from, radius) {
            Verdict::Range
        } else if !walls.sees(from, target) {
            Verdict::Wall
        } else {
            bodies.iter().find(in_the_way).map_or(Verdict::Clear, |ally| Verdict::Ally(ally.id))
        };
        Lane { verdict, ..self.plan(shooter, from, target) }
    }

    /// The axis of a swing from one point towards another, taken to be clear.
    pub fn plan<Id>(&self, shooter: Id, from: Vec2, target: Vec2) -> Lane<Id> {
        let path = Segment::new(from, from + Segment::new(from, target).direction() * self.reach);
        let shot = Shot { swing_reserve: self.reserve, ..Shot::default() };
        Lane { shooter, is_swing: true, path, verdict: Verdict::Clear, shot }
    }

    /// The distance from a point to the nearest point of the sector.
    fn distance(&self, direction: Vec2, offset: Vec2) -> f32 {
        let point = Vec2::new(direction.dot(offset), direction.perp_dot(offset).abs());
        if self.edge.perp_dot(point) <= 0.0 && point.x >= 0.0 {
            (point.length() - self.reach).max(0.0)
        } else {
            point.distance(self.edge * point.dot(self.edge).clamp(0.0, self.reach))
        }
    }
}
