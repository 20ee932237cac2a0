//! The colours of the views that explain the picture.

use glam::Vec3;
use span_world::{Material, geometry::Part};
use wide::u32x4;

use super::{Run, Stage, lanes::Sampler, setup::Setup};
use crate::{Owner, View, face::Face};

/// The depth that shows as mid grey.
const MID_DEPTH: f32 = 256.0;

/// The colour of a count.
pub(crate) fn heat(count: usize) -> u32 {
    [0x000000, 0x2040C0, 0x20B040, 0xE0D020, 0xF09020, 0xE03020, 0xE03090, 0xE080E0][..]
        .get(count)
        .copied()
        .unwrap_or(0xFF_FFFF)
}

/// A colour for a number, unlike those of its neighbours and never dark.
fn tag(number: usize) -> u32 {
    ((number as u32).wrapping_add(1).wrapping_mul(0x9E37_79B1) >> 8) | 0x30_3030
}

fn rgb(color: Vec3) -> u32 {
    let [red, green, blue] = (color * 255.0 + 0.5).to_array().map(|channel| channel as u8);
    u32::from_be_bytes([0, red, green, blue])
}

pub(super) fn paint(stage: &Stage<'_>, face: &Face, setup: &Setup, material: &Material, run: &mut Run<'_>) {
    let (world, emissive) = (stage.world, material.emissive.as_deref().map(Sampler::new));
    for ((quad, detail), colors) in run.quads.iter().zip(&*run.details).zip(&mut *run.colors) {
        let explained = core::array::from_fn(|lane| {
            let lit_by = detail.lit_by.to_array()[lane] + f32::from(setup.flat_lighting.lit_by);
            let facing = detail.facing.to_array()[lane]
                + f32::from(setup.flat_lighting.lit_by + setup.flat_lighting.shadowed);
            match stage.view {
                View::CellId => {
                    setup.span.and_then(|span| world.span(span)).map_or(0, |span| tag(span.cell().index()))
                }
                View::SpanId => setup.span.map_or(0, |span| tag(span.index())),
                View::Bsp => {
                    // A point on a side belongs to the cell that the side faces into.
                    let from_eye = run.track.points(quad.along).lane(lane);
                    let inside = (stage.lens.eye + from_eye.as_dvec3()).as_vec3() + setup.basis[2] * 0.05;
                    tag(world.leaf_at(inside.truncate()))
                }
                View::Depth => rgb(Vec3::splat(MID_DEPTH / (MID_DEPTH + quad.depth.to_array()[lane]))),
                View::Owner => match face.owner {
                    Owner::Surface(_, Part::Floor) => 0x30A040,
                    Owner::Surface(_, Part::Ceiling) => 0x3050B0,
                    Owner::Surface(_, Part::Door(_)) => 0xE0C030,
                    Owner::Surface(_, Part::Wall(_)) => 0x30C0C0,
                    Owner::Surface(..) if setup.basis[2].x == 0.0 => 0x787878,
                    Owner::Surface(..) => 0x989898,
                    Owner::Sprite(_) => 0xE040E0,
                },
                View::LightLevel => rgb(quad.light.lane(lane) / 2.0),
                View::DynamicLightCount => heat(lit_by as usize),
                View::ShadowMask if facing == 0.0 => 0,
                View::ShadowMask => rgb(Vec3::new(0.6, 0.0, 0.0).lerp(Vec3::ONE, lit_by / facing)),
                View::Normal => rgb(detail.normal.lane(lane) / 2.0 + 0.5),
                _ => emissive.map_or(0, |emissive| emissive.at(quad.places).to_array()[lane] & 0xFF_FFFF),
            }
        });
        *colors = u32x4::from_array(explained) | *colors & u32x4::splat(0xFF00_0000);
    }
}
