//! Everything that decides a simulation's future. A snapshot holds this and nothing else.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::{
    allies::Allies,
    body::{BodyState, Build},
    copy::clone_in_place,
    level::{Level, Wall},
    targets::{Targets, find_target},
};
use crate::{
    AllyId, BodyDef, BodyId, Bullet, Squad, SquadId, Target, TargetId, TeamId, Tuning, WeaponDef, Without,
    kinds::catalogue::Catalogue,
};

/// Each list is in order of id.
#[derive(Debug, PartialEq)]
pub(crate) struct State {
    pub tick: u64,
    pub level: Level,
    pub settings: Settings,
    pub allies: Allies,
    pub targets: Targets,
    pub bullets: Vec<Bullet>,
    pub waiting: Waiting,
    pub issued: Issued,
    pub tally: Tally,
}

clone_in_place!(State { tick, level, settings, allies, targets, bullets, waiting, issued, tally });

/// What the rules are played with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub tuning: Tuned,
    /// A tuning that was accepted, but is not yet safe to play with.
    pub waiting_tuning: Option<Tuned>,
    /// For how many ticks there has been a waiting tuning.
    pub waited: u32,
    pub without: Without,
    pub weapons: Catalogue<WeaponDef>,
    pub bodies: Catalogue<BodyDef>,
}

/// A tuning as part of the state, which is stored as its differences from the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tuned(pub Tuning);

/// Changes to the world that were accepted, but are not yet safe to make.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Waiting {
    /// Each cell, and what is to stand in it.
    pub cells: Vec<(Cell, Wall)>,
    pub allies: Allies,
    /// Allies that are in the world, and where each is to be placed.
    pub places: Vec<(AllyId, Vec2)>,
    /// Damage that the host has dealt, in order. A negative amount heals.
    pub wounds: Vec<(BodyId, f32)>,
}

clone_in_place!(Waiting { cells, allies, places, wounds });

/// How many ids of each kind have been given out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Issued {
    pub squads: u32,
    pub agents: u32,
    pub targets: u32,
    pub bystanders: u32,
    pub bullets: u64,
}

/// What has been counted since the start.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub friendly_hits: u64,
    pub enemy_hits: u64,
    /// Whether two teams have been in the world at once.
    pub has_teams: bool,
    pub swings: u64,
    pub aborted_swings: u64,
}

impl Settings {
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.tuning.0
    }

    /// The tuning that is in effect, or will be once it is safe.
    pub fn requested_tuning(&self) -> &Tuning {
        &self.waiting_tuning.as_ref().unwrap_or(&self.tuning).0
    }

    /// What a body is to be under the tuning in effect.
    pub fn build(&self, id: BodyId, body: &BodyState) -> Build {
        Build::of(id, &self.def_of(body), body.declared_speed, self.tuning())
    }

    /// What a body is to be under the tuning that was last asked for.
    pub fn coming_build(&self, id: BodyId, body: &BodyState) -> Build {
        Build::of(id, &self.def_of(body), body.declared_speed, self.requested_tuning())
    }

    fn def_of(&self, body: &BodyState) -> BodyDef {
        self.bodies.get(body.def.0).map_or(BodyDef::new(), |(_, def)| def)
    }

    /// Brings a body in line with the settings as far as that endangers nobody. A target needs no protection,
    /// so it goes all the way.
    pub fn refit(&self, id: BodyId, body: &mut BodyState) {
        let build = self.build(id, body);
        body.refit(build, self.coming_build(id, body));
        if id.ally().is_none() {
            body.grow(build);
        }
    }

    /// Gives a body that is not in the world yet its full size, speed and health.
    pub fn fit_new(&self, id: BodyId, mut body: BodyState) -> BodyState {
        self.refit(id, &mut body);
        body.grow(self.build(id, &body));
        body
    }
}

impl State {
    pub fn new(grid: Grid, tuning: Tuning, without: Without) -> Self {
        Self {
            tick: 0,
            level: Level::new(grid),
            settings: Settings {
                tuning: Tuned(tuning),
                waiting_tuning: None,
                waited: 0,
                without,
                weapons: Catalogue::default(),
                bodies: Catalogue::default(),
            },
            allies: Allies::default(),
            targets: Targets::default(),
            bullets: Vec::new(),
            waiting: Waiting::default(),
            issued: Issued::default(),
            tally: Tally::default(),
        }
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        self.level.grid()
    }

    /// A squad that is in the world, or waiting to enter it.
    pub fn squad_mut(&mut self, id: SquadId) -> Option<&mut Squad> {
        let mut lists = [&mut self.allies, &mut self.waiting.allies].into_iter();
        lists.find_map(|allies| allies.squad_index(id).map(|index| allies.squads[index].woken()))
    }

    pub fn target_mut(&mut self, id: TargetId) -> Option<&mut Target> {
        self.targets.by_id_mut(id)
    }

    /// A body that is in the world, or waiting to enter it.
    pub fn body(&self, id: BodyId) -> Option<&BodyState> {
        match (id, id.ally()) {
            (BodyId::Target(id), _) => Some(&find_target(&self.targets, id)?.body),
            (_, ally) => self.allies.body(ally?).or_else(|| self.waiting.allies.body(ally?)),
        }
    }

    pub fn body_mut(&mut self, id: BodyId) -> Option<&mut BodyState> {
        match (id, id.ally()) {
            (BodyId::Target(id), _) => Some(&mut self.target_mut(id)?.body),
            (_, ally) => self.allies.body_mut(ally?).or(self.waiting.allies.body_mut(ally?)),
        }
    }

    /// Takes a body out of the world or the waiting list, and says whether it was there.
    pub fn remove(&mut self, id: BodyId) -> bool {
        self.waiting.places.retain(|&(placed, _)| BodyId::from(placed) != id);
        match (id, id.ally()) {
            (BodyId::Target(id), _) => self.targets.remove(id),
            (_, ally) => {
                ally.is_some_and(|ally| self.allies.remove(ally) || self.waiting.allies.remove(ally))
            }
        }
    }

    /// Takes note that a body is about to be on a team.
    pub fn note_team(&mut self, team: TeamId) {
        // Until there are teams, any body that has one has the same.
        let other = self
            .allies
            .bodies()
            .chain(self.waiting.allies.bodies())
            .find_map(|(_, it)| it.team.or(it.next_team));
        self.tally.has_teams |= other.is_some_and(|other| other != team);
    }

    /// Whether a body is one that a team never hits.
    pub fn is_friend(&self, id: BodyId, team: TeamId) -> bool {
        id.ally().is_some() && self.body(id).is_some_and(|body| team.protects(body.team))
    }

    /// Each ally that is waiting to be placed, with where it is to be.
    pub fn ghosts(&self) -> impl Iterator<Item = (AllyId, Vec2, &BodyState)> {
        self.waiting.places.iter().filter_map(|&(id, pos)| Some((id, pos, self.allies.body(id)?)))
    }

    /// Brings every body in line with the settings, after they have changed.
    pub fn refit_bodies(&mut self) {
        for (id, body) in self.allies.bodies_mut().chain(self.waiting.allies.bodies_mut()) {
            self.settings.refit(id.into(), body);
        }
        for target in self.targets.stir_all() {
            self.settings.refit(target.id.into(), &mut target.body);
        }
    }
}
