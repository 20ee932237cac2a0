//! The name and the default of everything that is stored.
//!
//! This is a file format, apart from the private structs that it fills. A name or a default in it never changes, and
//! a new field has a default under which the simulation plays as it did without it.

use alloc::{borrow::ToOwned, sync::Arc, vec::Vec};

use arrayvec::ArrayVec;
use glam::Vec2;
use tile_map::Cell;

use super::{
    hash::{Digest, Feed},
    record::records,
};
use crate::{
    body::walk::{Course, Goal, Walk, WalkStatus, Walking},
    body::{
        BodyState, Drift, Mover, Respawn, Side, Spawn,
        agent::{Agent, Clocks, Errand, Sight, Timers},
        bystander::Bystander,
        gait::{CellStep, Gait, StepKind},
        store::Bodies,
        swing::{Swing, SwingPhase},
        table::Table,
        target::Target,
    },
    bullet::Bullet,
    combat::Tally,
    combat::struck::StruckBodies,
    command::{
        Aim, Command, Formation,
        order::{Fire, Order},
    },
    event::LegKind,
    ids::Author,
    ids::{AgentId, BodyDefId, BodyId, BulletId, SquadId, TeamId, WeaponId},
    kinds::{
        body_def::BodyDef,
        catalogue::Catalogue,
        weapon_def::{BulletSpeed, WeaponDef},
    },
    limits::MAX_AGENTS,
    map::Map,
    map::doors::Doors,
    nav::trail::Trail,
    rules::{
        lane::{Lane, Verdict},
        segment::Segment,
    },
    safety::queue::{Change, Queue},
    squad::{Fight, Journey, Squad, SquadState},
    stats::{Settings, Tuned, UNDYING},
    stats::{modifiers::Modifiers, weapon::Legs},
    tuning::mechanism::Without,
    world::World,
};

records! {
    World {
        tick, map: rows,
        doors,
        level,
        struck: StruckBodies { list: struck }, settings: Settings { tuning, next_tuning, without, weapons, bodies: body_defs },
        bodies: Bodies { agents, bystanders, targets, has_teams, has_dead, has_guarded_targets, has_walkers }, squads, bullets, queue: Queue { changes: waiting, first_end, next_walker },
        tally: Tally { shots, legs, legs_held, friendly_hits, enemy_hits, swings, aborted_swings },
    } stores {
        tick: u64 = 0,
        rows: Map,
        doors: Doors = Doors::default(),
        level: u32 = 0,
        tuning: Tuned = Tuned::default(),
        next_tuning: Option<Tuned> = None,
        without: Without = Without::default(),
        weapons: Catalogue<WeaponDef> = Catalogue::default(),
        body_defs: Catalogue<BodyDef> = Catalogue::default(),
        squads: Table<Squad> = Table::default(),
        agents: Table<Agent> = Table::default(),
        bystanders: Table<Bystander> = Table::default(),
        targets: Table<Target> = Table::default(),
        bullets: Vec<Bullet> = Vec::new(),
        struck: Vec<(BulletId, BodyId)> = Vec::new(),
        waiting: Vec<Change> = Vec::new(),
        next_walker: u64 = 0,
        has_teams: bool = false,
        shots: u64 = 0,
        legs: u64 = 0,
        legs_held: u64 = 0,
        friendly_hits: u64 = 0,
        enemy_hits: u64 = 0,
        swings: u64 = 0,
        aborted_swings: u64 = 0,
    } derives { has_dead = false, first_end = 0, has_guarded_targets = false, has_walkers = false };

    WeaponDef {
        range, fire_interval, damage, bullet_speed, pellets, spread, magazine, reload_time, blast_radius, arming_distance,
        pierce, bounces, chains, chain_range, lob, blade, half_angle, wind_up, strike, recovery, knockback,
    } stores {
        range: Option<f32> = None,
        fire_interval: Option<f32> = None,
        damage: Option<f32> = None,
        bullet_speed: Option<BulletSpeed> = None,
        pellets: u32 = 1,
        spread: f32 = 0.0,
        magazine: Option<u32> = None,
        reload_time: f32 = 2.0,
        blast_radius: f32 = 0.0,
        arming_distance: f32 = 0.0,
        pierce: u32 = 0,
        bounces: u32 = 0,
        chains: u32 = 0,
        chain_range: f32 = 3.0,
        lob: bool = false,
        blade: bool = false,
        half_angle: Option<f32> = None,
        wind_up: Option<f32> = None,
        strike: Option<f32> = None,
        recovery: Option<f32> = None,
        knockback: Option<f32> = None,
    };

    BodyDef { radius, speed_scale, hp } stores {
        radius: Option<f32> = None,
        speed_scale: f32 = 1.0,
        hp: Option<f32> = None,
    };

    BodyState {
        id, def, side, next_side, solid, priority, pos, previous_pos, velocity, radius, top_speed, room, guarded_speed,
        declared_speed, speed_scale, hp, full_hp, damage_taken, incoming, mover, spawn,
        usual_scale, modifiers, totals,
    } stores {
        id: BodyId,
        def: BodyDefId = BodyDefId::PLAIN,
        side: Side = Side::Wild,
        next_side: Side = side.to_owned(),
        mover: Mover = Mover::Drift(Drift::default()),
        solid: bool = matches!(mover, Mover::Squad),
        priority: i32 = 0,
        pos: Vec2,
        previous_pos: Vec2 = pos.to_owned(),
        velocity: Vec2 = Vec2::ZERO,
        radius: f32,
        top_speed: f32 = 0.0,
        declared_speed: f32 = 0.0,
        full_hp: f32 = UNDYING,
        hp: f32 = full_hp.to_owned(),
        damage_taken: f32 = 0.0,
        spawn: Option<Spawn> = None,
        modifiers: Modifiers = Modifiers::default(),
    } derives {
        room = radius, guarded_speed = top_speed, speed_scale = 1.0, usual_scale = 1.0, totals = Default::default(),
        incoming = 0.0,
    };

    Drift { held, knock, displaced, given } stores {
        held: Option<Vec2> = None,
        knock: Vec2 = Vec2::ZERO,
        displaced: Vec2 = Vec2::ZERO,
        given: Vec2 = Vec2::ZERO,
    };

    Walk { goal, speed, keep } stores {
        goal: Goal,
        speed: f32,
        keep: f32 = 0.0,
    };

    Walking { walk, status, prey, course, waypoint, beyond, until_plan, best, stalled, is_settled, knock } stores {
        walk: Walk,
        status: WalkStatus = WalkStatus::Walking,
        prey: Option<BodyId> = None,
        course: Course = Course::Unknown,
        waypoint: Vec2,
        beyond: f32 = 0.0,
        until_plan: u8 = 0,
        best: f32 = 0.0,
        stalled: u8 = 0, is_settled: bool = false, knock: Vec2 = Vec2::ZERO,
    };

    Spawn { respawn, home, ticks_dead, back_at } stores {
        respawn: Respawn = Respawn::WhereLastPlaced,
        home: Vec2,
        ticks_dead: u32 = 0,
        back_at: u64 = 0,
    };

    Squad {
        id, members, index, first, team, kept, anchor, previous_anchor, heading, state, idle_ticks, shift, formation,
        column_head, aim, designated, picked, journey, fire, focus, ticket, calm, slowed, pressed, barred, rest,
        next_team, modifiers,
    } stores {
        id: SquadId,
        members: ArrayVec<AgentId, MAX_AGENTS>,
        team: TeamId = TeamId(0),
        next_team: TeamId = team.to_owned(),
        modifiers: Modifiers = Modifiers::default(),
        kept: Option<Command> = None,
        anchor: Vec2,
        previous_anchor: Vec2 = anchor.to_owned(),
        heading: Vec2 = Vec2::X,
        state: SquadState = SquadState::Holding,
        idle_ticks: u32 = u32::MAX,
        shift: bool = false,
        formation: Formation = Formation::Wedge,
        column_head: Option<Vec2> = None,
        aim: Aim = Aim::Auto,
        designated: Option<BodyId> = None,
        picked: bool = false,
        journey: Option<Journey> = None,
        fire: Fire = Fire::Free,
        focus: Option<BodyId> = None,
        ticket: Option<u64> = None,
        calm: u32 = 0,
        slowed: u32 = 0,
        pressed: u32 = 0,
        barred: bool = false,
    } derives { index = 0, first = 0, rest = crate::squad::Rest::Awake };

    CellStep { from, to, kind } stores {
        from: Cell,
        to: Cell,
        kind: StepKind = StepKind::Onward,
    };

    Journey { order, began, goal, trail, is_stale, fight: Fight { foe, close_in, pause } } stores {
        order: Order,
        began: u64 = 0,
        goal: Vec2,
        trail: Option<Trail> = None,
        is_stale: bool = false,
        foe: Option<BodyId> = None,
        close_in: Option<Vec2> = None,
        pause: u32 = 0,
    };

    Trail { turns, next, leg, onward } stores {
        turns: Arc<[Cell]>,
        next: Cell,
        leg: u32 = 0,
        onward: Option<Cell> = None,
    };

    Agent {
        body, squad, facing, errand, gait, offset, slot, post, post_aim, tried, sight, cut_off, lag, weapon_id: weapon,
        weapon: weapon_stats, spent, swing, waiting_for, refuge, shot_delay, carried,
        clocks: Clocks { since_shot, since_solve, since_commit }, timers: Timers { stalled, reloading, giving_way },
    } stores {
        body: BodyState,
        facing: Vec2 = Vec2::X,
        errand: Errand = Errand::ToSlot,
        offset: Vec2 = Vec2::ZERO,
        slot: Vec2 = body.pos,
        post: Option<Vec2> = None,
        post_aim: Option<Vec2> = None,
        tried: [Option<Vec2>; 4] = [None; 4],
        sight: Option<Sight> = None,
        gait: Gait = Gait::Steering,
        cut_off: bool = false,
        lag: f32 = 0.0,
        weapon: WeaponId = WeaponId::RIFLE,
        spent: u32 = 0,
        shot_delay: f32 = 0.0,
        carried: f32 = 0.0,
        swing: Option<Swing> = None,
        waiting_for: Option<AgentId> = None,
        refuge: Option<Cell> = None,
        since_shot: u32 = 0,
        since_solve: u32 = 0,
        since_commit: u32 = u32::MAX,
        stalled: u32 = 0,
        reloading: u32 = 0,
        giving_way: u32 = 0,
    } derives { squad = SquadId(0), weapon_stats = Default::default() };

    Sight { foe, outranked, to_edge, lane: Lane { shooter, is_swing, path, verdict, shot } } stores {
        foe: BodyId,
        outranked: bool = false,
        to_edge: bool = false,
        path: Segment,
        verdict: Verdict = Verdict::Clear,
    } derives { shooter = foe, is_swing = false, shot = Default::default() };

    Swing { direction, phase, elapsed, duration } stores {
        direction: Vec2,
        phase: SwingPhase,
        elapsed: u32 = 0,
        duration: u32,
    };

    Target { body } stores { body: BodyState };

    Bystander { body, reserved } stores {
        body: BodyState,
        reserved: Option<(Vec2, WeaponId)> = None,
    };

    Bullet {
        id, by, side, weapon, foe, path, speed, damage, blast_radius, arming, lobbed, flown, leg, first, struck_before,
        legs: Legs { pierce, bounces, chains, chain_range, range },
    } stores {
        id: BulletId,
        by: Author,
        side: Side = Side::Team(TeamId(0)),
        weapon: WeaponId = WeaponId::RIFLE,
        foe: Option<BodyId> = None,
        path: Segment,
        speed: f32,
        damage: f32,
        blast_radius: f32 = 0.0,
        arming: f32 = 0.0,
        lobbed: bool = false,
        flown: f32 = 0.0,
        leg: Option<LegKind> = None,
        first: BulletId = id.to_owned(),
        struck_before: u8 = 0,
        pierce: u8 = 0,
        bounces: u8 = 0,
        chains: u8 = 0,
        chain_range: f32 = 0.0,
        range: f32 = 0.0,
    };
}
