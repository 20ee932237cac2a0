//! One picture: the floor, then walls and bodies in order of depth, then what must never be hidden.

mod ground;
mod layout;
mod shots;
mod weapons;

use iso_raster::{Blend, Camera, Color, DrawList, Floor, Frame, LightMap, Pixel, Shading, SpriteId};
use squad_core::{Agent, Aim, BodyId, BodyState, Cell, Param, Sim, TICKS_PER_SECOND, Target, TeamId, Vec2};
use tile_map::TileMap;

pub(crate) use self::{layout::Layout, weapons::blade_angle};
use crate::{
    art::{Art, GUN_HEIGHT, Size, palette},
    effects::{Effects, Kind},
    fog::Fog,
    lamp::Lamps,
};

const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// No sprite of a plain body reaches further than this from its origin, in pixels.
const MARGIN: i32 = 32;
/// A body slower than this, in tiles a second, stands still in the picture.
const WALKING: f32 = 0.3;
/// The top of a plain body is this many pixels above the floor.
const HEAD_HEIGHT: i32 = 14;
const HALF_STRIDE_TICKS: u64 = 8;
const SHADOW: Blend = Blend::Translucent(90);
const RAISED: Pixel = Pixel::new(0, -GUN_HEIGHT);
/// The least light on an agent, and on any other body that shows, so that both stay readable.
const AGENT_LIGHT: Color = Color::hex(0x747880);
const BODY_LIGHT: Color = Color::hex(0x484C5C);
/// The most light on a body, beyond which its colours would wash out.
const GLARE: u8 = 0x88;

#[derive(Clone, Copy)]
pub(crate) struct Darkness<'a> {
    pub lights: &'a LightMap,
    pub fog: &'a Fog,
    /// The light that is left in a place that has been seen.
    pub memory: Color,
    /// The team through whose eyes it is seen.
    pub team: TeamId,
}

pub(crate) struct Scene<'a> {
    pub sim: &'a Sim,
    pub scenery: &'a TileMap,
    pub props: &'a [(SpriteId, Vec2)],
    pub layout: &'a Layout,
    pub lamps: &'a Lamps,
    pub art: &'a Art,
    pub effects: &'a Effects,
    pub darkness: Option<Darkness<'a>>,
    pub camera: Camera,
    pub blend: f32,
}

/// A body between two ticks.
struct Pose {
    pos: Vec2,
    at: Pixel,
    stride: Option<u64>,
    size: Size,
}

impl Pose {
    fn depth(&self) -> f32 {
        self.pos.element_sum()
    }
}

impl Scene<'_> {
    pub fn draw(&self, floor: &mut Floor, list: &mut DrawList, frame: &mut Frame) {
        self.floor(floor, frame);
        self.walls(list);
        self.lamps(list, frame);
        self.aim_lines(frame);
        self.props(list);
        self.targets(list, frame);
        self.agents(list, frame);
        self.bystanders(list, frame);
        self.bullets(list, frame);
        self.effects(list, frame);
        list.draw_lit(&self.art.atlas, self.darkness.map_or(&LightMap::default(), |dark| dark.lights), frame);
        self.hidden_agents(frame);
        self.markers(frame);
    }

    /// A manual aim is a dotted line on the floor, between the fainter edges of its cone.
    fn aim_lines(&self, frame: &mut Frame) {
        let tuning = self.sim.tuning();
        for squad in self.sim.squads() {
            let Aim::Manual(degrees) = squad.aim() else { continue };
            let anchor = self.between(squad.previous_anchor(), squad.anchor());
            for (side, gap, brightness) in [(0.0, 0.15, 100), (-1.0, 0.3, 55), (1.0, 0.3, 55)] {
                let step = Vec2::from_angle((degrees + side * tuning.get(Param::AimCone)).to_radians()) * gap;
                for dot in 2..(tuning.get(Param::WeaponRange) / gap) as u16 {
                    frame.put(
                        self.camera.to_screen(anchor + step * f32::from(dot)),
                        palette::SCREEN.scaled(brightness),
                    );
                }
            }
        }
    }

    fn targets(&self, list: &mut DrawList, frame: &mut Frame) {
        let figures = &self.art.figures;
        for target in self.sim.targets() {
            let Some(pose) =
                self.target_pose(target).filter(|pose| self.shows(target.id().into(), target.pos(), pose))
            else {
                continue;
            };
            let (light, own) =
                (self.light(&pose, BODY_LIGHT), self.art.hosted.body(target.body_def(), self.sim));
            if !target.is_alive() {
                let corpse = own.map_or(figures.husk[pose.size.index()], |own| own.corpse);
                frame.blit_shaded(&self.art.atlas[corpse], pose.at, light, &LightMap::default());
                continue;
            }
            let facing =
                target.walking().map_or(target.velocity(), |walking| walking.waypoint() - target.pos());
            let sprites =
                if self.is_struck(target.id().into()) { &figures.target_struck } else { &figures.target };
            let sprite = self.hosted_sprite(target, &pose, facing).unwrap_or(sprites[pose.size.index()]);
            self.body(list, frame, &pose, sprite, light);
            self.health_bar(list, &pose, target);
        }
    }

    fn health_bar(&self, list: &mut DrawList, pose: &Pose, body: &BodyState) {
        // In a fight between teams, health is what a player watches, so it shows from the start.
        let is_watched = self.sim.inspect().has_teams() && body.id().agent().is_some() && body.hp().is_some();
        if body.health() < 1.0 || is_watched {
            let bar = self.art.marks.health_bar(body.health(), body.id().target().is_none());
            let own_top = self
                .art
                .hosted
                .body(body.body_def(), self.sim)
                .map(|own| Pixel::new(0, HEAD_HEIGHT - own.height));
            list.push(
                bar,
                pose.at + own_top.unwrap_or(pose.size.lift(HEAD_HEIGHT)),
                pose.depth(),
                Blend::Opaque,
            );
        }
    }

    /// In the dark, a foe shows only if it is lit and in sight, or if someone is firing at it.
    fn shows(&self, foe: BodyId, pos: Vec2, pose: &Pose) -> bool {
        let Some(Darkness { lights, team, memory, .. }) = self.darkness else { return true };
        let lit = lights.at(pose.at).brightest(memory) != memory;
        self.sim.agents().filter(|agent| agent.team() == team).any(|agent| {
            agent.has_lane() && agent.foe() == Some(foe)
                || lit && self.sim.opaque_grid().sees(agent.pos(), pos)
        })
    }

    /// The pose of an agent or a bystander, unless it is off the screen or an enemy that the dark hides.
    fn person_pose(
        &self,
        id: BodyId,
        team: Option<TeamId>,
        [previous, now]: [Vec2; 2],
        radius: f32,
    ) -> Option<Pose> {
        let is_enemy = self.darkness.zip(team).is_some_and(|(dark, team)| team != dark.team);
        self.pose(previous, now, Size::of_person(radius))
            .filter(|pose| !is_enemy || self.shows(id, now, pose))
    }

    fn agents(&self, list: &mut DrawList, frame: &mut Frame) {
        for (agent, pose) in self.posed_agents() {
            self.body(list, frame, &pose, self.agent_sprite(agent, &pose), self.own_light(&pose));
            match agent.has_blade() {
                true => self.blade(list, agent, &pose),
                false => self.gun(list, agent, &pose),
            }
            self.health_bar(list, &pose, agent);
        }
    }

    fn bystanders(&self, list: &mut DrawList, frame: &mut Frame) {
        for body in self.sim.bystanders() {
            let Some(pose) = self.person_pose(
                body.id().into(),
                body.team(),
                [body.previous_pos(), body.pos()],
                body.radius(),
            ) else {
                continue;
            };
            let facing = (body.pos() - body.previous_pos()).normalize_or(Vec2::ONE);
            let sprite = match body.team() {
                Some(team) => {
                    self.art.figures.agent(palette::uniform(team).0, facing, pose.stride, pose.size)
                }
                None => self.art.figures.bystander(facing, pose.stride, pose.size),
            };
            let sprite = self.hosted_sprite(body, &pose, facing).unwrap_or(self.unless_wounded(
                body.id().into(),
                &pose,
                sprite,
            ));
            self.body(list, frame, &pose, sprite, self.light(&pose, BODY_LIGHT));
            self.health_bar(list, &pose, body);
        }
    }

    fn own_light(&self, pose: &Pose) -> Shading {
        self.light(pose, AGENT_LIGHT)
    }

    fn light(&self, pose: &Pose, least: Color) -> Shading {
        self.darkness.map_or(Shading::Full, |dark| {
            Shading::Flat(Color::from_rgb(
                dark.lights.at(pose.at).brightest(least).to_rgb().map(|channel| channel.min(GLARE)),
            ))
        })
    }

    /// The part of an agent that a wall hides shows through it as a ghost in the agent's colour.
    fn hidden_agents(&self, frame: &mut Frame) {
        let (grid, Art { atlas, tiles, .. }) = (self.sim.opaque_grid(), self.art);
        for (agent, pose) in self.posed_agents() {
            let suit = palette::color_of(agent, self.sim);
            let near = (0..9).map(|index| Cell::at(pose.pos).offset(index % 3, index / 3));
            let in_front = |&cell: &Cell| {
                grid.contains(cell) && grid.is_wall(cell) && cell.centre().element_sum() > pose.depth()
            };
            for cell in near.filter(in_front) {
                let (wall, wall_at) = (tiles.wall(grid, cell), self.camera.to_screen(cell.corner()));
                for (offset, color) in atlas[self.agent_sprite(agent, &pose)].pixels() {
                    let at = pose.at + offset;
                    if wall.iter().any(|&part| atlas[part].covers(at - wall_at)) {
                        frame.put(
                            at,
                            if color == palette::OUTLINE {
                                suit
                            } else {
                                color.mix(palette::WALL_RIGHT, 175)
                            },
                        );
                    }
                }
            }
        }
    }

    fn markers(&self, frame: &mut Frame) {
        let pose = |foe| match foe {
            BodyId::Target(id) => self.target_pose(self.sim.target(id)?),
            BodyId::Agent(id) => self
                .sim
                .agent(id)
                .and_then(|it| self.pose(it.previous_pos(), it.pos(), Size::of_person(it.radius()))),
            BodyId::Bystander(id) => self
                .sim
                .bystander(id)
                .and_then(|it| self.pose(it.previous_pos(), it.pos(), Size::of_person(it.radius()))),
            _ => None,
        };
        for pose in self.sim.squads().iter().filter_map(|squad| pose(squad.designated().or(squad.focus())?)) {
            frame.blit(
                &self.art.atlas[self.art.marks.brackets],
                pose.at + pose.size.lift(GUN_HEIGHT),
                Blend::Opaque,
            );
        }
    }

    fn body(&self, list: &mut DrawList, frame: &mut Frame, pose: &Pose, sprite: SpriteId, light: Shading) {
        frame.blit(&self.art.atlas[self.art.marks.shadows[pose.size.index()]], pose.at, SHADOW);
        list.push_shaded(sprite, pose.at, pose.depth(), light);
    }

    fn posed_agents(&self) -> impl Iterator<Item = (&Agent, Pose)> {
        self.sim.agents().filter_map(|agent| {
            Some((
                agent,
                self.person_pose(
                    agent.id().into(),
                    Some(agent.team()),
                    [agent.previous_pos(), agent.pos()],
                    agent.radius(),
                )?,
            ))
        })
    }

    fn target_pose(&self, target: &Target) -> Option<Pose> {
        self.pose(target.previous_pos(), target.pos(), Size::of_creature(target.radius()))
    }

    fn agent_sprite(&self, agent: &Agent, pose: &Pose) -> SpriteId {
        // Each body's animation has its own phase, so that they do not walk in step.
        let stride = pose.stride.map(|halves| halves + u64::from(agent.id().number()));
        let sprite = self.art.figures.agent(
            palette::suit(agent.id(), agent.team(), self.sim),
            agent.facing(),
            stride,
            pose.size,
        );
        self.hosted_sprite(agent, pose, agent.facing()).unwrap_or(self.unless_wounded(
            agent.id().into(),
            pose,
            sprite,
        ))
    }

    fn hosted_sprite(&self, body: &BodyState, pose: &Pose, facing: Vec2) -> Option<SpriteId> {
        let stride = pose.stride.map(|halves| halves + u64::from(body.id().number()));
        Some(self.art.hosted.body(body.body_def(), self.sim)?.sprite(
            facing,
            stride,
            self.is_struck(body.id()),
        ))
    }

    fn is_struck(&self, body: BodyId) -> bool {
        self.effects.age(Kind::Struck(body)).is_some()
    }

    fn unless_wounded(&self, ally: BodyId, pose: &Pose, sprite: SpriteId) -> SpriteId {
        if self.is_struck(ally) { self.art.figures.wounded[pose.size.index()] } else { sprite }
    }

    /// `None` if the body is off the screen.
    fn pose(&self, previous: Vec2, now: Vec2, size: Size) -> Option<Pose> {
        let (pos, stride) = (self.between(previous, now), stride(previous, now, self.sim.tick()));
        let at =
            if stride.is_some() { self.camera.to_screen_moving(pos) } else { self.camera.to_screen(pos) };
        self.camera.shows(at, (MARGIN as f32 * size.scale().max(1.0)) as i32).then_some(Pose {
            pos,
            at,
            stride,
            size,
        })
    }

    fn between(&self, previous: Vec2, now: Vec2) -> Vec2 {
        previous + (now - previous) * self.blend
    }
}

/// `None` for a body that stands still, and otherwise a count of half strides.
pub(crate) fn stride(previous: Vec2, now: Vec2, tick: u64) -> Option<u64> {
    (previous.distance(now) > WALKING * TICK).then_some(tick / HALF_STRIDE_TICKS)
}
