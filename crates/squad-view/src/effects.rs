//! What lingers on the screen for a few ticks after an event.

use squad_core::{Agent, AgentId, BodyId, BulletSpeed, Event, Harm, LegKind, Segment, Sim, Stop, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Flash(AgentId),
    Spark,
    Struck(BodyId),
    /// What a body leaves when it dies.
    Burst,
    /// The line that an instant bullet leaves, from the muzzle to the effect's position.
    Beam {
        from: Vec2,
    },
    /// A jump from one foe to the one at the effect's position.
    Arc {
        from: Vec2,
    },
    Blast {
        radius: f32,
    },
}

impl Kind {
    /// How many ticks it lasts.
    pub fn life(self) -> u8 {
        match self {
            Self::Struck(BodyId::Target(_)) => 3,
            Self::Flash(_) | Self::Spark => 6,
            Self::Struck(_) | Self::Beam { .. } | Self::Arc { .. } => 12,
            Self::Burst | Self::Blast { .. } => 20,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    pub kind: Kind,
    pub pos: Vec2,
    pub age: u8,
}

impl Effect {
    /// The share of its life that has passed, from 0 to below 1.
    pub fn time(&self) -> f32 {
        f32::from(self.age) / f32::from(self.kind.life())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Effects(Vec<Effect>);

impl Effects {
    pub fn observe(&mut self, sim: &Sim) {
        self.0.retain_mut(|effect| {
            effect.age += 1;
            effect.age < effect.kind.life()
        });
        // This is room for all but the fastest fire.
        let pellets =
            |agent: &Agent| sim.inspect().weapon(agent.weapon()).map_or(1, |(_, def)| def.pellets as usize);
        self.0.reserve((8 * sim.agents().map(pellets).sum::<usize>()).saturating_sub(self.0.len()));
        let mut begin = |kind, pos| self.0.push(Effect { kind, pos, age: 0 });
        let is_instant = |weapon| {
            sim.inspect()
                .weapon(weapon)
                .is_some_and(|(_, def)| def.bullet_speed == Some(BulletSpeed::Instant))
        };
        // A bullet is spent straight after its last stretch.
        let mut flew_from = Vec2::ZERO;
        for event in sim.events() {
            match *event {
                Event::Shot { by, path, pellet: 0, .. } => {
                    begin(by.agent().map_or(Kind::Spark, Kind::Flash), path.start())
                }
                Event::Flew { from, .. } => flew_from = from,
                Event::Leg { kind: LegKind::Chain, path, .. } => {
                    begin(Kind::Arc { from: path.start() }, path.end())
                }
                Event::Spent { at, stop, weapon, .. } => {
                    if is_instant(weapon) {
                        begin(Kind::Beam { from: flew_from }, at);
                    }
                    if stop != Stop::Range {
                        begin(Kind::Spark, at);
                    }
                }
                Event::Hurt { body, harm, at, .. } => {
                    if let Harm::Cut { .. } = harm {
                        begin(Kind::Spark, at);
                    }
                    // Under another team's steady fire, a long flash would hide whose side a body is on.
                    if body.target().is_some()
                        || harm.by().and_then(BodyId::agent).is_none()
                        || !sim.inspect().has_teams()
                    {
                        begin(Kind::Struck(body), at);
                    }
                }
                Event::Killed { at, .. } => begin(Kind::Burst, at),
                Event::Blast { at, radius, .. } | Event::HostBlast { at, radius, .. } => {
                    begin(Kind::Blast { radius }, at)
                }
                _ => {}
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Effect> {
        self.0.iter()
    }

    /// Each blast that still shows, with its radius.
    pub fn blasts(&self) -> impl Iterator<Item = (&Effect, f32)> {
        self.iter().filter_map(|effect| {
            if let Kind::Blast { radius } = effect.kind { Some((effect, radius)) } else { None }
        })
    }

    /// How many ticks ago the latest effect of a kind began, if it is still showing.
    pub fn age(&self, kind: Kind) -> Option<u8> {
        self.0.iter().rfind(|effect| effect.kind == kind).map(|effect| effect.age)
    }
}

/// The corners of a jagged line from a point to an effect. They shift every few ticks.
pub(crate) fn arc_corners(from: Vec2, effect: &Effect) -> [Vec2; 7] {
    let aside = (effect.pos - from).normalize_or_zero().perp() * 0.2;
    std::array::from_fn(|corner| {
        let swing =
            if corner % 6 == 0 { 0.0 } else { (2.6 * corner as f32 + f32::from(effect.age / 3) * 2.0).sin() };
        from.lerp(effect.pos, corner as f32 / 6.0) + aside * swing
    })
}

/// How many tiles above the muzzle a lobbed shell is drawn, some way along its path.
pub(crate) fn lob_height(path: &Segment, flown: f32) -> f32 {
    let share = flown / path.length().max(f32::EPSILON);
    4.0 * share * (1.0 - share) * (0.3 * path.length()).min(3.0)
}
