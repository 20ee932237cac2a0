//! Bullets in flight, and what they leave behind for a moment.

use std::f32::consts::SQRT_2;

use iso_raster::{Blend, Camera, Color, DrawList, Frame, Pixel};
use squad_core::{Bullet, Segment, Vec2};

use super::{MARGIN, RAISED, Scene, TICK};
use crate::{
    art::{GunLook, palette},
    effects::{Effect, Kind, arc_corners, lob_height},
};

/// The dots of a beam are this many tiles apart.
const BEAM_STEP: f32 = 0.06;
/// A blast throws out this many balls of fire.
const FLAMES: u8 = 22;
/// The golden angle, whose multiples spread particles evenly round a point.
const SCATTER: f32 = 2.4;
/// The pixels in a tile of height.
const PIXELS_UP: f32 = 16.0;

impl Scene<'_> {
    pub(super) fn bullets(&self, list: &mut DrawList, frame: &mut Frame) {
        let marks = &self.art.marks;
        for bullet in self.sim.bullets() {
            let trail = Segment::new(bullet.pos(), bullet.path().start());
            let behind = bullet.velocity().length() * TICK * (1.0 - self.blend);
            let (pos, at) = (trail.at(behind), self.camera.to_screen(trail.at(behind)) + RAISED);
            if !self.camera.shows(at, MARGIN) {
                continue;
            }
            if bullet.is_lobbed() {
                self.lobbed_shell(list, frame, bullet, behind);
                continue;
            }
            let (head, dots) = match GunLook::of_bullet(bullet, self.sim) {
                GunLook::Shotgun => (marks.pellet, 2_u8),
                GunLook::Launcher => (marks.shell, 6),
                GunLook::Rifle | GunLook::Sniper => (marks.bullet, 6),
            };
            list.push(head, at, pos.element_sum(), Blend::Opaque);
            let tracer = marks.tracer(palette::tracer(bullet, self.sim));
            for dot in 1..=dots {
                let pos = trail.at(behind + 0.03 + f32::from(dot) * 0.06);
                list.push(
                    tracer,
                    self.camera.to_screen(pos) + RAISED,
                    pos.element_sum(),
                    Blend::Translucent(255 - 30 * dot),
                );
            }
        }
    }

    /// A shell on its arc with smoke behind it, its shadow, and a ring where it will burst.
    fn lobbed_shell(&self, list: &mut DrawList, frame: &mut Frame, shell: &Bullet, behind: f32) {
        let (path, marks) = (shell.path(), &self.art.marks);
        let flown = (path.start().distance(shell.pos()) - behind).max(0.0);
        let tracer = marks.tracer(palette::tracer(shell, self.sim));
        for dot in 0..12_u8 {
            let flown = (flown - 0.12 * f32::from(dot)).max(0.0);
            let (pos, height) = (path.at(flown), lob_height(&path, flown) * PIXELS_UP);
            let at = self.camera.to_screen(pos) + RAISED - Pixel::new(0, height as i32);
            let (sprite, blend) = if dot == 0 {
                (marks.shell, Blend::Opaque)
            } else {
                (tracer, Blend::Translucent(255 - 18 * dot))
            };
            list.push(sprite, at, pos.element_sum() + 1.0, blend);
        }
        frame.ellipse(self.camera.to_screen(path.at(flown)), Vec2::new(2.0, 1.0), Color::BLACK);
        let ring = Vec2::new(16.0, 8.0) * (shell.blast_radius() * SQRT_2);
        frame.ellipse(self.camera.to_screen(path.end()), ring, palette::BLAST.mix(Color::BLACK, 130));
    }

    pub(super) fn effects(&self, list: &mut DrawList, frame: &mut Frame) {
        for effect in self.effects.iter() {
            let (at, depth) = (self.camera.to_screen(effect.pos) + RAISED, effect.pos.element_sum());
            match effect.kind {
                Kind::Spark => list.push(
                    self.art.marks.sparks[usize::from(effect.age / 2)],
                    at,
                    depth + 0.25,
                    Blend::Opaque,
                ),
                Kind::Burst => self.gore(list, effect),
                Kind::Beam { from } => self.beam(list, from, effect),
                Kind::Arc { from } => arc_corners(from, effect)
                    .windows(2)
                    .for_each(|ends| self.beam(list, ends[0], &Effect { pos: ends[1], ..*effect })),
                Kind::Blast { radius } => self.blast(list, frame, radius, effect),
                Kind::Flash(_) | Kind::Struck(_) => {}
            }
        }
    }

    fn gore(&self, list: &mut DrawList, effect: &Effect) {
        let (at, time) = (self.camera.to_screen(effect.pos) + RAISED, effect.time());
        for piece in (0..10_u8).map(f32::from) {
            let flung = Vec2::from_angle(piece * SCATTER) * time * (0.4 + 0.06 * piece);
            let fall = Vec2::Y * (time * time * 26.0 - time * 20.0);
            let depth = effect.pos.element_sum() + flung.element_sum();
            list.push(
                self.art.marks.gore,
                at + Pixel::nearest(Camera::project(flung) + fall),
                depth,
                Blend::Opaque,
            );
        }
    }

    fn beam(&self, list: &mut DrawList, from: Vec2, effect: &Effect) {
        let (line, blend) =
            (Segment::new(from, effect.pos), Blend::Translucent((255.0 * (1.0 - effect.time())) as u8));
        for pos in (0..(line.length() / BEAM_STEP) as u16).map(|dot| line.at(f32::from(dot) * BEAM_STEP)) {
            let at = self.camera.to_screen(pos) + RAISED;
            if self.camera.shows(at, 1) {
                list.push(self.art.marks.beam, at, pos.element_sum(), blend);
            }
        }
    }

    /// Balls of fire that fly out to the blast's reach and die down, over a ring on the floor that shows that reach.
    fn blast(&self, list: &mut DrawList, frame: &mut Frame, radius: f32, effect: &Effect) {
        let (flames, time) = (&self.art.marks.flames, effect.time());
        let spread = 1.0 - 0.7 * (1.0 - time).powi(4);
        let ring = Vec2::new(16.0, 8.0) * (radius * spread * SQRT_2);
        frame.ellipse(
            self.camera.to_screen(effect.pos),
            ring,
            palette::BLAST.mix(Color::BLACK, (200.0 * time) as u8),
        );
        for piece in 0..FLAMES {
            let out = (f32::from(piece) / f32::from(FLAMES)).sqrt();
            let pos = effect.pos + Vec2::from_angle(f32::from(piece) * SCATTER) * (radius * spread * out);
            // A shell may burst on a wall's face, so the flames are seen from a little way towards each.
            if self.sim.opaque_grid().sees(effect.pos.move_towards(pos, 0.05), pos) {
                let size = (1.0 - time) * (1.0 - 0.5 * out) * flames.len() as f32;
                let at =
                    self.camera.to_screen(pos) + RAISED - Pixel::new(0, (8.0 * time * (1.0 - out)) as i32);
                let blend = Blend::Translucent((255.0 * (1.0 - time * time)) as u8);
                list.push(flames[(size as usize).min(flames.len() - 1)], at, pos.element_sum() + 0.5, blend);
            }
        }
    }
}
