//! Changes that wait until they are safe, so that none voids a shot in flight.
//!
//! The guard already counts waiting bodies, places, sides, speeds and radii, so no new shot prolongs a wait.

pub(crate) mod changes;
mod danger;
pub(crate) mod figures;
mod growth;
mod members;
pub(crate) mod queue;

use self::queue::Queue;
use crate::{
    body::{store::Bodies, table::Table},
    bullet::Bullet,
    map::Map,
    map::doors::Doors,
    squad::Squad,
    stats::Settings,
};

/// The parts of the world that a waiting change may alter, and the bullets that it waits for.
pub(crate) struct Changing<'a> {
    pub tick: u64,
    pub map: &'a mut Map,
    pub doors: &'a mut Doors,
    pub settings: &'a mut Settings,
    pub bodies: &'a mut Bodies,
    pub squads: &'a mut Table<Squad>,
    pub queue: &'a mut Queue,
    pub bullets: &'a [Bullet],
}
