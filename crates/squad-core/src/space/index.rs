//! Finding the points near a place without looking at them all.

use alloc::vec::Vec;

use glam::{Vec2, Vec4, Vec4Swizzles};
use tile_map::Grid;

use crate::{ids::TeamId, math::greater, memory::make_room};

/// The side of a bucket, in tiles.
const BUCKET: f32 = 8.0;
/// Points are sorted afresh once one of them has moved this far along an axis.
const STALE: f32 = 1.0;
/// With fewer points than this, one bucket is quickest.
const FEW: usize = 32;

/// A rectangle to search. It is its left, top, right and bottom, with the last two negated, so that one vector
/// operation grows it or compares it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area(Vec4);

impl Area {
    pub const EMPTY: Self = Self(Vec4::INFINITY);

    #[inline]
    fn at(point: Vec2) -> Self {
        Self(Vec4::new(point.x, point.y, point.x, point.y) * Vec4::new(1.0, 1.0, -1.0, -1.0))
    }

    #[inline]
    pub fn around(first: Vec2, others: impl IntoIterator<Item = Vec2>) -> Self {
        others.into_iter().fold(Self::at(first), |area, point| Self(area.0.min(Self::at(point).0)))
    }

    /// A little more than `distance` larger on every side, for rounding.
    #[inline]
    pub fn grown(self, distance: f32) -> Self {
        Self(self.0 - with_rounding(distance))
    }

    /// Whether a point is within a little more than `distance` of it.
    #[inline]
    pub fn is_near(&self, point: Vec2, distance: f32) -> bool {
        let (outside, distance) = ((self.0 - Self::at(point).0).max(Vec4::ZERO), with_rounding(distance));
        outside.length_squared() <= distance * distance
    }

    /// Its top left and its bottom right.
    #[inline]
    fn corners(&self) -> [Vec2; 2] {
        [self.0.xy(), -self.0.zw()]
    }

    #[inline]
    pub fn middle(&self) -> Vec2 {
        let [min, max] = self.corners();
        min.midpoint(max)
    }

    /// The distance from its middle to its corners.
    #[inline]
    pub fn radius(&self) -> f32 {
        let [min, max] = self.corners();
        min.distance(max) / 2.0
    }

    #[inline]
    pub fn touches(&self, other: Self) -> bool {
        (self.0 + other.0.zwxy()).cmple(Vec4::ZERO).all()
    }

    #[inline]
    pub fn contains(&self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }
}

#[inline]
fn with_rounding(distance: f32) -> f32 {
    1.01 * distance + 0.05
}

/// A body, as an index knows it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    pub pos: Vec2,
    /// Its place in the list that it comes from.
    pub index: u32,
    /// Its team's number, or [`NO_TEAM`].
    team: u16,
    /// The low bits of its id, which tell it from its neighbours in the list.
    tag: u16,
}

/// No team has this number.
const NO_TEAM: u16 = 1 << u8::BITS;
/// The new index of a point that has left.
const GONE: u32 = u32::MAX;

impl Point {
    #[inline]
    pub fn new(id: u32, pos: Vec2, index: usize, team: Option<TeamId>) -> Self {
        Self { pos, index: index as u32, team: team.map_or(NO_TEAM, |team| team.0.into()), tag: id as u16 }
    }

    #[inline]
    pub fn team(&self) -> Option<TeamId> {
        u8::try_from(self.team).ok().map(TeamId)
    }
}

/// Whether the answers that an index has given are still valid after its points have changed.
pub(super) enum Answers<'a> {
    Hold,
    /// Some points have left, and the others have moved up in their list.
    Renumbered(NewIndices<'a>),
    Void,
}

/// For each old index, the new one.
#[derive(Clone, Copy)]
pub(super) struct NewIndices<'a>(&'a [u32]);

impl NewIndices<'_> {
    #[inline]
    pub fn of(self, old: u32) -> Option<u32> {
        Some(self.0[old as usize]).filter(|&new| new != GONE)
    }
}

/// Points sorted into buckets that wrap round, so that its size depends on their number and not on the map's.
#[derive(Debug, Default)]
pub(super) struct Index {
    /// The points in order, where they were when it was last filled. Call [`Index::take_points`] after filling it.
    pub points: Vec<Point>,
    /// The points as they were when they were sorted.
    sorted_at: Vec<Point>,
    /// No point was further from there along an axis when this tick began.
    moved: f32,
    /// How far any point may be from there, until the end of this tick.
    drift: f32,
    new_indices: Vec<u32>,
    /// A power of two.
    side: u32,
    /// Where each bucket starts in `entries`, row after row, and where the last one ends.
    starts: Vec<u32>,
    entries: Vec<Point>,
}

impl Index {
    /// Empties `points`, and makes room for some number of them.
    #[inline]
    pub fn begin(&mut self, most: usize) {
        self.points.clear();
        if self.points.capacity() < most {
            make_room(&mut self.points, most);
            let most = self.points.capacity();
            make_room(&mut self.sorted_at, most);
            make_room(&mut self.entries, most);
            make_room(&mut self.new_indices, most);
            make_room(&mut self.starts, side_for(most).pow(2) as usize + 1);
        }
    }

    /// Sorts `points`, unless it can follow them.
    pub fn take_points(&mut self) -> Answers<'_> {
        let points = core::mem::take(&mut self.points);
        let is_thinned = points.len() < self.sorted_at.len();
        if is_thinned {
            self.drop_the_missing(&points);
        }
        let is_followed = self.follow(points.iter().copied());
        self.points = points;
        if !is_followed {
            self.sorted_at.clone_from(&self.points);
            self.sort();
            self.moved = 0.0;
            Answers::Void
        } else if is_thinned {
            self.sort();
            Answers::Renumbered(NewIndices(&self.new_indices))
        } else {
            Answers::Hold
        }
    }

    /// Drops from `sorted_at` each point that is no longer among some, and gives the others their new indices.
    ///
    /// Two ids with one tag could be mistaken for each other. That does no harm, since each point is then checked
    /// against the one that it was taken for.
    fn drop_the_missing(&mut self, points: &[Point]) {
        self.new_indices.clear();
        self.new_indices.resize(self.sorted_at.last().map_or(0, |last| last.index as usize + 1), GONE);
        let mut points = points.iter().peekable();
        self.sorted_at.retain_mut(|before| {
            let Some(now) = points.next_if(|now| now.tag == before.tag) else { return false };
            self.new_indices[before.index as usize] = now.index;
            before.index = now.index;
            true
        });
    }

    /// Takes note of how far its points have moved, and says whether they are the same ones and near enough.
    #[inline(always)]
    pub fn follow(&mut self, points: impl ExactSizeIterator<Item = Point>) -> bool {
        let (mut moves, mut differences) = (Vec2::ZERO, u32::from(points.len() != self.sorted_at.len()));
        for (now, before) in points.zip(&self.sorted_at) {
            moves = moves.max((now.pos - before.pos).abs());
            differences |= (now.index ^ before.index) | u32::from(now.team ^ before.team);
        }
        self.moved = moves.max_element();
        differences == 0 && self.moved <= STALE
    }

    /// As [`Index::follow`] for one point with no team, in an index that has every point of its list.
    #[inline]
    pub fn follow_one(&mut self, point: Point) -> bool {
        let before = self.sorted_at[point.index as usize].pos;
        self.moved = greater(self.moved, (point.pos - before).abs().max_element());
        self.moved <= STALE
    }

    /// Takes note that each point may yet move by `step`.
    #[inline]
    pub fn allow(&mut self, step: f32) {
        self.drift = self.moved + step;
    }

    /// Where a point that is in an area now may have been when it was sorted.
    #[inline]
    pub fn origins(&self, area: Area) -> Area {
        area.grown(self.drift)
    }

    /// Shows `visit` every point that was sorted in an area, once each and in any order.
    #[inline]
    pub fn for_each_from(&self, area: Area, mut visit: impl FnMut(&Point)) {
        let mut search = |entries: &[Point]| {
            for point in entries {
                if area.contains(Area::at(point.pos)) {
                    visit(point);
                }
            }
        };
        if self.side <= 1 {
            return search(&self.entries);
        }
        let ([[left, top], [right, bottom]], side) = (area.corners().map(bucket), self.side);
        // The buckets of a row lie end to end, in one stretch or, if they wrap round, in two.
        let (first, count) = (left & (side - 1), (right - left + 1).min(side));
        let before_the_edge = count.min(side - first);
        for row in top..(bottom + 1).min(top + side) {
            let start = |column: u32| self.starts[((row & (side - 1)) * side + column) as usize] as usize;
            search(&self.entries[start(first)..start(first + before_the_edge)]);
            if before_the_edge < count {
                search(&self.entries[start(0)..start(count - before_the_edge)]);
            }
        }
    }

    /// A counting sort: each bucket fills backwards from its end, which so becomes its start.
    fn sort(&mut self) {
        let side = side_for(self.points.len());
        self.side = side;
        self.starts.clear();
        self.starts.resize((side * side + 1) as usize, 0);
        self.entries.resize(self.points.len(), Point::default());
        let place = |point: &Point| {
            let [column, row] = bucket(point.pos).map(|number| number & (side - 1));
            (row * side + column) as usize
        };
        self.points.iter().for_each(|point| self.starts[place(point)] += 1);
        self.starts.iter_mut().fold(0, |before, size| {
            *size += before;
            *size
        });
        for point in self.points.iter().rev() {
            let start = &mut self.starts[place(point)];
            *start -= 1;
            self.entries[*start as usize] = *point;
        }
    }
}

fn side_for(points: usize) -> u32 {
    if points < FEW { 1 } else { 2 * (points as u32).isqrt().next_power_of_two() }
}

/// The column and row of the bucket that a point is in, or of the nearest on the largest map.
#[inline]
fn bucket(point: Vec2) -> [u32; 2] {
    // Adding this rounds to a whole number, and leaves it in the low bits. That is quicker than a cast.
    const ROUNDER: f32 = (1 << 23) as f32;
    let on_the_map = point.max(Vec2::ZERO).min(Vec2::splat(Grid::MAX_SIDE as f32));
    (on_the_map / BUCKET + ROUNDER).to_array().map(|sum| sum.to_bits() - ROUNDER.to_bits())
}
