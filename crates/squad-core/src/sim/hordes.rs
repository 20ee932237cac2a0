//! The edits that a game's monsters need: sending, firing, blasts and doors.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use super::{
    Sim,
    apply::check_amount,
    placement::{check_open, check_speed},
};
use crate::{
    body::{
        Drift, Mover,
        walk::{Goal, Walk, WalkStatus, Walking},
    },
    error::EditError,
    ids::{BodyId, Muzzle, WeaponId},
    kinds::{DefError, check},
    map::{
        Tile,
        doors::{DoorMode, Opener},
    },
    safety::queue::Change,
};

/// The greatest gap that a walker keeps, and the greatest radius of the host's blast.
const FURTHEST: f32 = 64.0;

impl Sim {
    /// Has a target or a bystander walk, or with `None` stand, as [`Edit::Send`](crate::Edit::Send) does.
    pub fn send(&mut self, body: impl Into<BodyId>, walk: impl Into<Option<Walk>>) -> Result<(), EditError> {
        let (id, walk) = (body.into(), walk.into());
        self.any_body(id)?;
        if id.agent().is_some() {
            return Err(EditError::DoesNotApply(id.into()));
        }
        walk.iter().try_for_each(|walk| self.check_walk(id, walk))?;
        let body = self.body_mut(id)?;
        body.mover = match (walk, body.mover) {
            // The host may give the same goal on every tick, and the walker goes on as it was.
            (Some(walk), Mover::Walk(old)) if old.walk.goal == walk.goal => {
                Mover::Walk(Walking { walk, ..old })
            }
            (Some(walk), Mover::Walk(old)) => {
                Mover::Walk(Walking { walk, until_plan: 0, ..old.with_goal_unknown() })
            }
            (Some(walk), _) => Mover::Walk(Walking::new(walk, body.pos)),
            (None, _) if id.target().is_some() => Mover::Drift(Drift::default()),
            (None, _) => Mover::Host(body.pos),
        };
        match walk {
            None => body.velocity = Vec2::ZERO,
            Some(walk) if id.target().is_some() && walk.speed != body.declared_speed => {
                body.declared_speed = walk.speed;
                self.world.changing().refit_members(id.into());
            }
            Some(_) => {}
        }
        self.world.bodies.has_walkers |= walk.is_some();
        if let Some(body) = self.world.bodies.get(id).filter(|_| walk.is_some()) {
            self.world.prepare_layers_of(body, &mut self.memory.work.layers);
        }
        Ok(())
    }

    /// Each living walker that is within its gap of a living body that it chases, with that body. These are the monsters that can bite.
    pub fn catches(&self) -> impl Iterator<Item = (BodyId, BodyId)> {
        self.world.bodies.iter().filter(|body| body.is_alive()).filter_map(|body| {
            let prey = body.walking().filter(|it| it.status == WalkStatus::There)?.prey?;
            self.world.bodies.is_alive(prey).then_some((body.id, prey))
        })
    }

    /// Fires one shot in the next step, as [`Edit::Fire`](crate::Edit::Fire) does.
    pub fn fire(&mut self, from: impl Into<Muzzle>, weapon: WeaponId, to: Vec2) -> Result<(), EditError> {
        let from = from.into();
        match from {
            Muzzle::Body(id) => self.any_body(id).map(drop)?,
            Muzzle::Point { pos, .. } if self.opaque_grid().is_wall(Cell::at(pos)) => {
                check_open(self.opaque_grid(), pos)?
            }
            Muzzle::Point { .. } => {}
        }
        if self.inspect().weapon(weapon).ok_or(EditError::NoSuchWeapon(weapon))?.1.blade {
            return Err(DefError::WrongKind("firing").into());
        }
        if !to.length().is_finite() {
            return Err(EditError::OffMap(to));
        }
        if let Muzzle::Point { team: Some(team), .. } = from {
            self.world.bodies.note_team(team);
        }
        self.world.queue.push(Change::Fire { from, weapon, to });
        Ok(())
    }

    pub(super) fn check_walk(&self, walker: BodyId, walk: &Walk) -> Result<(), EditError> {
        check_speed(walk.speed)?;
        check("keep", Some(walk.keep), 0.0..=FURTHEST)?;
        match walk.goal {
            Goal::Point(point) if !self.grid().contains(Cell::at(point)) => Err(EditError::OffMap(point)),
            Goal::Body(id) if id == walker => Err(EditError::DoesNotApply(id.into())),
            Goal::Body(id) => self.any_body(id).map(drop),
            _ => Ok(()),
        }
    }

    pub(super) fn queue_blast(
        &mut self,
        pos: Vec2,
        radius: f32,
        damage: f32,
        by: Option<BodyId>,
    ) -> Result<(), EditError> {
        check_open(self.opaque_grid(), pos)?;
        check("radius", Some(radius), 0.0..=FURTHEST)?;
        self.world.queue.push(Change::Blast { pos, radius, damage: check_amount(damage)?, by });
        Ok(())
    }

    pub(super) fn set_door(
        &mut self,
        cell: Cell,
        mode: DoorMode,
        opens_for: Option<&[Opener]>,
    ) -> Result<(), EditError> {
        let is_coming = |change: &Change| matches!(*change, Change::Tile { cell: it, tile } if it == cell && tile.is_door());
        let is_coming = self.world.queue.changes.iter().any(is_coming);
        if !self.world.map.is_door(cell) && !is_coming {
            return Err(EditError::NotADoor(cell));
        }
        let opens_for = Vec::from(opens_for.unwrap_or(self.world.doors.opens_for(cell)));
        let layers = &mut self.memory.work.layers;
        layers.follow((&self.world.map, &self.world.doors));
        self.world.doors.set(cell, mode, &opens_for);
        layers.repair(&[(cell, Tile::Door)], (&self.world.map, &self.world.doors));
        self.world.queue.push(Change::Door(cell));
        if mode == DoorMode::Open {
            self.queue_tile(cell, Tile::OpenDoor)?;
        }
        Ok(())
    }
}
