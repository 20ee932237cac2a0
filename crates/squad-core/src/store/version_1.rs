//! Reading version 1 of the snapshot. Binary formats depend on the order of these fields, so it must not change.

use alloc::vec::Vec;

use glam::Vec2;
use serde::Deserialize;
use tile_map::{Cell, Grid};

use crate::{
    AgentId, Aim, AllyId, BodyDefId, BodyId, BulletId, BystanderId, Errand, Formation, Respawn, Segment,
    SquadId, SquadState, SwingPhase, TargetId, TeamId, Tuning, Verdict, Weapon, WeaponId, Without,
    rules::shot::Shot,
    world::{
        agent::{self, Sight},
        allies::Allies,
        body::BodyState,
        state::{self, Settings, Tally, Tuned},
    },
};

#[derive(Deserialize)]
pub(super) struct State {
    tick: u64,
    grid: Grid,
    tuning: Tuning,
    without: u8,
    squads: Vec<Squad>,
    targets: Vec<Target>,
    bystanders: Vec<Bystander>,
    bullets: Vec<Bullet>,
    waiting: Waiting,
    issued: Issued,
    friendly_hits: u64,
    #[serde(default)]
    swings: u64,
    #[serde(default)]
    aborted_swings: u64,
}

#[derive(Deserialize)]
struct Waiting {
    tuning: Option<Tuning>,
    cells: Vec<(Cell, bool)>,
    squads: Vec<Squad>,
    bystanders: Vec<Bystander>,
}

#[derive(Deserialize)]
struct Issued {
    squads: u32,
    agents: u32,
    targets: u32,
    bystanders: u32,
    bullets: u64,
}

#[derive(Deserialize)]
struct Squad {
    id: SquadId,
    agents: Vec<Agent>,
    anchor: Vec2,
    previous_anchor: Vec2,
    heading: Vec2,
    state: SquadState,
    idle_ticks: u32,
    shift: bool,
    formation: Formation,
    column_head: Option<Vec2>,
    aim: Aim,
    designated: Option<TargetId>,
    picked: bool,
}

#[derive(Deserialize)]
struct Agent {
    id: AgentId,
    pos: Vec2,
    previous_pos: Vec2,
    velocity: Vec2,
    facing: Vec2,
    errand: Errand,
    offset: Vec2,
    slot: Vec2,
    post: Option<Vec2>,
    post_aim: Option<Vec2>,
    tried: [Option<Vec2>; 4],
    sight: Option<(TargetId, Lane)>,
    straggling: bool,
    lag: f32,
    damage_taken: f32,
    #[serde(default)]
    weapon: Weapon,
    #[serde(default)]
    swing: Option<Swing>,
    timers: Timers,
}

#[derive(Deserialize)]
struct Lane {
    shooter: AllyId,
    #[serde(default)]
    weapon: Weapon,
    path: Segment,
    verdict: Verdict,
}

#[derive(Deserialize)]
struct Swing {
    direction: Vec2,
    phase: SwingPhase,
    elapsed: u32,
    duration: u32,
}

#[derive(Deserialize)]
struct Timers {
    since_shot: u32,
    since_solve: u32,
    since_commit: u32,
    stalled: u32,
    shoving: u32,
    squeezing: u32,
}

#[derive(Deserialize)]
struct Target {
    id: TargetId,
    pos: Vec2,
    previous_pos: Vec2,
    home: Vec2,
    velocity: Vec2,
    #[serde(default)]
    knock: Vec2,
    #[serde(default)]
    displaced: Vec2,
    hp: f32,
    ticks_dead: u32,
}

#[derive(Deserialize)]
struct Bystander {
    id: BystanderId,
    pos: Vec2,
    previous_pos: Vec2,
    next_pos: Vec2,
    top_speed: f32,
    damage_taken: f32,
}

#[derive(Deserialize)]
struct Bullet {
    id: BulletId,
    by: AgentId,
    path: Segment,
    speed: f32,
    damage: f32,
    flown: f32,
}

impl From<State> for state::State {
    fn from(old: State) -> Self {
        let mut new = Self::new(old.grid, old.tuning, Without(old.without.into()));
        new.settings.waiting_tuning = old.waiting.tuning.map(Tuned);
        let allies = |squads: Vec<Squad>, bystanders: Vec<Bystander>| Allies {
            squads: squads.into_iter().map(|squad| squad.migrate(&new.settings)).collect(),
            bystanders: bystanders.into_iter().map(|bystander| bystander.migrate(&new.settings)).collect(),
            ..Allies::default()
        };
        new.allies = allies(old.squads, old.bystanders);
        new.waiting.allies = allies(old.waiting.squads, old.waiting.bystanders);
        new.waiting.cells = old.waiting.cells.into_iter().map(|(cell, wall)| (cell, wall.into())).collect();
        new.targets =
            old.targets.into_iter().map(|target| target.migrate(&new.settings)).collect::<Vec<_>>().into();
        new.bullets = old.bullets.into_iter().map(Bullet::migrate).collect();
        let Issued { squads, agents, targets, bystanders, bullets } = old.issued;
        Self {
            tick: old.tick,
            issued: state::Issued { squads, agents, targets, bystanders, bullets },
            tally: Tally {
                friendly_hits: old.friendly_hits,
                swings: old.swings,
                aborted_swings: old.aborted_swings,
                ..Tally::default()
            },
            ..new
        }
    }
}

impl Squad {
    fn migrate(self, settings: &Settings) -> crate::Squad {
        let Self { id, anchor, previous_anchor, heading, state, idle_ticks, shift, formation, .. } = self;
        let Self { column_head, aim, designated, picked, .. } = self;
        let agents = self.agents.into_iter().map(|agent| agent.migrate(settings)).collect();
        crate::Squad {
            agents,
            previous_anchor,
            heading,
            state,
            idle_ticks,
            shift,
            formation,
            column_head,
            aim,
            designated: designated.map(BodyId::Target),
            picked,
            ..crate::Squad::new(id, anchor, Vec::new())
        }
    }
}

impl Agent {
    fn migrate(self, settings: &Settings) -> crate::Agent {
        let Self { id, pos, previous_pos, velocity, damage_taken, .. } = self;
        let Self { facing, offset, slot, post, post_aim, tried, straggling, lag, .. } = self;
        let Timers { since_shot, since_solve, since_commit, stalled, shoving, squeezing } = self.timers;
        let body = settings.fit_new(
            BodyId::Agent(id),
            BodyState { previous_pos, velocity, damage_taken, ..BodyState::new(BodyDefId::PLAIN, pos) },
        );
        let blank = crate::Agent::new(
            id,
            body.on(Some(TeamId::default())),
            self.weapon.into(),
            self.errand,
            since_shot,
        );
        crate::Agent {
            facing,
            offset,
            slot,
            post,
            post_aim,
            tried,
            straggling,
            lag,
            sight: self.sight.map(|(target, Lane { shooter, weapon, path, verdict })| Sight {
                foe: target.into(),
                outranked: false,
                to_edge: false,
                lane: crate::Lane { shooter, weapon, path, verdict, shot: Shot::default() },
            }),
            swing: self.swing.map(|Swing { direction, phase, elapsed, duration }| crate::Swing {
                direction,
                phase,
                elapsed,
                duration,
            }),
            timers: agent::Timers { since_solve, since_commit, stalled, shoving, squeezing, ..blank.timers },
            ..blank
        }
    }
}

impl Target {
    fn migrate(self, settings: &Settings) -> crate::Target {
        let Self { id, pos, previous_pos, home, velocity, knock, displaced, hp, ticks_dead } = self;
        let body = BodyState {
            previous_pos,
            velocity,
            hp,
            ..settings.fit_new(BodyId::Target(id), BodyState::new(BodyDefId::PLAIN, pos))
        };
        crate::Target {
            home,
            knock,
            displaced,
            ticks_dead,
            ..crate::Target::new(id, body, Respawn::WhereLastPlaced)
        }
    }
}

impl Bystander {
    fn migrate(self, settings: &Settings) -> crate::Bystander {
        let Self { id, pos, previous_pos, next_pos, top_speed, damage_taken } = self;
        let mut body = BodyState {
            declared_speed: top_speed,
            damage_taken,
            ..BodyState::new(BodyDefId::PLAIN, previous_pos)
        };
        body.step_to(pos);
        crate::Bystander { id, body: settings.fit_new(BodyId::Bystander(id), body), next_pos, reserved: None }
    }
}

impl Bullet {
    fn migrate(self) -> crate::Bullet {
        let Self { id, by, path, speed, damage, flown } = self;
        crate::Bullet {
            id,
            by,
            weapon: WeaponId::RIFLE,
            team: TeamId::default(),
            foe: None,
            path,
            speed,
            damage,
            blast_radius: 0.0,
            arming: 0.0,
            flown,
        }
    }
}
