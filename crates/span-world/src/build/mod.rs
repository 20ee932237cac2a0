//! From a plan to a world. Counts, numbers and references are all checked before any texture or surface is made.

mod cells;
mod looks;
mod names;
mod portals;

use alloc::{collections::BTreeMap, vec::Vec};

use self::{looks::Looks, names::Names};
use crate::{
    EditError, Fault, Plan, PlanError, SpanId, Sprite, World,
    bsp::Bsp,
    decal::Decals,
    error::{LENGTH, Locate, PLACE, SHARE, at_most, rule, within},
    light::Lights,
    plan::{SpritePlan, WallPlan},
    pool::Pool,
    surfaces::inside,
    topology::{Rect, Wall},
};

/// The most openings in all, and the most places where a wall stands in a span.
const MAX_PIECES: usize = 4 * World::MAX_ITEMS;

impl World {
    /// Checks a plan, and builds it.
    pub fn new(plan: &Plan) -> Result<Self, PlanError> {
        check_counts(plan)?;
        let looks = Looks::check(plan)?;
        let (mut cells, spans, lifts) = cells::check(plan, &looks)?;
        let (portals, doors) = portals::check(plan, &mut cells, &spans, &looks)?;
        let walls = plan
            .walls
            .iter()
            .enumerate()
            .map(|(index, wall)| check_wall(wall, &looks).at(format_args!("walls[{index}]")));
        let mut world = Self {
            walls: walls.collect::<Result<_, _>>()?,
            sky: plan.sky.as_ref().map(|sky| looks.material(sky)).transpose().at("sky")?,
            bsp: Bsp::new(&cells),
            cells,
            spans,
            portals,
            doors,
            lifts,
            surface_count: 0,
            materials: Vec::new(),
            shading: plan.shading,
            cameras: plan.cameras.clone(),
            lights: Lights::new(),
            sprites: Pool::new(Self::MAX_SPRITES),
            sprite_names: BTreeMap::new(),
            decals: Decals::new(),
        };
        world.place_walls()?;
        for (index, light) in plan.lights.iter().enumerate() {
            let placed = light
                .check()
                .and_then(|()| rule(world.span_at(light.pos).is_some(), "is not inside any span"));
            placed.at(format_args!("lights[{index}]"))?;
        }
        let sprites = check_sprites(plan, &looks)?;

        world.materials = looks.paint();
        let mut cuts = Vec::new();
        (0..world.spans.len() as u32).for_each(|span| world.build_surfaces(SpanId(span), &mut cuts));
        plan.lights
            .iter()
            .try_for_each(|&light| world.add_light(light).map(drop))
            .map_err(fault)
            .at("lights")?;
        let mut ids = Vec::new();
        for (index, (sprite, parent)) in sprites.into_iter().enumerate() {
            let added = world.add_sprite(Sprite { parent: parent.map(|parent| ids[parent]), ..sprite });
            ids.push(added.map_err(fault).at(format_args!("sprites[{index}]"))?);
            world.sprite_names.extend(plan.sprites[index].name.clone().map(|name| (name, ids[index])));
        }
        Ok(world)
    }

    /// Tells each span which walls may stand in it.
    fn place_walls(&mut self) -> Result<(), PlanError> {
        let (mut pieces, mut crossed) = (0, Vec::new());
        for (index, wall) in (0..).zip(&self.walls) {
            let crosses = |rect: &Rect| inside(rect, wall.ends).is_some();
            self.bsp.walk(wall.ends[0], &crosses, &mut |cell| {
                crossed.extend(crosses(&self.cells[cell.index()].rect).then_some(cell))
            });
            crossed.sort_unstable();
            crossed.dedup();
            let mut stands = false;
            for cell in crossed.drain(..).map(|cell| &self.cells[cell.index()]) {
                for span in &mut self.spans[cell.spans.start as usize..cell.spans.end as usize] {
                    let corners = cell.rect.corners();
                    let above_floor = corners.iter().any(|&corner| span.floor.height(corner) < wall.top);
                    if above_floor && corners.iter().any(|&corner| span.ceiling.height(corner) > wall.bottom)
                    {
                        span.walls.push(index);
                        stands = true;
                    }
                    pieces += 1;
                }
            }
            let placed = rule(stands, "is not inside any span").and(at_most(
                pieces,
                MAX_PIECES,
                "spans crossed by walls",
            ));
            placed.at(format_args!("walls[{index}]"))?;
        }
        Ok(())
    }
}

fn fault(error: EditError) -> Fault {
    match error {
        EditError::Invalid(fault) => fault,
        EditError::Full { limit } => Fault::Limit { limit, unit: "items" },
        EditError::Gone => Fault::Rule("refers to something that is not there"),
    }
}

fn check_counts(plan: &Plan) -> Result<(), PlanError> {
    rule(plan.format == Plan::FORMAT, "must be \"span-world\"").at("format")?;
    (if plan.version == Plan::VERSION { Ok(()) } else { Err(Fault::Version(plan.version)) }).at("version")?;
    let counts = [
        ("textures", plan.textures.len(), World::MAX_TEXTURES),
        ("materials", plan.materials.len(), World::MAX_MATERIALS),
        ("cells", plan.cells.len(), World::MAX_ITEMS),
        ("portals", plan.portals.len(), World::MAX_ITEMS),
        ("walls", plan.walls.len(), World::MAX_ITEMS),
        ("lights", plan.lights.len(), World::MAX_LIGHTS),
        ("sprites", plan.sprites.len(), World::MAX_SPRITES),
    ];
    counts.into_iter().try_for_each(|(list, count, limit)| at_most(count, limit, list).at(list))?;
    at_most(plan.cells.iter().map(|cell| cell.spans.len()).sum(), World::MAX_ITEMS, "spans").at("cells")?;
    rule(!plan.cells.is_empty(), "there must be at least one").at("cells")?;
    within("distance_scale", [plan.shading.distance_scale], SHARE).at("shading")?;
    within("orientation_strength", [plan.shading.orientation_strength], SHARE).at("shading")?;
    plan.cameras.iter().try_for_each(|(name, camera)| camera.check().at(format_args!("cameras[{name:?}]")))
}

fn check_wall(wall: &WallPlan, looks: &Looks<'_>) -> Result<Wall, Fault> {
    within("from and to", [wall.from, wall.to].into_iter().flat_map(|end| end.to_array()), PLACE)?;
    within("bottom and top", [wall.bottom, wall.top], PLACE)?;
    rule(wall.from.distance(wall.to) >= *LENGTH.start(), "has no length")?;
    rule(wall.top > wall.bottom, "its top must be above its bottom")?;
    let (ends, material) = ([wall.from, wall.to].map(|end| end.as_dvec2()), looks.material(&wall.material)?);
    Ok(Wall { ends, bottom: wall.bottom.into(), top: wall.top.into(), material, solid: !wall.passable })
}

/// Each sprite, with the index of its parent.
fn check_sprites(plan: &Plan, looks: &Looks<'_>) -> Result<Vec<(Sprite, Option<usize>)>, PlanError> {
    let mut names = Names::new("earlier sprite");
    let mut check = |SpritePlan { name, material, pos, size, yaw, sheet, pose, parent }: &'_ SpritePlan| {
        let sprite = Sprite {
            yaw: *yaw,
            sheet: *sheet,
            pose: *pose,
            ..Sprite::new(looks.material(material)?, *pos, *size)
        };
        let parent = parent.as_ref().map(|parent| names.find(parent)).transpose()?;
        sprite.check().and(names.add(name.as_deref())).map(|()| (sprite, parent))
    };
    plan.sprites
        .iter()
        .enumerate()
        .map(|(index, sprite)| check(sprite).at(format_args!("sprites[{index}]")))
        .collect()
}
