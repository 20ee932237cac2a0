//! What lingers on the screen for a few ticks after an event.

use squad_core::{AgentId, AllyId, Event, Sim, TargetId, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Flash(AgentId),
    Spark,
    Struck(TargetId),
    Wounded(AllyId),
    Burst,
}

impl Kind {
    /// How many ticks it lasts.
    pub fn life(self) -> u8 {
        match self {
            Self::Struck(_) => 3,
            Self::Flash(_) | Self::Spark => 6,
            Self::Wounded(_) => 12,
            Self::Burst => 20,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    pub kind: Kind,
    pub pos: Vec2,
    pub age: u8,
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
        self.0.reserve((8 * sim.agents().count()).saturating_sub(self.0.len()));
        let mut begin = |kind, pos| self.0.push(Effect { kind, pos, age: 0 });
        for event in sim.events() {
            match *event {
                Event::Shot { by, path, .. } => begin(Kind::Flash(by), path.start()),
                Event::WallHit { at, .. } => begin(Kind::Spark, at),
                Event::TargetHit { target, at, .. } => {
                    [Kind::Spark, Kind::Struck(target)].into_iter().for_each(|kind| begin(kind, at))
                }
                Event::FriendlyHit { ally, at, .. } => {
                    [Kind::Spark, Kind::Wounded(ally)].into_iter().for_each(|kind| begin(kind, at))
                }
                Event::TargetCut { target, .. } => {
                    let at = sim.target(target).map_or(Vec2::ZERO, |target| target.pos());
                    [Kind::Spark, Kind::Struck(target)].into_iter().for_each(|kind| begin(kind, at));
                }
                Event::TargetKilled(id) => {
                    sim.target(id).into_iter().for_each(|target| begin(Kind::Burst, target.pos()))
                }
                _ => {}
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Effect> {
        self.0.iter()
    }

    /// How many ticks ago the latest effect of a kind began, if it is still showing.
    pub fn age(&self, kind: Kind) -> Option<u8> {
        self.0.iter().rfind(|effect| effect.kind == kind).map(|effect| effect.age)
    }
}
