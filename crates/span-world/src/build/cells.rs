//! Checking cells and their spans.

use alloc::{collections::BTreeMap, vec::Vec};

use glam::{DVec2, Vec2};

use super::{looks::Looks, names::Names};
use crate::{
    CellId, Fault, Plan, PlanError, Span, SpanId, World,
    error::{GAIN, LENGTH, Locate, PLACE, SHARE, at_most, rule, within},
    geometry::Plane,
    plan::{CellPlan, Height, SpanPlan},
    topology::{Cell, Lift, Rect},
};

/// The greatest rise for each unit along an axis. The boundary rule needs a limit.
const STEEPEST: f32 = 16.0;
/// Heights that differ by less than this are meant to be the same.
pub(super) const ROUNDING: f64 = 1e-6;

type Checked = (Vec<Cell>, Vec<Span>, Vec<Lift>);

pub(super) fn check(plan: &Plan, looks: &Looks<'_>) -> Result<Checked, PlanError> {
    let (mut cells, mut spans, mut lifts) = Checked::default();
    let mut lift_names = Names::new("lift");
    for (index, cell) in plan.cells.iter().enumerate() {
        let (rect, first) = (check_rect(cell).at(format_args!("cells[{index}]"))?, spans.len());
        for (storey, own) in cell.spans.iter().enumerate() {
            let mut check = || {
                let span = check_span(own, CellId(index as u32), &rect, looks)?;
                if spans[first..]
                    .last()
                    .is_some_and(|below| gap(&below.ceiling, &span.floor, &rect) < -ROUNDING)
                {
                    return Err(Fault::Order);
                }
                if let Some(lift) = &own.lift {
                    within("lift.travel", [lift.travel], LENGTH)?;
                    rule(
                        gap(&span.floor, &span.ceiling, &rect) > lift.travel.into(),
                        "its lift would reach the ceiling",
                    )?;
                    lift_names.add(Some(&lift.name))?;
                    let id = SpanId(spans.len() as u32);
                    lifts.push(Lift {
                        name: lift.name.clone(),
                        span: id,
                        lowest: span.floor,
                        travel: lift.travel.into(),
                        raised: 0.0,
                    });
                }
                spans.push(span);
                Ok(())
            };
            check().at(format_args!("cells[{index}].spans[{storey}]"))?;
        }
        cells.push(Cell { rect, spans: first as u32..spans.len() as u32, portals: Vec::new() });
    }
    match first_overlap(&cells) {
        Some([index, later]) => {
            Err(Fault::Overlap { kind: "cells", index }).at(format_args!("cells[{later}]"))
        }
        None => Ok((cells, spans, lifts)),
    }
}

fn check_rect(cell: &CellPlan) -> Result<Rect, Fault> {
    within("min and max", [cell.min, cell.max].into_iter().flat_map(|corner| corner.to_array()), PLACE)?;
    rule((cell.max - cell.min).min_element() >= *LENGTH.start(), "max must be beyond min in both x and y")?;
    rule(!cell.spans.is_empty(), "has no spans")?;
    at_most(cell.spans.len(), World::MAX_STOREYS, "spans in a cell")?;
    Ok(Rect { min: cell.min.as_dvec2(), max: cell.max.as_dvec2() })
}

fn check_span(plan: &SpanPlan, cell: CellId, rect: &Rect, looks: &Looks<'_>) -> Result<Span, Fault> {
    let (floor, ceiling) =
        (plane("floor", plan.floor, rect)?, plane("ceiling", plan.ceiling, rect)?.flipped());
    rule(gap(&floor, &ceiling, rect) > ROUNDING, "its ceiling must be above its floor everywhere")?;
    within("level", [plan.level], GAIN)?;
    within("fog.density", plan.fog.map(|fog| fog.density), SHARE)?;
    within("fog.start", plan.fog.map(|fog| fog.start), 0.0..=World::EXTENT)?;
    let [below, beside, above] = plan.materials.each_ref().map(|material| looks.hiding_material(material));
    Ok(Span {
        cell,
        floor,
        ceiling,
        materials: [below?, beside?, above?],
        ambient: plan.light.to_vec3() * plan.level,
        fog: plan.fog,
        walls: Vec::new(),
        surfaces: Vec::new(),
        windows: Vec::new(),
        lights: 0,
    })
}

/// The plane of a height, facing up.
fn plane(field: &'static str, height: Height, rect: &Rect) -> Result<Plane, Fault> {
    let (corner, rise) = match height {
        Height::Level(height) => (height, Vec2::ZERO),
        Height::Slope { corner, rise } => (corner, rise),
    };
    within(field, [corner, corner + rise.x, corner + rise.y, corner + rise.element_sum()], PLACE)?;
    let slope = rise.as_dvec2() / (rect.max - rect.min);
    within("the rise for each unit along x or y", slope.as_vec2().to_array(), -STEEPEST..=STEEPEST)?;
    Ok(Plane::through(rect.min.extend(corner.into()), (DVec2::ZERO - slope).extend(1.0).normalize()))
}

/// The least height from one plane up to another.
fn gap(lower: &Plane, upper: &Plane, rect: &Rect) -> f64 {
    rect.corners()
        .into_iter()
        .map(|corner| upper.height(corner) - lower.height(corner))
        .fold(f64::MAX, f64::min)
}

/// Finds overlaps with a sweep along x. The active cells are sorted by y and are disjoint, so only a neighbour can overlap.
fn first_overlap(cells: &[Cell]) -> Option<[usize; 2]> {
    let order = |value: f64| {
        let bits = (value + 0.0).to_bits() as i64;
        bits ^ (bits >> 63 & i64::MAX)
    };
    let edges = cells.iter().enumerate().flat_map(|(index, cell)| {
        [(order(cell.rect.max.x), false, index), (order(cell.rect.min.x), true, index)]
    });
    let (mut edges, mut current) = (edges.collect::<Vec<_>>(), BTreeMap::<i64, usize>::new());
    edges.sort_unstable();
    for (_, begins, index) in edges {
        let rect = cells[index].rect;
        if !begins {
            current.remove(&order(rect.min.y));
        } else if let Some((_, &other)) = current.range(..order(rect.max.y)).next_back()
            && cells[other].rect.max.y > rect.min.y
        {
            return Some([index.min(other), index.max(other)]);
        } else {
            current.insert(order(rect.min.y), index);
        }
    }
    None
}
