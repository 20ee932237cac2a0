//! The name and the default of everything that is stored.
//!
//! This is a file format, apart from the private structs that it fills. A name or a default in it never changes, and
//! a new field has a default under which the simulation plays as it did without it.

use alloc::{borrow::ToOwned, sync::Arc, vec::Vec};

use glam::Vec2;
use tile_map::Cell;

use super::{
    hash::{Digest, Feed},
    record::records,
};
use crate::{
    Agent, AgentId, Aim, AllyId, BodyDef, BodyDefId, BodyId, Bullet, BulletId, BulletSpeed, Bystander,
    BystanderId, Errand, Fire, Formation, Lane, Order, Respawn, Segment, Squad, SquadId, SquadState, Swing,
    SwingPhase, Target, TargetId, TeamId, Verdict, Weapon, WeaponDef, WeaponId, Without,
    kinds::catalogue::Catalogue,
    world::{
        agent::Stride,
        agent::{Sight, Timers},
        allies::Allies,
        body::{BodyState, UNDYING},
        level::{Level, Wall},
        order::{Journey, Trail},
        state::{Issued, Settings, State, Tally, Tuned, Waiting},
        targets::Targets,
    },
};

records! {
    State {
        tick, level: rows, settings: Settings { tuning, waiting_tuning, waited, without, weapons, bodies }, allies: Allies { squads, bystanders, lost },
        targets, bullets, waiting, issued, tally: Tally { friendly_hits, enemy_hits, has_teams, swings, aborted_swings },
    } stores {
        tick: u64 = 0,
        rows: Level,
        tuning: Tuned = Tuned::default(),
        waiting_tuning: Option<Tuned> = None,
        waited: u32 = 0,
        without: Without = Without::default(),
        weapons: Catalogue<WeaponDef> = Catalogue::default(),
        bodies: Catalogue<BodyDef> = Catalogue::default(),
        squads: Vec<Squad> = Vec::new(),
        bystanders: Vec<Bystander> = Vec::new(),
        targets: Targets = Targets::default(),
        bullets: Vec<Bullet> = Vec::new(),
        waiting: Waiting = Waiting::default(),
        issued: Issued = Issued::default(),
        friendly_hits: u64 = 0,
        enemy_hits: u64 = 0,
        has_teams: bool = false,
        swings: u64 = 0,
        aborted_swings: u64 = 0,
    } derives { lost = Default::default() };

    WeaponDef {
        range, fire_interval, damage, bullet_speed, pellets, spread, magazine, reload_time, blast_radius, arming_distance,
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
    };

    BodyDef { radius, speed_scale, hp } stores {
        radius: Option<f32> = None,
        speed_scale: f32 = 1.0,
        hp: Option<f32> = None,
    };

    Waiting { cells, allies: Allies { squads, bystanders, lost }, places, wounds } stores {
        places: Vec<(AllyId, Vec2)> = Vec::new(),
        wounds: Vec<(BodyId, f32)> = Vec::new(),
        cells: Vec<(Cell, Wall)> = Vec::new(),
        squads: Vec<Squad> = Vec::new(),
        bystanders: Vec<Bystander> = Vec::new(),
    } derives { lost = Default::default() };

    Issued { squads, agents, targets, bystanders, bullets } stores {
        squads: u32 = 0,
        agents: u32 = 0,
        targets: u32 = 0,
        bystanders: u32 = 0,
        bullets: u64 = 0,
    };

    BodyState {
        def, team, next_team, pos, previous_pos, velocity, radius, top_speed, declared_speed, hp, full_hp, damage_taken, room,
        guarded_speed, speed_scale, incoming,
    } stores {
        def: BodyDefId = BodyDefId::PLAIN,
        team: Option<TeamId> = None,
        next_team: Option<TeamId> = team.to_owned(),
        pos: Vec2,
        previous_pos: Vec2 = pos.to_owned(),
        velocity: Vec2 = Vec2::ZERO,
        radius: f32,
        top_speed: f32 = 0.0,
        declared_speed: f32 = 0.0,
        full_hp: f32 = UNDYING,
        hp: f32 = full_hp.to_owned(),
        damage_taken: f32 = 0.0,
    } derives { room = radius, guarded_speed = top_speed, speed_scale = 1.0, incoming = 0.0 };

    Squad {
        id, agents, anchor, previous_anchor, heading, state, idle_ticks, shift, formation, column_head, aim, designated, picked,
        journey, fire, focus, ticket, calm, slowed, pressed, rest,
    } stores {
        id: SquadId,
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
        agents: Vec<Agent>,
    } derives { rest = crate::world::squad::Rest::Awake };

    Stride { from, to, yielding, ticks } stores {
        from: Cell,
        to: Cell,
        yielding: bool = false,
        ticks: u32 = 0,
    };

    Journey { order, goal, trail, pause } stores {
        order: Order,
        pause: u32 = 0,
        goal: Vec2,
        trail: Option<Trail> = None,
    };

    Trail { turns, next, leg } stores {
        turns: Arc<[Cell]>,
        next: Cell,
        leg: u32 = 0,
    };

    Agent {
        id, body, facing, errand, offset, slot, post, post_aim, tried, sight, straggling, lag, weapon, spent, swing,
        waiting_for, refuge, stride, tangled,
        timers: Timers { since_shot, since_solve, since_commit, stalled, shoving, squeezing, reloading, giving_way },
    } stores {
        id: AgentId,
        body: BodyState,
        facing: Vec2 = Vec2::X,
        errand: Errand = Errand::ToSlot,
        offset: Vec2 = Vec2::ZERO,
        slot: Vec2 = body.pos,
        post: Option<Vec2> = None,
        post_aim: Option<Vec2> = None,
        tried: [Option<Vec2>; 4] = [None; 4],
        sight: Option<Sight> = None,
        straggling: bool = false,
        lag: f32 = 0.0,
        weapon: WeaponId = WeaponId::RIFLE,
        spent: u32 = 0,
        swing: Option<Swing> = None,
        waiting_for: Option<AgentId> = None,
        refuge: Option<Cell> = None,
        stride: Option<Stride> = None,
        tangled: bool = false,
        since_shot: u32 = 0,
        since_solve: u32 = 0,
        since_commit: u32 = u32::MAX,
        stalled: u32 = 0,
        shoving: u32 = 0,
        squeezing: u32 = 0,
        reloading: u32 = 0,
        giving_way: u32 = 0,
    };

    Sight { foe, outranked, to_edge, lane: Lane { shooter, weapon, path, verdict, shot } } stores {
        foe: BodyId,
        outranked: bool = false,
        to_edge: bool = false,
        shooter: AllyId,
        weapon: Weapon = Weapon::Rifle,
        path: Segment,
        verdict: Verdict = Verdict::Clear,
    } derives { shot = Default::default() };

    Swing { direction, phase, elapsed, duration } stores {
        direction: Vec2,
        phase: SwingPhase,
        elapsed: u32 = 0,
        duration: u32,
    };

    Target { id, body, home, respawn, knock, displaced, ticks_dead, priority, solid, held } stores {
        id: TargetId,
        body: BodyState,
        home: Vec2 = body.pos,
        respawn: Respawn = Respawn::WhereLastPlaced,
        knock: Vec2 = Vec2::ZERO,
        displaced: Vec2 = Vec2::ZERO,
        ticks_dead: u32 = 0,
        priority: i32 = 0,
        solid: bool = false,
        held: Option<Vec2> = None,
    };

    Bystander { id, body, next_pos, reserved } stores {
        id: BystanderId,
        body: BodyState,
        next_pos: Vec2 = body.pos,
        reserved: Option<(Vec2, WeaponId)> = None,
    };

    Bullet { id, by, team, weapon, foe, path, speed, damage, blast_radius, arming, flown } stores {
        id: BulletId,
        by: AgentId,
        team: TeamId = TeamId(0),
        weapon: WeaponId = WeaponId::RIFLE,
        foe: Option<BodyId> = None,
        path: Segment,
        speed: f32,
        damage: f32,
        blast_radius: f32 = 0.0,
        arming: f32 = 0.0,
        flown: f32 = 0.0,
    };
}

/// What a host sends is stored by the same rules. It is no part of the state, so it has no hash.
#[cfg(feature = "serde")]
mod input {
    use alloc::vec::Vec;

    use glam::Vec2;

    use super::super::record::written;
    use crate::{
        BodyDefId, Command, Edit, Input, NewBystander, NewSquad, NewTarget, Respawn, SquadId, TeamId,
        WeaponId,
        world::edit::{Member, Places},
    };

    written! {
        Input { edits, commands } stores {
            edits: Vec<Edit> = Vec::new(),
            commands: Vec<(SquadId, Command)> = Vec::new(),
        };

        NewSquad { anchor, agents, members, team, heading } stores {
            anchor: Vec2,
            agents: Places,
            members: Vec<Member> = Vec::new(),
            team: TeamId = TeamId(0),
            heading: Vec2 = Vec2::X,
        };

        Member { weapon, body } stores {
            weapon: WeaponId = WeaponId::RIFLE,
            body: BodyDefId = BodyDefId::PLAIN,
        };

        NewTarget { pos, body, respawn, priority, solid } stores {
            pos: Vec2,
            priority: i32 = 0,
            solid: bool = false,
            body: BodyDefId = BodyDefId::PLAIN,
            respawn: Respawn = Respawn::WhereLastPlaced,
        };

        NewBystander { pos, top_speed, team, body } stores {
            pos: Vec2,
            top_speed: f32,
            team: Option<TeamId> = None,
            body: BodyDefId = BodyDefId::PLAIN,
        };
    }
}
