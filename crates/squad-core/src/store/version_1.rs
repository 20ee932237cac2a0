//! Version 1 of the snapshot, and its way to version 2. Binary formats depend on the order of these fields.

use alloc::vec::Vec;

use glam::Vec2;
use serde::Deserialize;
use tile_map::{Cell, Grid};

use super::version_2::{self as next, Errand, Wall, Weapon};
use crate::{
    body::{Respawn, swing::SwingPhase},
    command::{Aim, Formation, order::Fire},
    ids::{AgentId, BodyDefId, BodyId, BulletId, BystanderId, SquadId, TargetId, TeamId, WeaponId},
    map::Map,
    rules::{Segment, Verdict},
    squad::SquadState,
    stats::Tuned,
    time::TICK,
    tuning::Tuning,
};

#[derive(Deserialize)]
pub(super) struct World {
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
    shooter: BodyId,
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

impl From<World> for next::World {
    fn from(old: World) -> Self {
        let tuning = &old.tuning;
        let squads = |list: Vec<Squad>| list.into_iter().map(|squad| squad.upgrade(tuning)).collect();
        let bystanders = |list: Vec<Bystander>| list.into_iter().map(|it| it.upgrade(tuning)).collect();
        let cells = old
            .waiting
            .cells
            .into_iter()
            .map(|(cell, wall)| (cell, if wall { Wall::High } else { Wall::Open }));
        let Issued { squads: issued_squads, agents, targets, bystanders: issued_bystanders, bullets } =
            old.issued;
        Self {
            tick: old.tick,
            rows: Map::new(old.grid),
            waiting_tuning: old.waiting.tuning.map(Tuned),
            waited: 0,
            without: old.without.into(),
            weapons: Default::default(),
            bodies: Default::default(),
            squads: squads(old.squads),
            bystanders: bystanders(old.bystanders),
            targets: old.targets.into_iter().map(|target| target.upgrade(tuning)).collect(),
            bullets: old.bullets.into_iter().map(Bullet::upgrade).collect(),
            waiting: next::Waiting {
                places: Vec::new(),
                wounds: Vec::new(),
                cells: cells.collect(),
                squads: squads(old.waiting.squads),
                bystanders: bystanders(old.waiting.bystanders),
            },
            issued: next::Issued {
                squads: issued_squads,
                agents,
                targets,
                bystanders: issued_bystanders,
                bullets,
            },
            friendly_hits: old.friendly_hits,
            enemy_hits: 0,
            has_teams: false,
            swings: old.swings,
            aborted_swings: old.aborted_swings,
            tuning: Tuned(old.tuning),
        }
    }
}

/// A plain body with no team that cannot die.
fn body([pos, previous_pos, velocity]: [Vec2; 3], radius: f32, damage_taken: f32) -> next::Body {
    let (def, team, hp) = (BodyDefId::PLAIN, None, f32::INFINITY);
    let (next_team, top_speed, declared_speed, full_hp) = (team, 0.0, 0.0, hp);
    next::Body {
        def,
        team,
        next_team,
        pos,
        previous_pos,
        velocity,
        radius,
        top_speed,
        declared_speed,
        full_hp,
        hp,
        damage_taken,
    }
}

impl Squad {
    fn upgrade(self, tuning: &Tuning) -> next::Squad {
        next::Squad {
            id: self.id,
            anchor: self.anchor,
            previous_anchor: self.previous_anchor,
            heading: self.heading,
            state: self.state,
            idle_ticks: self.idle_ticks,
            shift: self.shift,
            formation: self.formation,
            column_head: self.column_head,
            aim: self.aim,
            designated: self.designated.map(BodyId::Target),
            picked: self.picked,
            journey: None,
            fire: Fire::Free,
            focus: None,
            ticket: None,
            calm: 0,
            slowed: 0,
            pressed: 0,
            agents: self.agents.into_iter().map(|agent| agent.upgrade(tuning)).collect(),
        }
    }
}

impl Agent {
    fn upgrade(self, tuning: &Tuning) -> next::Agent {
        let body =
            body([self.pos, self.previous_pos, self.velocity], tuning.body_radius(), self.damage_taken);
        let team = Some(TeamId::default());
        next::Agent {
            id: self.id,
            body: next::Body { team, next_team: team, top_speed: tuning.top_speed(), ..body },
            facing: self.facing,
            errand: self.errand,
            offset: self.offset,
            slot: self.slot,
            post: self.post,
            post_aim: self.post_aim,
            tried: self.tried,
            sight: self.sight.map(|(target, Lane { shooter, weapon, path, verdict })| next::Sight {
                foe: target.into(),
                outranked: false,
                to_edge: false,
                shooter,
                weapon,
                path,
                verdict,
            }),
            straggling: self.straggling,
            lag: self.lag,
            weapon: if self.weapon == Weapon::Blade { WeaponId::BLADE } else { WeaponId::RIFLE },
            spent: 0,
            swing: self.swing.map(|Swing { direction, phase, elapsed, duration }| next::Swing {
                direction,
                phase,
                elapsed,
                duration,
            }),
            waiting_for: None,
            refuge: None,
            stride: None,
            tangled: false,
            since_shot: self.timers.since_shot,
            since_solve: self.timers.since_solve,
            since_commit: self.timers.since_commit,
            stalled: self.timers.stalled,
            shoving: self.timers.shoving,
            squeezing: self.timers.squeezing,
            reloading: 0,
            giving_way: 0,
        }
    }
}

impl Target {
    fn upgrade(self, tuning: &Tuning) -> next::Target {
        let Self { id, pos, previous_pos, home, velocity, knock, displaced, hp, ticks_dead } = self;
        let body = next::Body {
            hp,
            full_hp: tuning.target_hp(),
            ..body([pos, previous_pos, velocity], tuning.target_radius(), 0.0)
        };
        let respawn = Respawn::WhereLastPlaced;
        next::Target {
            id,
            body,
            home,
            respawn,
            knock,
            displaced,
            ticks_dead,
            priority: 0,
            solid: false,
            held: None,
        }
    }
}

impl Bystander {
    fn upgrade(self, tuning: &Tuning) -> next::Bystander {
        let Self { id, pos, previous_pos, next_pos, top_speed, damage_taken } = self;
        let body = body([pos, previous_pos, (pos - previous_pos) / TICK], tuning.body_radius(), damage_taken);
        next::Bystander {
            id,
            body: next::Body { top_speed, declared_speed: top_speed, ..body },
            next_pos,
            reserved: None,
        }
    }
}

impl Bullet {
    fn upgrade(self) -> next::Bullet {
        let (Self { id, by, path, speed, damage, flown }, team, weapon) =
            (self, TeamId::default(), WeaponId::RIFLE);
        next::Bullet {
            id,
            by,
            team,
            weapon,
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
