//! A whole level from above, for one that is too large to draw as the game does.

use iso_raster::{Blend, Color, Frame, Pixel};
use squad_core::{Sim, Tile, Vec2};

use crate::art::palette;

/// A plan is enlarged by whole steps while its longer side stays within this many pixels.
const SIDE: usize = 1600;

pub(crate) fn draw(sim: &Sim) -> Frame {
    let grid = sim.grid();
    let mut cells = Frame::new(grid.width() as u16, grid.height() as u16);
    for cell in grid.cells() {
        cells.put(
            Pixel::new(cell.x, cell.y),
            match sim.tile(cell) {
                Tile::Floor => palette::FLOOR[1],
                Tile::LowWall => palette::HAZARD,
                Tile::Door | Tile::OpenDoor => palette::HEALTH,
                _ => palette::WALL_TOP,
            },
        );
    }
    let (mut frame, scale) = (Frame::new(0, 0), (SIDE / grid.width().max(grid.height())).max(1) as u8);
    frame.enlarge_from(&cells, scale);

    let mut dot = |pos: Vec2, color: Color| {
        frame.fill(Pixel::nearest(pos * f32::from(scale) - 3.0), Pixel::new(6, 6), color, Blend::Opaque);
    };
    sim.targets().iter().for_each(|target| dot(target.pos(), palette::ALARM));
    sim.agents().for_each(|agent| dot(agent.pos(), palette::color_of(agent, sim)));
    frame
}
