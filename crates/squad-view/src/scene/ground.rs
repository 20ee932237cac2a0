//! The floor, the walls and the lamps.

use std::time::Duration;

use iso_raster::{Blend, Color, DrawList, Floor, Frame, Pixel, Shading};
use squad_core::{Cell, TICKS_PER_SECOND};

use super::{Darkness, Scene, layout::Tile};
use crate::art::Art;

/// The top of a wall gets this share of the light on the floor beside it, out of 255.
const WALL_TOP_LIGHT: u8 = 105;

impl Scene<'_> {
    pub(super) fn floor(&self, floor: &mut Floor, frame: &mut Frame) {
        let Art { atlas, tiles, .. } = self.art;
        let time = Duration::from_secs(self.sim.tick()) / TICKS_PER_SECOND;
        let coolant = self.scenery.layer_named("coolant").map(|(_, layer)| layer);
        let flowing = |cell, form| tiles.coolant(form, coolant?.frame(cell, time));
        let sprites = self.layout.visible.iter().map(|&(cell, at, tile)| match tile {
            Tile::Floor(sprite) | Tile::LowWall(sprite, _) => (at, Some(sprite)),
            Tile::Coolant(form) => (at, flowing(cell, form)),
            Tile::Void | Tile::Wall(..) => (at, None),
        });
        let Some(Darkness { lights, fog, .. }) = self.darkness else {
            return floor.draw(atlas, &self.camera, sprites, frame);
        };
        floor.draw_lit(atlas, &self.camera, sprites, lights, frame);
        for &(cell, at, tile) in &self.layout.visible {
            if let Tile::Coolant(form) = tile
                && fog.has_seen(cell)
                && let Some(sprite) = flowing(cell, form)
            {
                frame.blit_emissive(&atlas[sprite], at);
            }
        }
    }

    pub(super) fn walls(&self, list: &mut DrawList) {
        for &(cell, at, tile) in &self.layout.visible {
            let (top, faces) = match tile {
                Tile::Wall(top, faces) => (top, faces),
                Tile::LowWall(_, [top, faces]) => (top, Some(faces)),
                _ => continue,
            };
            let depth = cell.centre().element_sum();
            let (top_light, face_light) =
                self.darkness.map_or((Shading::Full, Shading::Full), |dark| self.wall_light(cell, at, dark));
            list.push_shaded(top, at, depth, top_light);
            faces.into_iter().for_each(|faces| list.push_shaded(faces, at, depth, face_light));
        }
    }

    pub(super) fn lamps(&self, list: &mut DrawList, frame: &mut Frame) {
        let (size, marks) = (self.camera.size().as_vec2(), &self.art.marks);
        for lamp in
            self.lamps.around(self.camera.to_world(size / 2.0), (size.x / 64.0 + size.y / 32.0) as i32 + 2)
        {
            let (cell, at) = (Cell::at(lamp.pos), self.camera.to_screen(lamp.pos));
            if self.sim.grid().is_wall(cell) || self.darkness.is_some_and(|dark| !dark.fog.has_seen(cell)) {
                continue;
            }
            let lit = lamp.brightness(self.sim.tick()) > 100;
            frame.blit(&self.art.atlas[marks.lamps[lamp.kind][usize::from(lit)]], at, Blend::Opaque);
            if lit && self.darkness.is_some() {
                list.push(marks.halos[lamp.kind], at, lamp.pos.element_sum() - 0.5, Blend::Additive);
            }
        }
    }

    /// A prop shows once its place has been seen. It bobs, so that it is not taken for part of the floor.
    pub(super) fn props(&self, list: &mut DrawList) {
        let bob = Pixel::new(0, -2 - [0, 1, 2, 1][(self.sim.tick() / 12 % 4) as usize]);
        for &(sprite, pos) in self
            .props
            .iter()
            .filter(|(_, pos)| self.darkness.is_none_or(|dark| dark.fog.has_seen(Cell::at(*pos))))
        {
            list.push(sprite, self.camera.to_screen(pos) + bob, pos.element_sum(), Blend::Opaque);
        }
    }

    /// A wall is known once the floor beside it is. Its faces take the light at their feet.
    fn wall_light(
        &self,
        cell: Cell,
        at: Pixel,
        Darkness { lights, fog, memory, .. }: Darkness<'_>,
    ) -> (Shading, Shading) {
        let is_known = || (-1..2).any(|dy| (-1..2).any(|dx| fog.has_seen(cell.offset(dx, dy))));
        let beside =
            [(-11, 2), (11, 2), (-11, 14), (11, 14)].iter().map(|&(x, y)| lights.at(at + Pixel::new(x, y)));
        let brightest = beside.fold(Color::BLACK, Color::brightest);
        if brightest == Color::BLACK && !is_known() {
            return (Shading::Silhouette, Shading::Silhouette);
        }
        (
            Shading::Flat(memory.scaled(80).mix(brightest.brightest(memory), WALL_TOP_LIGHT)),
            Shading::Upright(memory.scaled(70)),
        )
    }
}
