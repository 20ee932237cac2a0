//! A fingerprint of the state that is the same on every platform.

use core::fmt;

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::state::{Issued, State, Waiting};
use crate::{Agent, Aim, Bullet, Bystander, Sim, Squad, Swing, Target, Tuning, world::agent::Timers};

/// A fingerprint of everything that decides a simulation's future. It prints as 16 hexadecimal digits.
///
/// It finds accidents such as a desynchronised peer. It is no defence against a forger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(u64);

impl StateHash {
    /// The hash as a number.
    pub fn to_bits(self) -> u64 {
        self.0
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Sim {
    /// The fingerprint of the present state. Its cost does not depend on the size of the map.
    pub fn hash(&self) -> StateHash {
        let mut digest = Digest(self.walls_hash);
        self.state.feed(&mut digest);
        StateHash(digest.0)
    }

    /// The fingerprint of the walls alone, at no cost. It tells a host when what it built from them is out of date.
    pub fn walls_hash(&self) -> u64 {
        self.walls_hash
    }
}

/// One wall's share of the map's hash. Shares combine by exclusive or, so a door toggles its own.
pub(super) fn wall(cell: Cell) -> u64 {
    let mut digest = Digest(0);
    (cell, 0_u32).feed(&mut digest);
    digest.0
}

pub(super) fn walls(grid: &Grid) -> u64 {
    let size = !wall(Cell::new(grid.width() as i32, grid.height() as i32));
    grid.cells().filter(|&cell| grid.is_wall(cell)).fold(size, |hash, cell| hash ^ wall(cell))
}

struct Digest(u64);

trait Feed {
    fn feed(&self, digest: &mut Digest);
}

impl Feed for u64 {
    #[inline]
    fn feed(&self, digest: &mut Digest) {
        let mixed = (digest.0 ^ self).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        digest.0 = mixed ^ mixed >> 29;
    }
}

/// Implements [`Feed`] by feeding a list of other values. A pattern that names every field of a struct
/// stops compiling when a field is added.
macro_rules! feeds {
    ($($kind:ty, $this:pat => [$($part:expr),*];)*) => {$(
        impl Feed for $kind {
            #[inline]
            fn feed(&self, digest: &mut Digest) {
                let $this = self;
                $($part.feed(digest);)*
            }
        }
    )*};
}

feeds! {
    u32, number => [u64::from(*number)];
    bool, flag => [u64::from(*flag)];
    // Adding zero turns -0 into 0.
    f32, number => [(number + 0.0).to_bits()];
    Vec2, point => [point.x, point.y];
    Cell, cell => [(cell.x as u32), (cell.y as u32)];
    Tuning, tuning => [tuning.values()];
    Aim, aim => [match *aim { Aim::Auto => None, Aim::Manual(degrees) => Some(degrees) }];
    Timers, Timers { since_shot, since_solve, since_commit, stalled, shoving, squeezing }
        => [since_shot, since_solve, since_commit, stalled, shoving, squeezing];
    Swing, Swing { direction, phase, elapsed, duration } => [direction, (*phase as u32), elapsed, duration];
    Agent, Agent {
        id, pos, previous_pos: _, velocity, facing, errand, offset, slot, post, post_aim, tried, sight, straggling, lag, damage_taken,
        weapon, swing, timers,
    } => [
        id.0, pos, velocity, facing, (*errand as u32), offset, slot, post, post_aim, tried, straggling, lag, damage_taken, timers,
        (*weapon as u32), swing,
        sight.map(|(target, lane)| {
            let verdict = (lane.verdict.is_clear(), lane.verdict.blocker().is_some());
            ((target.0, verdict), (lane.path.start(), lane.path.end()))
        })
    ];
    Squad, Squad {
        id, agents, anchor, previous_anchor: _, heading, state, idle_ticks, shift, formation, column_head, aim,
        designated, picked,
    } => [
        id.0, agents, anchor, heading, (*state as u32), idle_ticks, shift, (*formation as u32), column_head, aim,
        designated.map(|target| target.0), picked
    ];
    Target, Target { id, pos, previous_pos: _, home, velocity, knock, displaced, hp, ticks_dead }
        => [id.0, pos, home, velocity, knock, displaced, hp, ticks_dead];
    Bystander, Bystander { id, pos, previous_pos: _, next_pos, top_speed, damage_taken }
        => [id.0, pos, next_pos, top_speed, damage_taken];
    Bullet, Bullet { id, by, path, speed, damage, flown } => [id.0, by.0, path.start(), path.end(), speed, damage, flown];
    Waiting, Waiting { tuning, cells, squads, bystanders } => [tuning, cells, squads, bystanders];
    Issued, Issued { squads, agents, targets, bystanders, bullets } => [squads, agents, targets, bystanders, bullets];
    State, State {
        tick, grid: _, tuning, without, squads, targets, bystanders, bullets, waiting, issued, friendly_hits, swings,
        aborted_swings,
    } => [
        tick, tuning, u32::from(without.0), squads, targets, bystanders, bullets, waiting, issued, friendly_hits, swings,
        aborted_swings
    ];
}

impl<A: Feed, B: Feed> Feed for (A, B) {
    fn feed(&self, digest: &mut Digest) {
        self.0.feed(digest);
        self.1.feed(digest);
    }
}

impl<T: Feed> Feed for Option<T> {
    fn feed(&self, digest: &mut Digest) {
        self.as_slice().feed(digest);
    }
}

impl<T: Feed> Feed for [T] {
    fn feed(&self, digest: &mut Digest) {
        (self.len() as u64).feed(digest);
        self.iter().for_each(|item| item.feed(digest));
    }
}
