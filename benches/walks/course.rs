//! The walks that every side takes: groups of five among pillars, each going from one place to the next.

use squad_core::{Cell, Grid, TICKS_PER_SECOND, Vec2};

pub const RADIUS: f32 = 0.28;
pub const SPEED: f32 = 3.2;
pub const GROUP: usize = 5;
pub const LEGS: usize = 4;
/// A group gets its next goal this often, which leaves it just time enough to arrive.
pub const LEG_TICKS: u32 = 8 * TICKS_PER_SECOND;
const LEG_LENGTH: f32 = 20.0;
const GROUPS: usize = 200;
const SIDE: usize = 240;

pub struct Course {
    pub grid: Grid,
    /// Each group's start, and then its goals.
    pub stops: Vec<[Vec2; LEGS + 1]>,
}

impl Course {
    pub fn new() -> Self {
        let mut dice = oorandom::Rand32::new(1);
        let is_pillar = |cell: Cell| cell.x % 6 == 0 && cell.y % 6 == 0;
        let grid = Grid::from_fn(SIDE, SIDE, is_pillar).unwrap();
        // Every stop is in the middle of four pillars.
        let between_pillars = |point: Vec2| (point / 6.0).floor() * 6.0 + 3.5;
        let mut stops = Vec::new();
        for group in 0..GROUPS {
            let mut walk =
                [between_pillars(Vec2::new((group % 15) as f32, (group / 15) as f32) * 15.0 + 12.0);
                    LEGS + 1];
            for leg in 1..=LEGS {
                let from = walk[leg - 1];
                let tries = std::iter::repeat_with(|| {
                    between_pillars(
                        from + Vec2::from_angle(dice.rand_float() * std::f32::consts::TAU) * LEG_LENGTH,
                    )
                });
                let is_fair =
                    |to: &Vec2| grid.fits(*to, 2.0) && (from.distance(*to) - LEG_LENGTH).abs() < 2.0;
                walk[leg] = { tries }.find(is_fair).unwrap();
            }
            stops.push(walk);
        }
        Self { grid, stops }
    }

    /// Where each walker starts, group by group.
    pub fn starts(&self) -> impl Iterator<Item = Vec2> {
        let ring = |place: usize| Vec2::from_angle(place as f32 * std::f32::consts::TAU / GROUP as f32) * 0.7;
        self.stops.iter().flat_map(move |stops| (0..GROUP).map(move |place| stops[0] + ring(place)))
    }

    pub fn walkers(&self) -> usize {
        self.stops.len() * GROUP
    }
}
