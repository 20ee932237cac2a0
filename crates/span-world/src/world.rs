//! The world object, and finding things in it.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use glam::{DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{
    Camera, CellId, Material, MaterialId, Plan, PlanError, Span, SpanId, Sprite, SpriteId,
    bsp::Bsp,
    decal::Decals,
    geometry::settled,
    light::Lights,
    pool::Pool,
    topology::{Cell, Door, Lift, Portal, Rect, Wall},
};

/// Cells with stacked spans, the portals between them, and the lights, sprites and decals in them.
///
/// Points are `(x, y, height)`. Seen from above, y is clockwise from x.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) cells: Vec<Cell>,
    pub(crate) spans: Vec<Span>,
    pub(crate) portals: Vec<Portal>,
    pub(crate) walls: Vec<Wall>,
    pub(crate) doors: Vec<Door>,
    pub(crate) lifts: Vec<Lift>,
    pub(crate) bsp: Bsp,
    pub(crate) surface_count: usize,
    pub(crate) materials: Vec<Material>,
    pub(crate) sky: Option<MaterialId>,
    pub(crate) shading: Shading,
    pub(crate) cameras: BTreeMap<String, Camera>,
    pub(crate) lights: Lights,
    pub(crate) sprites: Pool<Sprite>,
    pub(crate) sprite_names: BTreeMap<String, SpriteId>,
    pub(crate) decals: Decals,
}

/// How a span's own light falls on a surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Shading {
    /// It is divided by `1 + depth · distance_scale`.
    pub distance_scale: f32,
    /// It is multiplied by `1 + orientation_strength · (|nx| - |ny|)`, so that corners show.
    pub orientation_strength: f32,
}

impl Default for Shading {
    fn default() -> Self {
        Self { distance_scale: 0.001, orientation_strength: 0.06 }
    }
}

/// How much a world holds, and how much its limits have turned away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// Cells.
    pub cells: usize,
    /// Spans.
    pub spans: usize,
    /// Portals.
    pub portals: usize,
    /// Surfaces.
    pub surfaces: usize,
    /// Lights.
    pub lights: usize,
    /// Lights that ask for shadows, up to as many as one frame draws.
    pub shadow_lights: usize,
    /// Lights that want shadows beyond that limit. They lose them only in a frame that shows too many at once.
    pub shadow_overflow: usize,
    /// Lights whose shadows end short of their radius, for [`World::SHAFTS`] or [`World::WALL_SHADOWS`].
    pub shadows_cut_short: usize,
    /// Lights that were refused because the pool was full.
    pub lights_refused: u64,
    /// Sprites.
    pub sprites: usize,
    /// Sprites that were refused because the pool was full.
    pub sprites_refused: u64,
    /// Decals.
    pub decals: usize,
    /// Decals that newer ones pushed out early.
    pub decals_replaced: u64,
}

impl World {
    /// No coordinate or height is further from 0.
    pub const EXTENT: f32 = 1e6;
    /// The most cells, and the most spans, portals and walls.
    pub const MAX_ITEMS: usize = 65_536;
    /// The most spans in a cell, and openings in a portal.
    pub const MAX_STOREYS: usize = 64;
    /// The most materials.
    pub const MAX_MATERIALS: usize = 64;
    /// The most textures.
    pub const MAX_TEXTURES: usize = 3 * Self::MAX_MATERIALS;
    /// The longest side of a texture.
    pub const MAX_TEXTURE_SIDE: usize = 1024;
    /// The most lights.
    pub const MAX_LIGHTS: usize = 128;
    /// The most lights that shine in one span. A frame takes those that matter most to its view.
    pub const LIGHTS_PER_SPAN: usize = 16;
    /// The most lights that cast shadows in one frame: those that matter most to its view.
    pub const SHADOW_LIGHTS: usize = 16;
    /// The most [shafts](World::shafts) of one light. Beyond the nearest this many, it fills each span that it reaches.
    pub const SHAFTS: usize = 4096;
    /// The most walls that cast a shadow from one light: those of the nearest spans.
    pub const WALL_SHADOWS: usize = 1024;
    /// The most sprites.
    pub const MAX_SPRITES: usize = 1024;
    /// The most decals.
    pub const MAX_DECALS: usize = 128;

    /// Rebuilds the world from another plan. On an error, it is left unchanged.
    pub fn replace(&mut self, plan: &Plan) -> Result<(), PlanError> {
        Self::new(plan).map(|world| *self = world)
    }

    /// Advances time: lights swing, and things whose lifetime is over are removed.
    pub fn advance(&mut self, seconds: f32) {
        let seconds = if seconds > 0.0 { seconds.min(Self::EXTENT) } else { 0.0 };
        self.advance_lights(seconds);
        self.age_sprites(seconds);
        self.decals.age(seconds);
    }

    /// The cell that holds a point of the ground plan.
    pub fn cell_at(&self, point: Vec2) -> Option<CellId> {
        self.find_cell(settled(point.extend(0.0)))
    }

    /// The span that holds a point, or `None` if it is in solid ground or outside the world.
    pub fn span_at(&self, point: Vec3) -> Option<SpanId> {
        self.find_span(settled(point))
    }

    /// A cell's spans, lowest first.
    pub fn spans_of(&self, cell: CellId) -> impl Iterator<Item = SpanId> + use<> {
        self.cells.get(cell.index()).map_or(0..0, |cell| cell.spans.clone()).map(SpanId)
    }

    /// The middle of the lowest floor of the first cell, for a host that has nowhere else to start.
    pub fn first_floor(&self) -> Vec3 {
        self.middle_of_floor(SpanId(0))
    }

    /// One span.
    #[inline]
    pub fn span(&self, id: SpanId) -> Option<&Span> {
        self.spans.get(id.index())
    }

    /// The number of the leaf of the partition that holds a point of the ground plan.
    pub fn leaf_at(&self, point: Vec2) -> usize {
        self.bsp.leaf(settled(point.extend(0.0)).truncate()).0
    }

    /// Calls `visit` with the cells whose rectangles are `wanted`, from the nearest to a point, and some more than once.
    ///
    /// `wanted` is also asked about rectangles round groups of cells, and must accept any that holds a wanted one.
    pub fn cells_from(
        &self,
        point: Vec2,
        wanted: impl Fn(Vec2, Vec2) -> bool,
        mut visit: impl FnMut(CellId),
    ) {
        let wanted = |rect: &Rect| wanted(rect.min.as_vec2(), rect.max.as_vec2());
        self.bsp.walk(point.as_dvec2(), &wanted, &mut |cell| {
            if wanted(&self.cells[cell.index()].rect) {
                visit(cell);
            }
        });
    }

    /// One material.
    #[inline]
    pub fn material(&self, id: MaterialId) -> Option<&Material> {
        self.materials.get(id.index())
    }

    /// The material with a name.
    pub fn material_named(&self, name: &str) -> Option<MaterialId> {
        self.materials.iter().position(|material| material.name == name).map(|index| MaterialId(index as u32))
    }

    /// The material that shows where nothing is drawn.
    pub fn sky(&self) -> Option<MaterialId> {
        self.sky
    }

    /// How each span's own light falls.
    pub fn shading(&self) -> Shading {
        self.shading
    }

    /// The plan's cameras, in order of name.
    pub fn cameras(&self) -> impl Iterator<Item = (&str, Camera)> {
        self.cameras.iter().map(|(name, camera)| (name.as_str(), *camera))
    }

    /// How much it holds. This costs the same however many cells there are.
    pub fn totals(&self) -> Totals {
        let asking = self.lights().filter(|(_, light)| light.shadows).count();
        let shadow_lights = asking.min(Self::SHADOW_LIGHTS);
        Totals {
            cells: self.cells.len(),
            spans: self.spans.len(),
            portals: self.portals.len(),
            surfaces: self.surface_count,
            lights: self.lights().count(),
            shadow_lights,
            shadow_overflow: asking - shadow_lights,
            shadows_cut_short: self.lights.cut_short(),
            lights_refused: self.lights.pool.refused,
            sprites: self.sprites.iter().count(),
            sprites_refused: self.sprites.refused,
            decals: self.decals.list.len(),
            decals_replaced: self.decals.replaced,
        }
    }

    pub(crate) fn middle_of_floor(&self, span: SpanId) -> Vec3 {
        let span = &self.spans[span.index()];
        let rect = self.cells[span.cell.index()].rect;
        let middle = rect.min.midpoint(rect.max);
        middle.extend(span.floor.height(middle)).as_vec3()
    }

    pub(crate) fn find_cell(&self, point: DVec3) -> Option<CellId> {
        let point = point.truncate();
        self.bsp.leaf(point).1.iter().copied().find(|cell| self.cells[cell.index()].rect.contains(point))
    }

    pub(crate) fn find_span(&self, point: DVec3) -> Option<SpanId> {
        self.spans_of(self.find_cell(point)?).find(|span| self.spans[span.index()].holds(point))
    }

    /// Calls `visit` with the spans of the cells that touch a rectangle, some more than once.
    pub(crate) fn spans_touching(&self, area: Rect, mut visit: impl FnMut(SpanId)) {
        self.bsp.walk(area.min, &|rect| rect.touches(&area), &mut |cell| {
            if self.cells[cell.index()].rect.touches(&area) {
                self.spans_of(cell).for_each(&mut visit);
            }
        });
    }
}
