//! The tiles round an agent as cells and portals.

use std::collections::BTreeSet;

use span_world::{
    Color, Fog, Plan,
    plan::{CellPlan, DoorPlan, OpeningPlan, PortalPlan, SpanPlan},
};
use squad_core::{Cell, Grid, Tile};

use super::{CEILING, Subject, TILE, looks::Look};

/// Only this many tiles each way are built, whatever the size of the map. The area moves in steps.
const SIDE: i32 = 64;
const STEP: i32 = 16;
/// So its edge is at least this many tiles away, by which distance the haze has hidden it.
pub(super) const SIGHT: f32 = ((SIDE - STEP) / 2) as f32;
/// No cell is longer than this many tiles, so that few lights share one.
const LONGEST: i32 = 8;

/// The height of a low wall, which is well under the guns.
const LOW_WALL: f32 = 20.0;

/// A rectangle of the map, by its first and last cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area(Cell, Cell);

impl Area {
    pub fn around(cell: Cell, grid: &Grid) -> Self {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let first =
            |at: i32, side: i32| ((at - (SIDE - STEP) / 2).div_euclid(STEP) * STEP).min(side - SIDE).max(0);
        let (x, y) = (first(cell.x, width), first(cell.y, height));
        Self(Cell::new(x, y), Cell::new((x + SIDE).min(width) - 1, (y + SIDE).min(height) - 1))
    }

    fn index(self, cell: Cell) -> Option<usize> {
        let inside = (self.0.x..=self.1.x).contains(&cell.x) && (self.0.y..=self.1.y).contains(&cell.y);
        inside.then(|| ((cell.y - self.0.y) * SIDE + cell.x - self.0.x) as usize)
    }
}

/// Adds cells to a plan that has the materials: open tiles with the same floor are merged into rectangles.
pub(super) fn plan(mut plan: Plan, area: Area, subject: &Subject<'_>) -> Plan {
    let has = |name, cell| {
        subject.scenery.layer_named(name).is_some_and(|(_, layer)| !layer.source(cell).is_empty())
    };
    let floor = |cell: Cell| {
        let terrain =
            [("coolant", Look::Coolant), ("mesh", Look::Mesh)].into_iter().find(|&(name, _)| has(name, cell));
        match subject.sim.tile(cell) {
            Tile::Floor => Some(terrain.map_or(Look::Floor, |(_, look)| look)),
            Tile::LowWall => Some(Look::LowWall),
            Tile::Door => Some(Look::Door),
            Tile::OpenDoor => Some(Look::Threshold),
            _ => None,
        }
    };
    let (mut owners, mut looks) = (vec![None; (SIDE * SIDE) as usize], Vec::new());
    for first in Cell::between(area.0, area.1) {
        let Some(look) = floor(first) else { continue };
        let free = |cell: Cell| {
            area.index(cell).is_some_and(|index| owners[index].is_none()) && floor(cell) == Some(look)
        };
        let width = (0..LONGEST).take_while(|&dx| free(first.offset(dx, 0))).count() as i32;
        if width == 0 {
            continue;
        }
        let height =
            (0..LONGEST).take_while(|&dy| (0..width).all(|dx| free(first.offset(dx, dy)))).count() as i32;
        let tiles = Cell::between(first, first.offset(width - 1, height - 1));
        tiles.filter_map(|cell| area.index(cell)).for_each(|index| owners[index] = Some(plan.cells.len()));
        looks.push(look);
        plan.cells.push(CellPlan::new(
            first.corner() * TILE,
            first.offset(width, height).corner() * TILE,
            [span(look, subject.dark)],
        ));
    }

    let owner = |cell: Cell| owners[area.index(cell)?];
    let neighbours = Cell::between(area.0, area.1)
        .flat_map(|cell| [(1, 0), (0, 1)].map(|(dx, dy)| owner(cell).zip(owner(cell.offset(dx, dy)))));
    let pairs: BTreeSet<(usize, usize)> = neighbours.flatten().filter(|(a, b)| a != b).collect();
    let portal = |(a, b): (usize, usize)| {
        let (mut portal, sides) = (PortalPlan::new(a, b), [looks[a], looks[b]]);
        if sides.contains(&Look::Door) {
            let mut opening =
                OpeningPlan::new(if sides.contains(&Look::LowWall) { LOW_WALL } else { 0.0 }, CEILING);
            opening.door = Some(DoorPlan::new(format!("{a} to {b}"), Look::Door.name()));
            portal.openings.push(opening);
        }
        portal
    };
    plan.portals = pairs.into_iter().map(portal).collect();
    plan
}

fn span(floor: Look, dark: bool) -> SpanPlan {
    let mut span = SpanPlan::new(if floor == Look::LowWall { LOW_WALL } else { 0.0 }, CEILING);
    span.materials = [floor, Look::Wall, Look::Ceiling].map(|look| look.name().into());
    (span.light, span.level) = if dark { (Color::hex(0x90B0FF), 0.3) } else { (Color::WHITE, 1.9) };
    span.fog = Some(Fog::new(Color::hex(0x06080D), 3.5 / (SIGHT * TILE), 5.0 * TILE));
    span
}
