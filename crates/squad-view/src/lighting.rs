//! The lights of a dark level: torches, glows, lamps and muzzle flashes. The simulation never reads them.

use iso_raster::{Camera, Color, Light, LightMap};
use squad_core::{Cell, Sim, Vec2};
use tile_map::TileMap;

use crate::{
    art::{noise, palette},
    effects::{Effects, Kind},
    fog::{Fog, Sight},
};

pub(crate) const TORCH_RADIUS: f32 = 9.5;
pub(crate) const TORCH_HALF_ANGLE: f32 = 0.42;
pub(crate) const GLOW_RADIUS: f32 = 2.4;
const TORCH: Color = Color::hex(0xA8A698);
const GLOW: Color = Color::hex(0x3C4650);
const FLASH: Color = Color::hex(0xE09A48);
/// What is left of a place once it has been seen.
pub(crate) const MEMORY: Color = Color::hex(0x203040);
/// How much of a lamp's light shows where the squad only remembers it.
const REMEMBERED_EXPOSURE: u8 = 90;
/// Only this many agents on the screen carry lights, so that a crowd does not cost a frame.
const LIT_AGENTS: usize = 20;
/// No lamp further than this from the middle of the screen lights any of it.
const LAMP_RANGE: i32 = 24;

/// Each kind of lamp: its layer of the scenery, its colour and its radius.
pub(crate) const LAMPS: [(&str, Color, f32); 3] = [
    ("lamp", Color::hex(0xFFB458), 5.0),
    ("cold-lamp", Color::hex(0x48B4F0), 5.0),
    ("beacon", Color::hex(0xFF3024), 5.5),
];
const BEACON: usize = 2;

pub(crate) struct Lamp {
    /// Its index in [`LAMPS`].
    pub kind: usize,
    pub pos: Vec2,
    pub radius: f32,
}

impl Lamp {
    /// How bright it is at a tick, from 0 to 255. A beacon throbs, and now and then stutters.
    pub fn brightness(&self, tick: u64) -> u8 {
        let (cell, tick) = (Cell::at(self.pos), (tick % 0x1000_0000) as i32);
        match noise(cell.x + tick / 3, cell.y) % 16 {
            _ if self.kind != BEACON => 255,
            0..6 if noise(cell.x, cell.y + tick / 24).is_multiple_of(3) => 50,
            _ => 165 + 2 * ((tick + cell.x * 7) % 90).abs_diff(45) as u8,
        }
    }
}

/// The lamps within some cells of a point.
pub(crate) fn lamps(scenery: &TileMap, around: Vec2, range: i32) -> impl Iterator<Item = Lamp> {
    let (first, last) = (Cell::at(around).offset(-range, -range), Cell::at(around).offset(range, range));
    let layers = LAMPS
        .iter()
        .enumerate()
        .filter_map(|(kind, &(name, _, radius))| Some((kind, radius, scenery.layer_named(name)?.1)));
    layers.flat_map(move |(kind, radius, layer)| {
        let last = Cell::new(last.x.min(layer.width() as i32 - 1), last.y.min(layer.height() as i32 - 1));
        let cells = Cell::between(Cell::new(first.x.max(0), first.y.max(0)), last)
            .filter(|&cell| !layer.source(cell).is_empty());
        cells.map(move |cell| Lamp { kind, pos: cell.centre(), radius })
    })
}

/// All that goes into one frame's light.
pub(crate) struct Rig<'a> {
    pub sim: &'a Sim,
    pub scenery: &'a TileMap,
    pub effects: &'a Effects,
    pub fog: &'a Fog,
    pub camera: Camera,
    pub blend: f32,
}

impl Rig<'_> {
    pub fn light(&self, map: &mut LightMap) {
        let Self { sim, camera, .. } = self;
        map.begin(camera, Color::BLACK, 0);
        for (cell, at) in camera.visible_tiles(LightMap::MARGIN) {
            let (cell, sight) = (Cell::from(cell), self.fog.at(cell.into()));
            if sight != Sight::Unseen {
                // What is known fades out over its last tile, so that the fog has no hard edge.
                let beside = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy));
                let unknown = beside
                    .iter()
                    .filter(|&&cell| self.fog.at(cell) == Sight::Unseen && !sim.grid().is_wall(cell));
                let share = [100, 60, 40, 30, 25][unknown.count()];
                let exposure = if sight == Sight::InView { u8::MAX } else { REMEMBERED_EXPOSURE };
                map.fill_tile(at, MEMORY.scaled(share), (u16::from(exposure) * share / 100) as u8);
            }
        }

        let mut shine =
            |light: Light| map.add(&light, |from, to| sim.grid().raycast(from, to).map(|hit| hit.distance));
        let middle = camera.to_world(camera.size().as_vec2() / 2.0);
        for lamp in lamps(self.scenery, middle, LAMP_RANGE) {
            let reach = Cell::between(Cell::at(lamp.pos - lamp.radius), Cell::at(lamp.pos + lamp.radius));
            if reach.into_iter().any(|cell| self.fog.at(cell) != Sight::Unseen) {
                let color = Color::BLACK.mix(LAMPS[lamp.kind].1, lamp.brightness(sim.tick()));
                shine(Light::new(lamp.pos, lamp.radius, color).with_exposure());
            }
        }
        let near = sim.agents().filter(|agent| camera.shows(camera.to_screen(agent.pos()), 80));
        for agent in near.take(LIT_AGENTS) {
            let pos = agent.previous_pos().lerp(agent.pos(), self.blend);
            let tinted = |color: Color, amount| color.mix(palette::AGENTS[palette::suit(agent.id())], amount);
            shine(
                Light::new(pos, TORCH_RADIUS, tinted(TORCH, 14)).with_cone(agent.facing(), TORCH_HALF_ANGLE),
            );
            // A flash takes the place of the glow, from the same spot, since the muzzle may be in a wall.
            shine(match self.effects.age(Kind::Flash(agent.id())).filter(|&age| age < 4) {
                Some(age) => {
                    Light::new(pos, GLOW_RADIUS + 1.0 - 0.25 * f32::from(age), FLASH.mix(GLOW, age * 60))
                }
                None => Light::new(pos, GLOW_RADIUS, tinted(GLOW, 16)),
            });
        }
    }
}
