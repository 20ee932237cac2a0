//! Fighting: choosing a foe and a post, keeping lanes, firing, the flight of bullets, blades, damage and death.

pub(crate) mod aim;
pub(crate) mod aimer;
pub(crate) mod blades;
pub(crate) mod chooser;
pub(crate) mod claims;
pub(crate) mod damage;
pub(crate) mod decisions;
pub(crate) mod engage;
pub(crate) mod fire;
pub(crate) mod flight;
pub(crate) mod foes;
pub(crate) mod host_shots;
pub(crate) mod lanes;
mod legs;
pub(crate) mod manual_aim;
pub(crate) mod posts;
pub(crate) mod respawn;
mod screen;
pub(crate) mod struck;

use alloc::{collections::VecDeque, vec::Vec};

use glam::Vec2;

use self::{chooser::Contender, foes::NearFoes, lanes::NearLanes};
use crate::{
    ids::BodyId,
    memory::make_room,
    rules::{choice::Standing, lane::AimPoint},
    space::near_squad::NearAllies,
};

/// What has been counted since the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Bullets. Each pellet of a fan counts, and so does each further leg.
    pub shots: u64,
    /// How many of those were further legs.
    pub legs: u64,
    /// The legs that the guard held back.
    pub legs_held: u64,
    /// Bullets and blasts that hit their own team or a neutral.
    pub friendly_hits: u64,
    /// Those that hit a body of another team.
    pub enemy_hits: u64,
    /// The swings that blades have begun.
    pub swings: u64,
    /// How many of those an ally aborted by stepping in.
    pub aborted_swings: u64,
}

/// Working memory for the phases of a fight. None of it means anything after the phase that fills it.
#[derive(Debug, Default)]
pub(crate) struct CombatScratch {
    pub friends: NearAllies,
    pub foes: NearFoes,
    pub lanes: NearLanes,
    /// The foes that one agent considers as it aims.
    pub ranking: Vec<Contender>,
    /// The foes in the cone of one squad's manual aim, by distance and id.
    pub in_cone: Vec<(u32, BodyId)>,
    /// The foes near the agent that the solver is running for, in the lists that it takes.
    pub centres: Vec<Vec2>,
    pub shapes: Vec<AimPoint>,
    pub standings: Vec<Standing>,
    /// The bodies that one blast or cut reaches.
    pub victims: Vec<BodyId>,
    /// The legs that have yet to make their first sweep.
    pub legs: VecDeque<crate::bullet::Bullet>,
}

impl CombatScratch {
    pub fn make_room(&mut self, allies: usize, bodies: usize, bullets: usize) {
        self.legs.reserve(bullets);
        self.friends.make_room(allies);
        self.foes.make_room(bodies);
        self.lanes.make_room(allies);
        make_room(&mut self.ranking, bodies);
        make_room(&mut self.in_cone, bodies);
        make_room(&mut self.centres, bodies);
        make_room(&mut self.shapes, bodies);
        make_room(&mut self.standings, bodies);
        make_room(&mut self.victims, bodies);
    }
}
