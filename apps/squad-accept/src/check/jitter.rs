//! Jitter as a player would see it: an agent of a standing squad that goes to and fro.

use std::collections::{BTreeMap, VecDeque};

use squad_core::{AgentId, Sim, TICKS_PER_SECOND, Vec2, inspect::SquadState};

use super::finding::{Witness, Worst};

/// A move shorter than this is less than a pixel.
const VISIBLE: f32 = 0.04;
/// Two moves whose directions have a cosine below this are a turn about.
const ABOUT: f32 = -0.5;

#[derive(Default)]
pub struct Jitter {
    tracks: BTreeMap<AgentId, Track>,
    /// The most turns about by one agent within a second.
    pub most_turns: Worst,
}

struct Track {
    /// Where its last visible move ended.
    pos: Vec2,
    direction: Vec2,
    /// The ticks of its turns in the last second.
    turns: VecDeque<u64>,
}

impl Jitter {
    pub fn observe(&mut self, scene: &str, sim: &Sim) {
        if sim.tick() == 1 || sim.squads()[0].state() == SquadState::Advancing {
            self.tracks.clear();
        }
        for agent in sim.agents() {
            let fresh = Track { pos: agent.pos(), direction: Vec2::ZERO, turns: VecDeque::new() };
            let track = self.tracks.entry(agent.id()).or_insert(fresh);
            let (direction, length) = (agent.pos() - track.pos).normalize_and_length();
            if length >= VISIBLE {
                track.turns.retain(|&tick| sim.tick() - tick < u64::from(TICKS_PER_SECOND));
                track.turns.extend((direction.dot(track.direction) < ABOUT).then(|| sim.tick()));
                (track.pos, track.direction) = (agent.pos(), direction);
            }
            self.most_turns.offer(track.turns.len() as f64, || {
                Witness::new(scene, sim, agent.id(), "it went to and fro")
            });
        }
    }
}
