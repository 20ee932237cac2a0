//! How one agent sees a foe: where it would aim, whether it has a lane there, and how soon it could turn.

use glam::Vec2;

use crate::{
    Agent, Body, Fire, LaneRules, LineOfSight, Shooter, Squad, TICK, Weapon,
    near::{Mark, Neighbours},
    rules::{
        friends::{self, Friends},
        guard::ROUNDING,
        lane::Quarry,
        lead,
        sight::Uniform,
    },
    world::{agent::Sight, body::DOOR_RADIUS, derived::Derived, level::Level},
};

/// The aim at a body that a wall is about to stop stays this share of its radius short of where it will stop. It
/// is then hit whether or not it gets there.
/// Fixed, since it scales with the body, and any share well under 1 gives a hit.
const SHORT_OF_THE_WALL: f32 = 0.7;

#[derive(Clone, Copy)]
pub(crate) struct Sights<'a> {
    me: Body,
    weapon: Weapon,
    rules: &'a LaneRules,
    /// `None` for a blade or an instant bullet, which go for where the foe is.
    bullet_speed: Option<f32>,
    walls: Recalled<'a>,
}

/// The walls, with one ray that is known to pass them.
#[derive(Clone, Copy)]
struct Recalled<'a> {
    level: &'a Level,
    clear: Option<(Vec2, Vec2)>,
}

impl LineOfSight for Recalled<'_> {
    #[inline]
    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.clear == Some((from, to)) || self.level.sees(from, to)
    }
}

impl<'a> Sights<'a> {
    #[inline]
    pub fn of(agent: &Agent, derived: &'a Derived, walls: &'a Level) -> Self {
        let (gun, weapon) = (derived.gun(agent.weapon), agent.weapon());
        let bullet_speed = gun.speed.filter(|_| weapon == Weapon::Rifle);
        Self {
            me: agent.as_ally(),
            weapon,
            rules: &gun.rules,
            bullet_speed,
            walls: Recalled { level: walls, clear: None },
        }
    }

    /// Keeps the ray along an agent's last lane, if that was open. The agent has just taken its step, and no wall
    /// has changed since it last aimed.
    #[inline]
    pub fn recall_ray(&mut self, agent: &Agent) {
        let lane = agent.lane().filter(|lane| lane.weapon == Weapon::Rifle && lane.verdict.is_open());
        self.walls.clear = lane.map(|lane| (agent.body.previous_pos, lane.path.end()));
    }

    /// A quick test that is `false` only if a lane to a foe would be out of range.
    #[inline(always)]
    pub fn may_reach(&self, mark: &Mark) -> bool {
        let reach = mark.radius + ROUNDING + self.reach();
        let is_within = |point: Vec2| point.distance_squared(self.me.pos) <= reach * reach;
        is_within(mark.pos) || mark.velocity != Vec2::ZERO && is_within(self.lead(mark))
    }

    /// Shows `visit` each mark that [`Sights::may_reach`], with its index, until it returns something.
    #[inline(always)]
    pub fn find_in_reach<'n, T>(
        &self,
        near: &'n Neighbours,
        mut visit: impl FnMut(usize, &'n Mark) -> Option<T>,
    ) -> Option<T> {
        let (distance, slowness) = (self.reach() + ROUNDING, self.bullet_speed.map_or(0.0, f32::recip));
        friends::find(
            &near.marks,
            &near.mark_quads,
            |quad| quad.in_reach(self.me.pos, distance, slowness),
            #[inline(always)]
            |index, mark| if self.may_reach(mark) { visit(index, mark) } else { None },
        )
    }

    #[inline]
    fn reach(&self) -> f32 {
        match self.weapon {
            Weapon::Rifle => self.rules.range + self.rules.muzzle_offset,
            Weapon::Blade => self.rules.sector.reach,
        }
    }

    #[inline]
    fn lead(&self, mark: &Mark) -> Vec2 {
        match self.bullet_speed {
            Some(speed) if mark.velocity != Vec2::ZERO => {
                lead::aim_point(self.me.pos, self.rules.muzzle_offset, speed, mark.pos, mark.velocity)
            }
            _ => mark.pos,
        }
    }

    /// The foe where a bullet would meet it. If that is out of range, the foe where it is.
    #[inline(always)]
    pub fn on(&self, mark: &Mark) -> Quarry {
        if mark.velocity == Vec2::ZERO {
            Quarry::at_rest(mark.pos, mark.radius)
        } else {
            self.on_moving(mark)
        }
    }

    fn on_moving(&self, mark: &Mark) -> Quarry {
        let (mut aim, footing) = (self.lead(mark), mark.radius.min(DOOR_RADIUS));
        if aim == mark.pos {
            return Quarry::at_rest(aim, mark.radius);
        }
        // A bullet reaches the edge before the centre, and bodies move only once in a tick.
        let depth = Quarry::SKIN + mark.velocity.length() * (TICK + mark.radius * self.rules.shot.slowness);
        if aim.distance(self.me.pos) > self.reach() + (mark.radius - depth).max(0.0) {
            aim = mark.pos;
        } else if !self.walls.level.grid().sees(mark.pos, aim + mark.velocity.normalize_or_zero() * footing) {
            let stop = self.walls.level.grid().slide(mark.pos, aim - mark.pos, footing);
            aim = stop.move_towards(mark.pos, SHORT_OF_THE_WALL * mark.radius);
        }
        Quarry { aim, radius: mark.radius, depth }
    }

    #[inline]
    pub fn at(&self, mark: &Mark, friends: Friends<'_>) -> Sight {
        let (Self { me, rules, walls, .. }, quarry) = (self, self.on(mark));
        let lane = match self.weapon {
            Weapon::Rifle => rules.best_lane(me, quarry, friends, walls),
            Weapon::Blade => rules.sector.check(me.id, me.pos, quarry, friends.bodies, walls),
        };
        let to_edge = self.weapon == Weapon::Rifle && lane.path.end() != quarry.aim;
        Sight { foe: mark.id, lane, outranked: false, to_edge }
    }

    /// As [`Sights::at`], in place. Most agents do only this in a tick, and a sight is dear to copy.
    #[inline]
    pub fn renew(&self, sight: &mut Sight, mark: &Mark, friends: Friends<'_>) {
        if self.weapon == Weapon::Blade {
            sight.lane = self.at(mark, friends).lane;
            return;
        }
        let quarry = self.on(mark);
        sight.lane = self.rules.plan(&self.me, quarry.aim);
        self.rules.make_best(&mut sight.lane, &self.me, quarry, friends, &self.walls);
        sight.to_edge = sight.lane.path.end() != quarry.aim;
    }

    /// As [`Sights::at`], for a foe of which no part can be seen.
    pub fn at_hidden(&self, mark: &Mark) -> Sight {
        let (Self { me, rules, .. }, quarry) = (self, self.on(mark));
        let lane = match self.weapon {
            Weapon::Rifle => rules.check_shot(me, quarry, Friends::NONE, &Uniform::BLIND),
            Weapon::Blade => rules.sector.check(me.id, me.pos, quarry, &[], &Uniform::BLIND),
        };
        Sight { foe: mark.id, lane, outranked: false, to_edge: false }
    }
}

/// An agent as the choice sees it. `lined_up` is whether it has a clear lane to a foe that needs another shot.
#[inline]
pub(crate) fn as_shooter(squad: &Squad, agent: &Agent, lined_up: bool, derived: &Derived) -> Shooter {
    let (timers, mut shooter) = (&agent.timers, Shooter::new(agent.body.pos, agent.facing));
    // Straight after a shot it is free to turn however slowly, or it could never leave a target.
    if lined_up && squad.fire == Fire::Free && timers.since_shot > 0 && agent.weapon() == Weapon::Rifle {
        let until_ready = derived.gun(agent.weapon).fire_ticks.saturating_sub(timers.since_shot);
        shooter.time_to_spare = until_ready.max(timers.reloading).max(1) as f32 * TICK;
    }
    shooter
}
