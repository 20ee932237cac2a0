//! Moving bodies: where each agent means to go, what pushes it, who goes first in traffic, and what stops a step.

pub(crate) mod agents;
mod close_quarters;
mod collision;

pub(crate) mod doors;
pub(crate) mod drift;
mod errands;
mod intent;
mod lane_avoidance;
pub(crate) mod neighbours;
pub(crate) mod steering;
pub(crate) mod traffic;
mod walkers;
mod walls;

use alloc::vec::Vec;

use glam::Vec2;

use self::{neighbours::Neighbours, traffic::Traffic};
use crate::{ids::BodyId, memory::make_room, space::Obstacle};

/// Working memory for the phases that move bodies. None of it means anything after its tick.
#[derive(Debug, Default)]
pub(crate) struct MotionScratch {
    pub near: Neighbours,
    pub traffic: Traffic,
    pub walkers: walkers::Walkers,
    /// The doors that somebody wants open.
    pub wanted_doors: Vec<tile_map::Cell>,
    /// For each agent in order, how it means to move.
    pub velocities: Vec<Vec2>,
    /// For each agent, the point that it walks towards.
    goals: Vec<Vec2>,
    /// The solid bodies round one that is moving, or round a squad in traffic.
    pub solids: Vec<(BodyId, Obstacle)>,
}

impl MotionScratch {
    pub fn make_room(&mut self, allies: usize, bodies: usize) {
        self.near.make_room(allies, bodies);
        self.traffic.make_room(allies);
        make_room(&mut self.velocities, allies);
        make_room(&mut self.goals, allies);
        make_room(&mut self.wanted_doors, 8 * allies);
        make_room(&mut self.solids, allies + bodies);
    }
}
