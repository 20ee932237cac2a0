//! A binary partition of the ground plan. Height is never one of its axes, and its leaves hold whole cells.

use alloc::vec::Vec;

use glam::DVec2;

use crate::{
    CellId,
    topology::{Cell, Rect},
};

/// A leaf with no more cells than this is not split.
const LEAF: usize = 2;
/// A cell that a split crosses goes on both sides. Splitting stops when that has made this many copies of each.
const COPIES: usize = 4;

#[derive(Clone, Debug)]
enum Node {
    /// The node for what is below `at` comes next, and the other is at `above`.
    Split {
        axis: usize,
        at: f64,
        above: usize,
    },
    Leaf(Vec<CellId>),
}

#[derive(Clone, Debug)]
pub(crate) struct Bsp {
    /// Each with the rectangle round its cells.
    nodes: Vec<(Rect, Node)>,
}

impl Bsp {
    pub fn new(cells: &[Cell]) -> Self {
        let mut bsp = Self { nodes: Vec::new() };
        bsp.divide(cells, (0..cells.len() as u32).map(CellId).collect(), &mut (COPIES * cells.len()));
        bsp
    }

    fn divide(&mut self, cells: &[Cell], members: Vec<CellId>, copies: &mut usize) {
        let rects = || members.iter().map(|cell| cells[cell.index()].rect);
        let nothing = Rect { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        let bounds = rects()
            .fold(nothing, |all, rect| Rect { min: all.min.min(rect.min), max: all.max.max(rect.max) });
        let halves = |axis: usize| {
            let mut edges: Vec<f64> = rects().map(|rect| rect.min[axis]).collect();
            let at = *edges.select_nth_unstable_by(members.len() / 2, f64::total_cmp).1;
            let side = |wanted: &dyn Fn(Rect) -> bool| {
                members.iter().copied().filter(|cell| wanted(cells[cell.index()].rect)).collect::<Vec<_>>()
            };
            (axis, at, side(&|rect| rect.min[axis] < at), side(&|rect| rect.max[axis] > at))
        };
        let best = (members.len() > LEAF).then(|| [0, 1].map(halves)).and_then(|both| {
            both.into_iter().min_by_key(|(_, _, below, above)| below.len().max(above.len()))
        });
        // Each half must be well smaller than the whole, which bounds the depth.
        match best.filter(|(_, _, below, above)| 8 * below.len().max(above.len()) <= 7 * members.len()) {
            Some((axis, at, below, above)) if below.len() + above.len() - members.len() <= *copies => {
                *copies -= below.len() + above.len() - members.len();
                let index = self.nodes.len();
                self.nodes.push((bounds, Node::Leaf(Vec::new())));
                self.divide(cells, below, copies);
                self.nodes[index].1 = Node::Split { axis, at, above: self.nodes.len() };
                self.divide(cells, above, copies);
            }
            _ => self.nodes.push((bounds, Node::Leaf(members))),
        }
    }

    /// The leaf that a point is in, by its number, and the cells that may hold the point.
    pub fn leaf(&self, point: DVec2) -> (usize, &[CellId]) {
        let mut index = 0;
        loop {
            match self.nodes[index].1 {
                Node::Split { axis, at, above } => index = if point[axis] < at { index + 1 } else { above },
                Node::Leaf(ref cells) => return (index, cells),
            }
        }
    }

    /// Calls `visit` with the cells of each leaf that is `wanted`, nearest to `from` first. A cell may come more than once.
    pub fn walk(&self, from: DVec2, wanted: &impl Fn(&Rect) -> bool, visit: &mut impl FnMut(CellId)) {
        self.walk_from(0, from, wanted, visit);
    }

    fn walk_from(
        &self,
        index: usize,
        from: DVec2,
        wanted: &impl Fn(&Rect) -> bool,
        visit: &mut impl FnMut(CellId),
    ) {
        match self.nodes[index] {
            (ref bounds, _) if !wanted(bounds) => {}
            (_, Node::Leaf(ref cells)) => cells.iter().for_each(|&cell| visit(cell)),
            (_, Node::Split { axis, at, above }) => {
                for next in if from[axis] < at { [index + 1, above] } else { [above, index + 1] } {
                    self.walk_from(next, from, wanted, visit);
                }
            }
        }
    }
}
