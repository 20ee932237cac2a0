//! Checking portals, and finding the spans that each opening joins.

use alloc::vec::Vec;

use glam::DVec2;

use super::{MAX_PIECES, cells::ROUNDING, looks::Looks, names::Names};
use crate::{
    DoorId, Fault, Plan, PlanError, Span, SpanId, World,
    error::{Locate, PLACE, SHARE, at_most, rule, within},
    plan::{OpeningPlan, PortalPlan},
    topology::{Cell, Door, Opening, Portal, Side},
};

/// A span, with its lowest floor and its highest ceiling along a portal.
type Room = (SpanId, f64, f64);

pub(super) fn check(
    plan: &Plan,
    cells: &mut [Cell],
    spans: &[Span],
    looks: &Looks<'_>,
) -> Result<(Vec<Portal>, Vec<Door>), PlanError> {
    let (mut cell_names, mut door_names) = (Names::new("cell"), Names::new("door"));
    for (index, cell) in plan.cells.iter().enumerate() {
        cell_names.add(cell.name.as_deref()).at(format_args!("cells[{index}]"))?;
    }
    let (mut portals, mut doors, mut pieces) = (Vec::new(), Vec::new(), 0);
    for (index, own) in plan.portals.iter().enumerate() {
        let (pair, side, along) = locate(own, &cell_names, cells).at(format_args!("portals[{index}]"))?;
        let ends = cells[pair[0]].rect.stretch(side, along);
        let rooms = pair.map(|cell| {
            cells[cell].spans.clone().map(|span| room(spans, SpanId(span), ends)).collect::<Vec<_>>()
        });
        let mut openings = if own.openings.is_empty() { all_openings(&rooms) } else { Vec::new() };
        for (number, plan) in own.openings.iter().enumerate() {
            let mut check = || {
                let mut opening = check_opening(plan, &rooms)?;
                if openings.last().is_some_and(|below| below.top > opening.bottom) {
                    return Err(Fault::Order);
                }
                if let Some(door) = &plan.door {
                    within("door.open", [door.open], SHARE).and(door_names.add(Some(&door.name)))?;
                    let middle =
                        ends[0].midpoint(ends[1]).extend(opening.bottom.midpoint(opening.top)).as_vec3();
                    let material = looks.hiding_material(&door.material)?;
                    opening.door = Some(DoorId(doors.len() as u32));
                    doors.push(Door {
                        name: door.name.clone(),
                        material,
                        spans: opening.spans,
                        middle,
                        open: door.open,
                    });
                }
                openings.push(opening);
                Ok(())
            };
            check().at(format_args!("portals[{index}].openings[{number}]"))?;
        }
        pieces += openings.len();
        let open = rule(!openings.is_empty(), "its cells have no spans at the same height");
        open.and(at_most(pieces, MAX_PIECES, "openings")).at(format_args!("portals[{index}]"))?;
        portals.push(Portal { along, openings });
        cells[pair[0]].portals.push((side, index as u32));
        cells[pair[1]].portals.push((side.opposite(), index as u32));
    }
    for cell in cells {
        let along = |portal: u32| portals[portal as usize].along;
        cell.portals.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(along(a.1)[0].total_cmp(&along(b.1)[0])));
        if let Some(pair) = cell
            .portals
            .windows(2)
            .find(|pair| pair[0].0 == pair[1].0 && along(pair[0].1)[1] > along(pair[1].1)[0])
        {
            let (index, later) = (pair[0].1.min(pair[1].1) as usize, pair[0].1.max(pair[1].1));
            return Err(Fault::Overlap { kind: "portals", index }).at(format_args!("portals[{later}]"));
        }
    }
    Ok((portals, doors))
}

/// The two cells, the first one's side, and the stretch of it.
fn locate(portal: &PortalPlan, names: &Names, cells: &[Cell]) -> Result<([usize; 2], Side, [f64; 2]), Fault> {
    at_most(portal.openings.len(), World::MAX_STOREYS, "openings in a portal")?;
    let pair = [names.find(&portal.cells[0])?, names.find(&portal.cells[1])?];
    let [own, other] = pair.map(|cell| cells[cell].rect);
    let shared = |side: Side| {
        let along = [own.min.max(other.min)[1 - side.axis], own.max.min(other.max)[1 - side.axis]];
        (along[0] < along[1] && own.stretch(side, along) == other.stretch(side.opposite(), along))
            .then_some((side, along))
    };
    let (side, [first, last]) =
        Side::ALL.into_iter().find_map(shared).ok_or(Fault::Rule("its cells share no side"))?;
    let Some(along) = portal.along else { return Ok((pair, side, [first, last])) };
    within("along", along, first as f32..=last as f32)?;
    rule(along[0] < along[1], "along must go from less to more").map(|()| (pair, side, along.map(f64::from)))
}

fn room(spans: &[Span], id: SpanId, [from, to]: [DVec2; 2]) -> Room {
    let Span { floor, ceiling, .. } = &spans[id.index()];
    (id, floor.height(from).min(floor.height(to)), ceiling.height(from).max(ceiling.height(to)))
}

/// An opening for each two spans that may meet. For any one span, they come lowest first.
fn all_openings([own, other]: &[Vec<Room>; 2]) -> Vec<Opening> {
    let pairs = own.iter().flat_map(|a| other.iter().map(move |b| (a, b)));
    let openings = pairs.map(|(a, b)| Opening {
        spans: [a.0, b.0],
        bottom: a.1.max(b.1),
        top: a.2.min(b.2),
        door: None,
    });
    openings.filter(|opening| opening.top - opening.bottom > ROUNDING).collect()
}

fn check_opening(plan: &OpeningPlan, rooms: &[Vec<Room>; 2]) -> Result<Opening, Fault> {
    within("bottom and top", [plan.bottom, plan.top], PLACE)?;
    rule(plan.top > plan.bottom, "its top must be above its bottom")?;
    let (bottom, top) = (f64::from(plan.bottom), f64::from(plan.top));
    let holding = |rooms: &Vec<Room>| {
        rooms.iter().find(|room| room.1 <= bottom + ROUNDING && top <= room.2 + ROUNDING).map(|room| room.0)
    };
    match rooms.each_ref().map(holding) {
        [Some(own), Some(other)] => Ok(Opening { spans: [own, other], bottom, top, door: None }),
        _ => Err(Fault::Rule("is not within one span on each side")),
    }
}
