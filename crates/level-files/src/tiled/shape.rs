//! Outlines and lines, and the cells that they take.

use std::{f32::consts::TAU, ops::RangeInclusive};

use tile_map::{Cell, Vec2};

use super::{model::Object, projection::Projection};

pub(super) const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
const ELLIPSE_CORNERS: u8 = 32;
/// A line that runs less far than this through a cell only touches it.
const TOUCH: f32 = 1e-3;

#[derive(Clone)]
pub(super) struct Shape {
    /// A point has all of them in one place.
    corners: Vec<Vec2>,
    is_line: bool,
}

impl Shape {
    pub fn closed(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self { corners: corners.into_iter().collect(), is_line: false }
    }

    /// An object that is not a tile, on the screen.
    pub fn of(object: &Object, projection: Projection) -> Self {
        let size = object.size();
        let circle = (0..ELLIPSE_CORNERS)
            .map(|step| Vec2::from_angle(f32::from(step) * TAU / f32::from(ELLIPSE_CORNERS)));
        let corners = match object.polygon.as_ref().or(object.polyline.as_ref()) {
            Some(points) if !points.is_empty() => points.iter().map(|&point| point.into()).collect(),
            _ if object.point => vec![Vec2::ZERO],
            _ if object.ellipse => circle.map(|towards| (towards + 1.0) / 2.0 * size).collect(),
            _ if object.capsule => capsule(size),
            _ => SQUARE.map(|corner| corner * size).into(),
        };
        let shape = Self { corners, is_line: object.polyline.is_some() };
        shape.map(|corner| projection.cells_to_screen(projection.to_cells(corner))).placed(object, projection)
    }

    /// From an object's own frame onto the screen. Tiled turns an object on the screen, about its position.
    pub fn placed(self, object: &Object, projection: Projection) -> Self {
        let turn = Vec2::from_angle(object.rotation.unwrap_or(0.0).to_radians());
        let position = projection.cells_to_screen(projection.to_cells(Vec2::new(object.x, object.y)));
        self.map(|corner| position + turn.rotate(corner))
    }

    pub fn map(mut self, moved: impl Fn(Vec2) -> Vec2) -> Self {
        self.corners.iter_mut().for_each(|corner| *corner = moved(*corner));
        self
    }

    pub fn centre(&self) -> Vec2 {
        self.corners.iter().sum::<Vec2>() / self.corners.len() as f32
    }

    /// The first and the last cell that it may take.
    pub fn bounds(&self) -> [Cell; 2] {
        let corners = || self.corners.iter().copied();
        let (low, high) = (corners().fold(Vec2::MAX, Vec2::min), corners().fold(Vec2::MIN, Vec2::max));
        [Cell::at(low), Cell::at(if self.is_line { high } else { (high - TOUCH).max(low) })]
    }

    /// The cells that it takes between two others.
    ///
    /// A line takes each cell that it runs through. An outline takes each cell whose middle it covers, and where it
    /// passes between two middles, the cell that it passes in. So no wall is too thin to block the way.
    pub fn cells(&self, [first, last]: [Cell; 2]) -> Vec<Cell> {
        let [low, high] = self.bounds();
        let (columns, rows) =
            (low.x.max(first.x)..=high.x.min(last.x), low.y.max(first.y)..=high.y.min(last.y));
        let mut cells = Vec::new();
        if self.is_line {
            self.corners.windows(2).for_each(|ends| trace(ends[0], ends[1], [&columns, &rows], &mut cells));
        } else {
            self.scan(&rows, &columns, |y, x| cells.push(Cell::new(x, y)));
            self.clone()
                .map(|at| Vec2::new(at.y, at.x))
                .scan(&columns, &rows, |x, y| cells.push(Cell::new(x, y)));
        }
        cells.retain(|cell| columns.contains(&cell.x) && rows.contains(&cell.y));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Follows the middle of each row through the outline, and shows `take` the row and the column of each cell.
    fn scan(
        &self,
        rows: &RangeInclusive<i32>,
        columns: &RangeInclusive<i32>,
        mut take: impl FnMut(i32, i32),
    ) {
        for row in rows.clone() {
            let y = row as f32 + 0.5;
            let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
            let crossed = edges.filter(|(a, b)| (a.y > y) != (b.y > y));
            let mut crossings: Vec<f32> =
                crossed.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).collect();
            crossings.sort_by(f32::total_cmp);
            for &[enters, leaves] in crossings.as_chunks().0 {
                let [from, to] = [enters, leaves].map(|x| (x - 0.5).ceil() as i32);
                if from < to {
                    (from.max(*columns.start())..=(to - 1).min(*columns.end()))
                        .for_each(|column| take(row, column));
                } else {
                    take(row, enters.midpoint(leaves).floor() as i32);
                }
            }
        }
    }
}

/// A rectangle whose two shorter sides are half circles: a quarter of a circle in each corner.
fn capsule(size: Vec2) -> Vec<Vec2> {
    let (radius, steps) = (size.min_element() / 2.0, ELLIPSE_CORNERS / 4);
    let quarters = (0_u8..).zip([Vec2::ONE, Vec2::Y, Vec2::ZERO, Vec2::X]).flat_map(|(quarter, corner)| {
        let centre = radius + corner * (size - 2.0 * radius);
        let angle = move |step| f32::from(quarter * steps + step) * TAU / f32::from(ELLIPSE_CORNERS);
        (0..=steps).map(move |step| centre + Vec2::from_angle(angle(step)) * radius)
    });
    quarters.collect()
}

/// Cuts a line at the edges of some columns and rows, and adds the cell of each piece.
fn trace(from: Vec2, to: Vec2, spans: [&RangeInclusive<i32>; 2], cells: &mut Vec<Cell>) {
    let mut cuts = vec![0.0, 1.0];
    for (axis, span) in spans.into_iter().enumerate() {
        let (low, high) = (from[axis].min(to[axis]).ceil() as i32, from[axis].max(to[axis]).floor() as i32);
        let edges = low.max(*span.start())..=high.min(span.end().saturating_add(1));
        cuts.extend(
            edges
                .map(|edge| (edge as f32 - from[axis]) / (to[axis] - from[axis]))
                .filter(|at| at.is_finite()),
        );
    }
    cuts.sort_by(f32::total_cmp);
    let pieces = cuts.windows(2).filter(|piece| (piece[1] - piece[0]) * from.distance(to) > TOUCH);
    cells.extend(pieces.map(|piece| Cell::at(from + (to - from) * piece[0].midpoint(piece[1]))));
}
