//! The shots that the host asks for. Each passes the same lane test and guard as an agent's, after all movement.

use alloc::vec::Vec;

use glam::Vec2;

use super::{Tally, fire::Gun};
use crate::{
    body::{Side, store::Bodies, table::Table},
    bullet::Bullet,
    event::Event,
    ids::{Author, BodyId, Muzzle, WeaponId},
    rules::{
        friends::Friends,
        lane::{AimPoint, Body, Lane, Verdict},
        sight::Uniform,
    },
    safety::figures::applied_to,
    scene::Scene,
    space::{Space, index::Area},
    squad::Squad,
    stats::{Settings, modifiers::Applied, weapon::WeaponStats},
};

/// A shot at a wall is aimed this far into it, so that it hits it.
const INTO_THE_WALL: f32 = 0.01;

/// All that a shot is checked against.
pub(crate) struct Shooting<'a> {
    pub scene: Scene<'a>,
    pub settings: &'a Settings,
    pub space: &'a Space,
    pub bodies: &'a Bodies,
    pub squads: &'a Table<Squad>,
    /// Room for the bodies near one shot.
    pub friends: &'a mut Vec<Body>,
}

impl Shooting<'_> {
    pub fn fire(
        &mut self,
        (from, weapon, to): (Muzzle, WeaponId, Vec2),
        (bullets, tally): (&mut Vec<Bullet>, &mut Tally),
        events: &mut Vec<Event>,
    ) {
        let (by, shooter) = match from {
            Muzzle::Point { pos, team } => (
                Author::Turret,
                Some((
                    Body::new(BodyId::NOBODY, pos, 0.0),
                    team.map_or(Side::Wild, Side::Team),
                    Applied::NONE,
                )),
            ),
            Muzzle::Body(id) => {
                let body =
                    self.bodies.present(id).filter(|body| body.is_alive() && body.side == body.next_side);
                (
                    id.into(),
                    body.map(|body| (body.as_ally(), body.side, applied_to(body, self.bodies, self.squads))),
                )
            }
        };
        let Some((shooter, side, modifiers)) = shooter else {
            return events.push(Event::ShotHeld { by, weapon, verdict: None });
        };
        let stats = self.settings.weapon_stats(weapon, modifiers);
        match self.lane(&shooter, side, &stats, to) {
            lane if lane.verdict.is_clear() => {
                Gun { by, side, weapon, stats: &stats }.shoot(&lane, None, (bullets, tally), events)
            }
            lane => events.push(Event::ShotHeld { by, weapon, verdict: Some(lane.verdict) }),
        }
    }

    /// The lane towards a point, as far as the gun's range and the first wall.
    fn lane(&mut self, shooter: &Body, side: Side, gun: &WeaponStats, to: Vec2) -> Lane {
        let rules = &gun.rules;
        let mut aim = shooter.pos.move_towards(to, rules.range + rules.muzzle_offset - INTO_THE_WALL);
        if let Some(hit) = self.scene.map.opaque().raycast(shooter.pos, aim) {
            if rules.shot.lob {
                return Lane { verdict: Verdict::Wall, ..rules.plan(shooter, aim) };
            }
            aim = shooter.pos.move_towards(aim, hit.distance + INTO_THE_WALL);
        }
        let length = shooter.pos.distance(aim);
        let beside = rules.margin() + rules.shot.blast_radius + 2.0 * rules.shot.fan.y * length;
        self.friends.clear();
        self.space.for_each_guarded(
            Area::around(shooter.pos, [aim]).grown(beside),
            length * gun.slowness,
            |body| {
                self.friends.extend(Some(*body).filter(|body| side.spares(body)));
            },
        );
        self.friends.sort_unstable_by_key(|body| (body.id, body.ghost));
        rules.check_shot(
            shooter,
            AimPoint::at_rest(aim, 0.0),
            Friends::unpacked(self.friends),
            &Uniform::OPEN,
        )
    }
}
