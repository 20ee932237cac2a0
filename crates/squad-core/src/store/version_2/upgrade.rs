//! From version 2 to today's types.

use alloc::vec::Vec;

use crate::{
    body::gait::{CellStep, Gait, StepKind},
    body::{
        BodyState, Drift, Mover, Side, Spawn,
        agent::{Agent, Clocks, Errand, Sight, Timers},
        bystander::Bystander,
        store::Bodies,
        swing::Swing,
        table::Table,
        target::Target,
    },
    bullet::Bullet,
    combat::Tally,
    edit::Edit,
    ids::{BodyId, Who},
    limits::MAX_AGENTS,
    map::Tile,
    nav::trail::Trail,
    rules::{Lane, shot::Shot},
    safety::queue::{Change, Queue},
    squad::Fight,
    squad::{Journey, Squad},
    stats::Settings,
    store::version_2 as old,
    tuning::mechanism::Without,
    world::World,
};

impl From<old::World> for World {
    fn from(old: old::World) -> Self {
        let (tuning, next_tuning, without) = (old.tuning, old.waiting_tuning, Without(old.without));
        let settings = Settings { tuning, next_tuning, without, weapons: old.weapons, bodies: old.bodies };
        let (waiting, issued, mut queue) = (old.waiting, old.issued, Queue::default());
        let wounds = waiting.wounds.iter().map(|&(body, amount)| Change::Wound { body, amount, by: None });
        let places = waiting.places.iter().map(|&(body, pos)| Change::Place { body, pos });
        let tiles = waiting.cells.iter().map(|&(cell, wall)| Change::Tile { cell, tile: wall.into() });
        let entering = waiting
            .squads
            .iter()
            .map(|it| Who::from(it.id))
            .chain(waiting.bystanders.iter().map(|it| it.id.into()));
        let retuning = settings.next_tuning.iter().map(|_| Change::Tuning { waited: old.waited });
        wounds
            .chain(places)
            .chain(tiles)
            .chain(entering.map(Change::Enter))
            .chain(retuning)
            .for_each(|it| queue.push(it));

        let waiting_agents = waiting.squads.iter().map(|squad| squad.agents.len()).sum();
        let (waiting_squads, waiting_bystanders) = (waiting.squads.len(), waiting.bystanders.len());
        let (mut squads, mut agents, mut bystanders) = (Vec::new(), Vec::new(), Vec::new());
        for squad in old.squads.into_iter().chain(waiting.squads) {
            if squad.agents.iter().any(|it| it.body.team != it.body.next_team) {
                queue.push(Change::Sides(squad.id.into()));
            }
            squads.push(squad.upgrade(&settings, &mut agents));
        }
        for old::Bystander { id, body, next_pos, reserved } in
            old.bystanders.into_iter().chain(waiting.bystanders)
        {
            if body.team != body.next_team {
                queue.push(Change::Sides(id.into()));
            }
            bystanders.push(Bystander {
                body: body.upgrade(id.into(), Side::Neutral, Mover::Host(next_pos)),
                reserved,
            });
        }
        let bodies = Bodies {
            agents: Table::new(agents, waiting_agents, issued.agents),
            bystanders: Table::new(bystanders, waiting_bystanders, issued.bystanders),
            targets: Table::new(old.targets.into_iter().map(Target::from).collect(), 0, issued.targets),
            has_teams: old.has_teams,
            has_dead: false,
            has_guarded_targets: false,
            has_walkers: false,
        };
        let old::World { tick, rows: map, friendly_hits, enemy_hits, swings, aborted_swings, .. } = old;
        Self {
            tick,
            map,
            doors: Default::default(),
            level: 0,
            struck: Default::default(),
            settings,
            bodies,
            squads: Table::new(squads, waiting_squads, issued.squads),
            bullets: old.bullets.into_iter().map(Bullet::from).collect(),
            queue,
            tally: Tally {
                shots: issued.bullets,
                friendly_hits,
                enemy_hits,
                swings,
                aborted_swings,
                ..Tally::default()
            },
        }
    }
}

impl old::Body {
    fn upgrade(self, id: BodyId, teamless: Side, mover: Mover) -> BodyState {
        let Self {
            def,
            pos,
            previous_pos,
            velocity,
            radius,
            top_speed,
            declared_speed,
            full_hp,
            hp,
            damage_taken,
            ..
        } = self;
        let [side, next_side] = [self.team, self.next_team].map(|team| team.map_or(teamless, Side::Team));
        let blank = BodyState::new(id, def, side, mover, pos);
        BodyState {
            next_side,
            previous_pos,
            velocity,
            radius,
            top_speed,
            declared_speed,
            full_hp,
            hp,
            damage_taken,
            ..blank
        }
    }
}

impl old::Squad {
    /// Its agents are added to a list. If it has too many, the check of the whole world refuses it.
    fn upgrade(self, settings: &Settings, agents: &mut Vec<Agent>) -> Squad {
        let Self {
            previous_anchor,
            heading,
            state,
            idle_ticks,
            shift,
            formation,
            column_head,
            aim,
            designated,
            ..
        } = self;
        let Self { picked, fire, focus, ticket, calm, slowed, pressed, .. } = self;
        let team = self.agents.first().and_then(|agent| agent.body.team).unwrap_or_default();
        let next_team = self.agents.first().and_then(|agent| agent.body.next_team).unwrap_or_default();
        let members = self.agents.iter().map(|agent| agent.id).take(MAX_AGENTS).collect();
        agents.extend(self.agents.into_iter().map(|agent| agent.upgrade(self.id, settings)));
        let journey = self.journey.map(|old::Journey { order, pause, goal, trail }| {
            let trail = trail.map(|old::Trail { turns, next, leg }| Trail {
                turns: turns.into(),
                next,
                leg,
                onward: None,
            });
            Journey {
                order,
                began: 0,
                goal,
                trail,
                is_stale: false,
                fight: Fight { pause, ..Fight::default() },
            }
        });
        let squad = Squad {
            members,
            previous_anchor,
            heading,
            state,
            idle_ticks,
            shift,
            ..Squad::new(self.id, team, self.anchor)
        };
        let squad = Squad { formation, column_head, aim, designated, picked, journey, ..squad };
        Squad { next_team, fire, focus, ticket, calm, slowed, pressed, ..squad }
    }
}

impl old::Agent {
    fn upgrade(self, squad: crate::ids::SquadId, settings: &Settings) -> Agent {
        let Self { facing, offset, slot, post, post_aim, tried, lag, spent, waiting_for, refuge, .. } = self;
        let Self { since_shot, since_solve, since_commit, stalled, reloading, giving_way, .. } = self;
        let body = self.body.upgrade(self.id.into(), Side::Neutral, Mover::Squad);
        let agent = Agent {
            facing,
            offset,
            slot,
            post,
            post_aim,
            tried,
            ..Agent::new(body, squad, self.weapon, settings)
        };
        Agent {
            errand: match self.errand {
                old::Errand::ToSlot => Errand::ToSlot,
                old::Errand::AtSlot => Errand::AtSlot,
                old::Errand::ToPost => Errand::ToPost,
                old::Errand::Standing => Errand::Standing,
            },
            sight: self.sight.map(
                |old::Sight { foe, outranked, to_edge, shooter, weapon, path, verdict }| {
                    let lane = Lane {
                        shooter,
                        is_swing: weapon == old::Weapon::Blade,
                        path,
                        verdict,
                        shot: Shot::default(),
                    };
                    Sight { foe, lane, outranked, to_edge }
                },
            ),
            swing: self.swing.map(|old::Swing { direction, phase, elapsed, duration }| Swing {
                direction,
                phase,
                elapsed,
                duration,
            }),
            gait: match self.stride {
                _ if self.tangled => Gait::Tangled,
                Some(old::Stride { from, to, yielding, .. }) => Gait::Stepping(CellStep {
                    from,
                    to,
                    kind: if yielding { StepKind::Aside } else { StepKind::Onward },
                }),
                None if self.straggling => Gait::Straggling,
                None => Gait::Steering,
            },
            clocks: Clocks { since_shot, since_solve, since_commit },
            timers: Timers { stalled, reloading, giving_way },
            ..Agent { lag, spent, waiting_for, refuge, ..agent }
        }
    }
}

impl From<old::Target> for Target {
    fn from(old: old::Target) -> Self {
        let old::Target { id, body, home, respawn, knock, displaced, ticks_dead, priority, solid, held } =
            old;
        let body = body.upgrade(
            id.into(),
            Side::Wild,
            Mover::Drift(Drift { held, knock, displaced, ..Drift::default() }),
        );
        Self {
            body: BodyState {
                priority,
                solid,
                spawn: Some(Spawn { respawn, home, ticks_dead, back_at: 0 }),
                ..body
            },
        }
    }
}

impl From<old::Bullet> for Bullet {
    fn from(old: old::Bullet) -> Self {
        let old::Bullet { id, by, team, weapon, foe, path, speed, damage, blast_radius, arming, flown } = old;
        let (lobbed, legs, leg, struck_before) = Default::default();
        Self {
            id,
            by: by.into(),
            side: Side::Team(team),
            weapon,
            foe,
            path,
            speed,
            damage,
            blast_radius,
            arming,
            lobbed,
            flown,
            legs,
            leg,
            first: id,
            struck_before,
        }
    }
}

impl From<old::Wall> for Tile {
    fn from(wall: old::Wall) -> Self {
        match wall {
            old::Wall::Open => Self::Floor,
            old::Wall::High => Self::Wall,
            old::Wall::Low => Self::LowWall,
        }
    }
}

impl From<old::Edit> for Edit {
    fn from(edit: old::Edit) -> Self {
        use old::Edit as Old;
        match edit {
            Old::AddSquad { squad } => Self::AddSquad { squad },
            Old::AddTarget { target } => Self::AddTarget { target },
            Old::AddBystander { bystander } => Self::AddBystander { bystander },
            Old::Remove { body } => Self::Remove { body },
            Old::SetWeapon { agent, weapon } => Self::SetWeapon { agent, weapon },
            Old::MoveTarget { target, pos, velocity } => Self::MoveTarget { target, pos, velocity },
            Old::MoveBystander { bystander, to } => Self::MoveBystander { bystander, to },
            Old::SetWall { cell, wall } => Self::SetTile { cell, tile: wall.into() },
            Old::SetTuning { values } => Self::SetTuning { values },
            Old::DefineWeapon { name, def } => Self::DefineWeapon { name, def },
            Old::DefineBody { name, def } => Self::DefineBody { name, def },
            Old::SetBody { body, def } => Self::SetBody { body, def },
            Old::Damage { body, amount } => Self::Damage { body, amount: amount.0, by: None },
            Old::Heal { body, amount } => Self::Heal { body, amount: amount.0 },
            Old::Place { body, pos } => Self::Place { body, pos },
            Old::PlaceSquad { squad, anchor } => Self::PlaceSquad { squad, anchor },
            Old::SetRespawn { target, respawn } => Self::SetRespawn { target, respawn },
            Old::SetPriority { target, priority } => Self::SetPriority { body: target.into(), priority },
            Old::SetSolid { target, solid } => Self::SetSolid { body: target.into(), solid },
            Old::SetLowWall { cell } => Self::SetTile { cell, tile: Tile::LowWall },
            Old::SetSquadTeam { squad, team } => Self::SetTeam { who: squad.into(), team: Some(team) },
            Old::SetBystanderTeam { bystander, team } => Self::SetTeam { who: bystander.into(), team },
            Old::ReserveLane { bystander, to, weapon } => Self::ReserveLane { bystander, to, weapon },
        }
    }
}
