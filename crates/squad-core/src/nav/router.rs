//! The next stretch of the way to the nearest of some goals, from anywhere on the map.
//!
//! Near a goal, a walker follows a field that covers the chunks round it. Further off, it counts hops between regions, and
//! follows a field that leads out of its own chunk. Walkers with one goal and one layer share all of these.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use glam::Vec2;
use tile_map::{Cell, Hops, Region, Regions};

use super::{
    cache::{Cache, Effort},
    field::{Field, Frontier},
    layers::Layer,
};
use crate::{ids::BodyId, math::mix};

const CHUNK: i32 = Regions::CHUNK;
/// A waypoint is the first of these cells of the way that the walker can go straight to.
const SHORT_CUTS: [usize; 5] = [8, 5, 3, 2, 1];
/// A walker far from its goal heads for the chunk that is this many hops on.
const HOPS_AHEAD: usize = 3;

// What each piece of work is charged.
const ROUTE: usize = 2;
const CHUNK_FIELD: usize = 25;
const REGIONS_FOR_ONE: usize = 32;

/// One place that will do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub pos: Vec2,
    /// The body that stands there, if it is a body that is chased.
    pub body: Option<BodyId>,
}

impl Mark {
    /// What marks are sorted by.
    pub fn chunk(&self) -> Cell {
        chunk_of(Cell::at(self.pos))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    pub waypoint: Vec2,
    /// About how far it is from the waypoint to the end.
    pub beyond: f32,
    /// The mark that it leads to, once that is near.
    pub mark: Option<Mark>,
    /// If this is `false`, it leads as near to the marks as there is a way.
    pub has_way: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Router {
    pub effort: Effort,
    near: Cache<Field, 256>,
    far: Cache<Field, 256>,
    hops: Cache<Hops, 16>,
    /// The regions of some marks.
    regions: Cache<Vec<Region>, 32>,
    nearest: Cache<Cell, 64>,
    seeds: Vec<(f32, Cell)>,
    frontier: Frontier,
}

/// A body that asks for a route.
#[derive(Clone, Copy)]
pub(crate) struct Asker<'a> {
    pub layer: &'a Layer,
    pub pos: Vec2,
    pub radius: f32,
    /// It is told which mark it is going to from this far off.
    pub reach: f32,
}

impl Router {
    /// `marks` are in order of [`Mark::chunk`]. `None` if there are none, or if the asker fits nowhere near where it is.
    pub fn route(&mut self, asker: Asker<'_>, marks: &[Mark]) -> Option<Route> {
        self.effort.spend(ROUTE + marks.len() / 64);
        let (layer, start) = (asker.layer, asker.layer.cell_near(asker.pos)?);
        if let Some(route) = self.near_route(asker, start, marks) {
            return Some(route);
        }
        let (region, closest) = (layer.regions.at(&layer.grid, start)?, closest(marks, asker.pos)?);
        self.far_route(asker, (start, region), marks, closest.pos).or_else(|| {
            let pos = layer.point_of(self.nearest(layer, region, layer.cell_under(closest.pos)));
            let stand_in = [Mark { pos, body: None }];
            let route = self
                .near_route(asker, start, &stand_in)
                .or_else(|| self.far_route(asker, (start, region), &stand_in, pos));
            Some(Route { mark: Some(closest), has_way: false, ..route? })
        })
    }

    /// Of the cells that are connected to a region, the nearest to a cell.
    pub fn nearest(&mut self, layer: &Layer, from: Region, to: Cell) -> Cell {
        let key = mix(mix(layer.stamp, layer.regions.island(from).into()), number_of(to));
        let work = CHUNK_FIELD + layer.regions.count() / REGIONS_FOR_ONE;
        *self
            .nearest
            .get(key, (&mut self.effort, work), |cell| *cell = layer.regions.nearest(&layer.grid, from, to))
    }

    /// How many hops lead from each region to some others.
    pub fn hops(&mut self, layer: &Layer, goals: &[Region]) -> &Hops {
        hops_to(&mut self.hops, &mut self.effort, layer, goals).1
    }

    /// The shortest way down the field of any chunk beside the asker's that holds marks.
    fn near_route(&mut self, asker: Asker<'_>, start: Cell, marks: &[Mark]) -> Option<Route> {
        let own = chunk_of(start);
        let mut groups: ArrayVec<(u32, &[Mark]), 9> = Cell::between(own.offset(-1, -1), own.offset(1, 1))
            .map(|chunk| {
                &marks[marks.partition_point(|it| it.chunk() < chunk)
                    ..marks.partition_point(|it| it.chunk() <= chunk)]
            })
            .filter_map(|marks| Some((closest(marks, asker.pos)?.pos.distance(asker.pos).to_bits(), marks)))
            .collect();
        groups.sort_unstable_by_key(|&(distance, marks)| (distance, marks[0].chunk()));
        let mut best: Option<(f32, &[Mark])> = None;
        for (at_least, marks) in groups {
            if best.is_none_or(|(best, _)| f32::from_bits(at_least) < best)
                && let Some(distance) = self.near_field(asker.layer, marks).distance(start)
                && best.is_none_or(|(best, _)| distance < best)
            {
                best = Some((distance, marks));
            }
        }
        let (distance, marks) = best?;
        let field = self.near_field(asker.layer, marks);
        let end = || asker.layer.point_of(field.way(start).last().unwrap_or(start));
        let mark = match marks {
            _ if distance > asker.reach => None,
            [only] => Some(*only),
            _ => closest(marks, end()),
        };
        Some(Route { mark, ..first_stretch(asker, field, start) })
    }

    fn near_field(&mut self, layer: &Layer, marks: &[Mark]) -> &Field {
        let (Self { effort, near, seeds, frontier, .. }, chunk) = (self, marks[0].chunk());
        seeds.clear();
        seeds.extend(marks.iter().flat_map(|mark| layer.cells_touching(mark.pos)).map(|cell| (0.0, cell)));
        let key = seeds
            .iter()
            .fold(mix(layer.stamp, number_of(chunk)), |key, &(_, cell)| mix(key, number_of(cell)));
        let square = (Cell::new((chunk.x - 1) * CHUNK, (chunk.y - 1) * CHUNK), 3 * CHUNK);
        let [across, down] =
            [layer.grid.width(), layer.grid.height()].map(|side| side.div_ceil(CHUNK as usize).min(3));
        near.get(key, (effort, across * down * CHUNK_FIELD), |field| {
            field.fill(layer, square, seeds, frontier)
        })
    }

    /// The way out of the asker's region, to one that is fewer hops from the marks.
    fn far_route(
        &mut self,
        asker: Asker<'_>,
        (start, region): (Cell, Region),
        marks: &[Mark],
        closest: Vec2,
    ) -> Option<Route> {
        let (Self { effort, far, hops, regions: goals, seeds, frontier, .. }, layer) = (self, asker.layer);
        let (regions, cells) =
            (&*layer.regions, || marks.iter().flat_map(|mark| layer.cells_touching(mark.pos)));
        let key = cells().fold(layer.stamp, |key, cell| mix(key, number_of(cell)));
        let goals = goals.get(key, (effort, marks.len()), |goals| {
            goals.clear();
            goals.extend(cells().filter_map(|cell| regions.at(&layer.grid, cell)));
            goals.sort_unstable();
            goals.dedup();
        });
        if goals.iter().all(|&goal| regions.island(goal) != regions.island(region)) {
            return None;
        }
        let (key, hops) = hops_to(hops, effort, layer, goals);
        let count = hops.at(regions, region)?;
        let ahead = hops.way(regions, region, Cell::at(closest)).take(HOPS_AHEAD).last()?;
        let key = mix(mix(key, region.to_bits().into()), ahead.to_bits().into());
        let field = far.get(key, (effort, CHUNK_FIELD), |field| {
            let middle = regions.corner(ahead).offset(CHUNK / 2, CHUNK / 2).corner();
            let exits = regions.exits(region).filter(|&(_, next)| hops.at(regions, next) < Some(count));
            seeds.clear();
            seeds.extend(exits.map(|(cell, _)| (cell.centre().distance(middle), cell)));
            seeds.sort_unstable_by_key(|&(distance, cell)| (distance.to_bits(), cell));
            field.fill(layer, (regions.corner(region), CHUNK), seeds, frontier);
        });
        field.distance(start)?;
        let route = first_stretch(asker, field, start);
        Some(Route {
            beyond: route.beyond + (count.saturating_sub(HOPS_AHEAD as u32) * CHUNK as u32) as f32,
            ..route
        })
    }
}

/// The hops to some regions, with their key.
fn hops_to<'a>(
    cache: &'a mut Cache<Hops, 16>,
    effort: &mut Effort,
    layer: &Layer,
    goals: &[Region],
) -> (u64, &'a Hops) {
    let key = goals.iter().fold(layer.stamp, |key, goal| mix(key, goal.to_bits().into()));
    let work = layer.regions.count() / REGIONS_FOR_ONE;
    (key, cache.get(key, (effort, work), |hops| hops.fill(&layer.regions, goals.iter().copied())))
}

/// The furthest of the first few cells down a field that the asker can walk straight to.
fn first_stretch(Asker { layer, pos, radius, .. }: Asker<'_>, field: &Field, start: Cell) -> Route {
    let way: ArrayVec<Cell, { SHORT_CUTS[0] }> = field.way(start).take(SHORT_CUTS[0]).collect();
    let mut cells =
        SHORT_CUTS.into_iter().filter_map(|steps| way.get(steps.min(way.len()).checked_sub(1)?).copied());
    let cell = cells.find(|&cell| layer.grid.fits_along(pos, layer.point_of(cell), radius));
    // Sliding gets a body round the corner of the next cell, if that is beside its own.
    let beside =
        way.first().filter(|next| next.x == start.x || next.y == start.y).filter(|_| !layer.is_wide());
    let cell = cell.or(beside.copied()).unwrap_or(start);
    Route {
        waypoint: layer.point_of(cell),
        beyond: field.distance(cell).unwrap_or_default(),
        mark: None,
        has_way: true,
    }
}

fn closest(marks: &[Mark], point: Vec2) -> Option<Mark> {
    marks.iter().min_by_key(|mark| mark.pos.distance_squared(point).to_bits()).copied()
}

pub(crate) fn chunk_of(cell: Cell) -> Cell {
    Cell::new(cell.x.div_euclid(CHUNK), cell.y.div_euclid(CHUNK))
}

pub(crate) fn number_of(cell: Cell) -> u64 {
    u64::from(cell.y as u32) << 32 | u64::from(cell.x as u32)
}
