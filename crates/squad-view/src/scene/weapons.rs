//! What agents hold: a gun with its flash, or a blade with its arc.

use iso_raster::{Blend, Camera, DrawList, Pixel};
use squad_core::{
    Agent, Param, Sim, Vec2,
    inspect::{Swing, SwingPhase},
};

use super::{Pose, RAISED, Scene};
use crate::{
    art::{GUN_HEIGHT, GunLook},
    effects::Kind,
};

/// A blade's arc is drawn as this many dots along each of a few rings.
const ARC_DOTS: u8 = 28;
/// How far a gun is turned aside while it is reloaded, in radians.
const RELOAD_ANGLE: f32 = -1.1;
/// The middle of a flash is this many tiles beyond the muzzle.
const FLASH_GAP: f32 = 0.09;

impl Scene<'_> {
    pub(super) fn gun(&self, list: &mut DrawList, agent: &Agent, pose: &Pose) {
        let (look, hands) = (GunLook::of(agent.weapon(), self.sim), pose.at + pose.size.lift(GUN_HEIGHT));
        // A gun that is being reloaded is held across the body, and lower.
        let (pointing, lowered) = if agent.is_reloading() {
            (Vec2::from_angle(RELOAD_ANGLE).rotate(agent.facing()), Pixel::new(0, 2))
        } else {
            (agent.facing(), Pixel::default())
        };
        let (forwards, shot) = (Camera::project(agent.facing()), self.effects.age(Kind::Flash(agent.id())));
        let recoil = if shot.is_some_and(|age| age < 3) { forwards.normalize_or_zero() } else { Vec2::ZERO };
        let at = hands + lowered - Pixel::nearest(recoil);
        list.push_shaded(
            self.art
                .hosted
                .weapon(agent.weapon(), pointing, self.sim)
                .unwrap_or(self.art.guns.gun(look, pointing)),
            at,
            held_depth(pose, pointing),
            self.own_light(pose),
        );
        if let Some(age) = shot {
            let muzzle = hands + RAISED + Pixel::nearest(forwards * (look.barrel().muzzle + FLASH_GAP));
            let depth = pose.depth() + agent.facing().element_sum() * 0.25;
            list.push(self.art.marks.flashes[usize::from(age / 2)], muzzle, depth, Blend::Opaque);
        }
    }

    pub(super) fn blade(&self, list: &mut DrawList, agent: &Agent, pose: &Pose) {
        let half_angle = self.sim.tuning().get(Param::BladeHalfAngle).to_radians();
        let edge = Vec2::from_angle(blade_angle(agent, self.sim)).rotate(agent.facing());
        list.push(
            self.art.hosted.weapon(agent.weapon(), edge, self.sim).unwrap_or(self.art.guns.blade(edge)),
            pose.at + pose.size.lift(GUN_HEIGHT),
            held_depth(pose, edge),
            Blend::Opaque,
        );
        agent.swing().into_iter().for_each(|swing| self.arc(list, pose, swing, half_angle));
    }

    /// A bright trail behind a cut, or a grey flash of the whole sector for one that was aborted.
    fn arc(&self, list: &mut DrawList, pose: &Pose, swing: Swing, half_angle: f32) {
        let (marks, fading) = (&self.art.marks, 1.0 - 2.5 * swing.progress());
        let (dot, swept, strength) = match swing.phase() {
            SwingPhase::Strike => (marks.slash, swing.progress(), 1.0),
            SwingPhase::Recovery if fading > 0.0 => (marks.slash, 1.0, fading),
            SwingPhase::Aborted if fading > 0.0 => (marks.slash_aborted, 1.0, fading),
            _ => return,
        };
        let reach = self.sim.tuning().get(Param::BladeReach);
        for share in
            (0..=ARC_DOTS).map(|step| f32::from(step) / f32::from(ARC_DOTS)).filter(|&share| share <= swept)
        {
            let outwards = Vec2::from_angle((2.0 * share - 1.0) * half_angle).rotate(swing.direction());
            let fresh = if dot == marks.slash { 1.0 - 0.7 * (swept - share) } else { 0.8 };
            for (ring, glow) in [(1.0, 1.0), (0.88, 0.55), (0.76, 0.25)] {
                let offset = outwards * (reach * ring);
                if self.sim.opaque_grid().sees(pose.pos, pose.pos + offset) {
                    let (at, blend) = (
                        pose.at + RAISED + Pixel::nearest(Camera::project(offset)),
                        (255.0 * strength * fresh * glow) as u8,
                    );
                    list.push(dot, at, pose.depth() + offset.element_sum() + 0.4, Blend::Translucent(blend));
                }
            }
        }
    }
}

/// Something that points away from the viewer is behind the one who holds it.
fn held_depth(pose: &Pose, direction: Vec2) -> f32 {
    pose.depth() + if direction.element_sum() < -0.125 { -0.01 } else { 0.01 }
}

/// How far a blade is turned from the way that its agent faces, in radians.
pub(crate) fn blade_angle(agent: &Agent, sim: &Sim) -> f32 {
    // Across the sector, from -1 where a cut begins to 1 where it ends.
    let across = agent.swing().map_or(-0.4, |swing| match swing.phase() {
        SwingPhase::WindUp => -0.4 - 1.1 * swing.progress(),
        SwingPhase::Strike => -1.0 + 2.0 * swing.progress(),
        SwingPhase::Recovery => 1.0 - 1.4 * swing.progress() * swing.progress(),
        _ => -1.5 + 1.1 * swing.progress(),
    });
    across * sim.tuning().get(Param::BladeHalfAngle).to_radians()
}
