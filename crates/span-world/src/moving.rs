//! Doors and lifts. Moving one rebuilds the spans that it touches, and the lights that reach them.

use alloc::vec::Vec;

use glam::Vec3;

use crate::{
    DoorId, EditError, LiftId, SpanId, World,
    error::{SHARE, within},
};

impl World {
    /// Each door, with its name and the middle of its opening.
    pub fn doors(&self) -> impl Iterator<Item = (DoorId, &str, Vec3)> {
        (0..).zip(&self.doors).map(|(index, door)| (DoorId(index), door.name.as_str(), door.middle))
    }

    /// How open a door is, from 0 to 1.
    pub fn door(&self, id: DoorId) -> Option<f32> {
        self.doors.get(id.index()).map(|door| door.open)
    }

    /// Moves a door. Collision, sight, light and shadow all follow at once.
    pub fn set_door(&mut self, id: DoorId, open: f32) -> Result<(), EditError> {
        within("open", [open], SHARE)?;
        let door = self.doors.get_mut(id.index()).ok_or(EditError::Gone)?;
        if core::mem::replace(&mut door.open, open) != open {
            let spans = door.spans;
            self.rebuild(&spans);
        }
        Ok(())
    }

    /// Each lift, with its name and the middle of its floor.
    pub fn lifts(&self) -> impl Iterator<Item = (LiftId, &str, Vec3)> {
        (0..)
            .zip(&self.lifts)
            .map(|(index, lift)| (LiftId(index), lift.name.as_str(), self.middle_of_floor(lift.span)))
    }

    /// How far up its travel a lift is, from 0 to 1.
    pub fn lift(&self, id: LiftId) -> Option<f32> {
        self.lifts.get(id.index()).map(|lift| lift.raised)
    }

    /// Moves a lift. Collision, sight, light and shadow all follow at once. Bodies and sprites are the host's to carry.
    pub fn set_lift(&mut self, id: LiftId, raised: f32) -> Result<(), EditError> {
        within("raised", [raised], SHARE)?;
        let lift = self.lifts.get_mut(id.index()).ok_or(EditError::Gone)?;
        if core::mem::replace(&mut lift.raised, raised) == raised {
            return Ok(());
        }
        let (own, span) = (lift.span, &mut self.spans[lift.span.index()]);
        span.floor.offset = lift.lowest.offset - lift.lowest.normal.z * lift.travel * f64::from(raised);
        let portals =
            self.cells[span.cell.index()].portals.iter().map(|&(_, portal)| &self.portals[portal as usize]);
        let pairs = portals.flat_map(|portal| &portal.openings).map(|opening| opening.spans);
        let mut spans: Vec<SpanId> =
            pairs.filter(|pair| pair.contains(&own)).flatten().chain([own]).collect();
        spans.sort_unstable();
        spans.dedup();
        self.rebuild(&spans);
        // A lamp that was inside the floor reached no span, so it has to be found separately.
        self.relight(self.lights.buried());
        Ok(())
    }

    fn rebuild(&mut self, spans: &[SpanId]) {
        let mut cuts = Vec::new();
        spans.iter().for_each(|&span| self.build_surfaces(span, &mut cuts));
        self.relight(spans.iter().fold(0, |all, span| all | self.spans[span.index()].lights));
    }
}
