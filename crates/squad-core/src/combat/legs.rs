//! Bullets that go on. One that stops may begin a new leg, which is a shot of its own: it passes the guard at that moment,
//! with the shooter counted as an ally, or it is not fired.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use super::{Tally, struck::StruckBodies};
use crate::{
    body::store::Bodies,
    bullet::Bullet,
    event::{Event, LegKind, Stop},
    ids::{BodyId, BulletId},
    kinds::weapon_def::BulletSpeed,
    rules::{
        lane::{Lane, Verdict},
        lead,
        segment::Segment,
        shot::Shot,
    },
    scene::Scene,
    space::{Space, foe::NearFoe, index::Area},
    stats::weapon::Legs,
    tuning::mechanism::Mechanism,
};

/// A bounce starts this far off its wall. A leg ends this far inside the wall that it is bound for, so that it hits it.
const WALL_GAP: f32 = 0.01;
/// No leg is fired with less range left than this.
const SHORTEST: f32 = 0.05;

/// A bullet that has just stopped.
pub(super) struct Stopped<'a> {
    pub scene: Scene<'a>,
    pub space: &'a Space,
    pub bodies: &'a Bodies,
    pub bullet: &'a Bullet,
    pub at: Vec2,
    pub stop: Stop,
}

impl Stopped<'_> {
    /// The bullet's next leg, if it has one that the guard allows. From a body it jumps if it can, and otherwise pierces.
    pub fn go_on(
        &self,
        struck: &mut StruckBodies,
        tally: &mut Tally,
        events: &mut Vec<Event>,
    ) -> Option<Bullet> {
        let (&Bullet { id: after, by, weapon, side, path, .. }, left) = (self.bullet, self.legs_left());
        let choices = match self.stop {
            Stop::Body { body } => {
                struck.add(self.bullet, body);
                let pierce = left.pierce.checked_sub(1).map(|pierce| Legs { pierce, ..left });
                let through =
                    pierce.and_then(|legs| self.straight(LegKind::Pierce, self.at, path.direction(), legs));
                [self.jump(struck, left), through]
            }
            Stop::Wall { normal } => [self.bounce(normal, struck, left), None],
            Stop::Range => [self.straight(LegKind::Onward, self.at, path.direction(), left), None],
        };
        for (kind, leg) in choices.into_iter().flatten().filter_map(|leg| Some((leg.leg?, leg))) {
            if let Some(ally) = self.ally_in_danger(&leg) {
                tally.legs_held = tally.legs_held.saturating_add(1);
                events.push(Event::LegHeld { after, by, kind, ally });
                continue;
            }
            let (id, speed) = (BulletId(tally.shots), Some(leg.speed).filter(|speed| speed.is_finite()));
            (tally.shots, tally.legs) = (tally.shots.saturating_add(1), tally.legs.saturating_add(1));
            events.push(Event::Leg {
                bullet: id,
                after,
                by,
                kind,
                path: leg.path,
                weapon,
                team: side.team(),
                speed,
            });
            return Some(Bullet { id, ..leg });
        }
        struck.forget(self.bullet);
        None
    }

    fn legs_left(&self) -> Legs {
        let Bullet { legs, leg, flown, .. } = *self.bullet;
        if leg == Some(LegKind::Chain) { legs } else { Legs { range: (legs.range - flown).max(0.0), ..legs } }
    }

    fn bounce(&self, normal: Vec2, struck: &StruckBodies, left: Legs) -> Option<Bullet> {
        let legs = Legs { bounces: left.bounces.checked_sub(1)?, ..left };
        let (from, direction) = (self.at + normal * WALL_GAP, self.bullet.path.direction().reflect(normal));
        let leg = self.straight(LegKind::Bounce, from, direction, legs)?;
        Some(Bullet { struck_before: struck.by(self.bullet).len() as u8, ..leg })
    }

    /// A leg as long as the range that is left. It ends at the first wall, so that nobody beyond that holds it back.
    fn straight(&self, kind: LegKind, from: Vec2, direction: Vec2, legs: Legs) -> Option<Bullet> {
        let walls = self.scene.map.opaque();
        if legs.range < SHORTEST || walls.is_wall(Cell::at(from)) {
            return None;
        }
        let wall = walls.raycast(from, from + direction * legs.range);
        let length = wall.map_or(legs.range, |hit| legs.range.min(hit.distance + WALL_GAP));
        let path = Segment::new(from, from + direction * length);
        Some(Bullet { path, legs, leg: Some(kind), foe: None, flown: 0.0, ..*self.bullet })
    }

    /// A leg to the nearest foe in sight that the bullet has not hit.
    fn jump(&self, struck: &StruckBodies, left: Legs) -> Option<Bullet> {
        let legs = Legs { chains: left.chains.checked_sub(1)?, ..left };
        let (&Self { scene, bullet, at, .. }, mut nearest) = (self, None::<NearFoe>);
        let gap = |foe: &NearFoe| (foe.pos.distance(at) - foe.radius).max(0.0);
        let rank = |foe: &NearFoe| (gap(foe).to_bits(), foe.id);
        self.space.for_each_foe_of(Area::around(at, None).grown(legs.chain_range), bullet.side, |foe| {
            if gap(&foe) <= legs.chain_range
                && nearest.is_none_or(|nearest| rank(&foe) < rank(&nearest))
                && self.bodies.is_alive(foe.id)
                && struck.by(bullet).all(|body| body != foe.id)
                && scene.map.opaque().sees(at, foe.pos)
            {
                nearest = Some(foe);
            }
        });
        let foe = nearest?;
        let leads = bullet.speed.is_finite() && scene.config.tuning.lead_targets();
        let aim = if leads { lead::aim_point(at, 0.0, bullet.speed, foe.pos, foe.velocity) } else { foe.pos };
        Some(Bullet {
            path: Segment::new(at, foe.pos.move_towards(aim, legs.chain_range)),
            legs,
            leg: Some(LegKind::Chain),
            foe: Some(foe.id),
            flown: 0.0,
            struck_before: struck.by(bullet).len().saturating_sub(1) as u8,
            ..*bullet
        })
    }

    /// The first body that could reach a leg, of its own team or of one that its shooter is waiting to join.
    fn ally_in_danger(&self, leg: &Bullet) -> Option<BodyId> {
        let config = self.scene.config;
        if !config.has(Mechanism::LegGuard) {
            return None;
        }
        let shot = Shot {
            speed: BulletSpeed::TilesPerSecond(leg.speed),
            slowness: leg.speed.recip(),
            ..Shot::default()
        };
        let lane =
            Lane { shooter: BodyId::NOBODY, is_swing: false, path: leg.path, verdict: Verdict::Clear, shot };
        let next_side =
            leg.by.body().and_then(|id| self.bodies.get(id)).map_or(leg.side, |shooter| shooter.next_side);
        let area = Area::around(leg.path.start(), [leg.path.end()]).grown(config.rifle.margin());
        let mut first = None;
        self.space.for_each_guarded(area, leg.path.length() / leg.speed, |ally| {
            let is_protected = leg.side.spares(ally) || next_side.spares(ally);
            if is_protected
                && first.is_none_or(|first| ally.id < first)
                && config.rifle.holds_trigger(&lane, ally)
            {
                first = Some(ally.id);
            }
        });
        first
    }
}
