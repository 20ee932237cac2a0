//! The helmet camera: the same fight through one agent's eyes. It only reads the simulation.

mod cast;
mod level;
mod looks;

use std::collections::VecDeque;

use iso_raster::{Blend, Color, Frame, Pixel};
use span_raster::Renderer;
use span_world::{Camera, LightId, Plan, Vec3, World};
use squad_core::{Agent, AgentId, BodyId, Cell, Event, Sim, Stop, Vec2};
use tile_map::TileMap;

use self::{cast::Cast, level::Area, looks::Look};
use crate::{
    HEIGHT, WIDTH,
    art::{Art, noise, palette},
    effects::Effects,
    lamp::Lamps,
};

/// Units of the span world in a tile, and the heights of things in it.
const TILE: f32 = 64.0;
const CEILING: f32 = 96.0;
const EYE: f32 = 46.0;
const GUN: f32 = 33.0;
/// The picture in the corner, and its distance from the edges. The bottom margin clears the line of keys.
const INSET: Pixel = Pixel::new(160, 90);
const MARGIN: Pixel = Pixel::new(4, 16);
const CORNER: Pixel = Pixel::new(WIDTH as i32 - INSET.x - MARGIN.x, HEIGHT as i32 - INSET.y - MARGIN.y);
/// The share of the way to the agent's aim that the camera turns in a tick. A barrel snaps round too fast to watch.
const EASE: f32 = 0.18;
/// What a bullet knocks out of a target spatters a wall up to this many tiles behind it.
const SPATTER: f32 = 7.0;

/// How the helmet camera is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Helmet {
    /// In a corner of the isometric picture.
    Inset,
    /// Filling the screen, with the isometric picture in a corner.
    Full,
}

impl Helmet {
    /// Every way.
    pub const ALL: &[Helmet] = &[Self::Inset, Self::Full];

    /// Its name in flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inset => "inset",
            Self::Full => "full",
        }
    }
}

/// Something that flew at a wall, and marks it if it gets there.
#[derive(Clone, Copy, Debug)]
struct Stain {
    from: Vec3,
    to: Vec3,
    look: Look,
    tick: u64,
}

/// The marks on the walls, which are gathered whether or not anyone is looking.
#[derive(Clone, Debug)]
pub(crate) struct Stains {
    recent: VecDeque<Stain>,
    /// How many there have been.
    count: u64,
}

impl Stains {
    pub fn new() -> Self {
        Self { recent: VecDeque::with_capacity(World::MAX_DECALS), count: 0 }
    }

    /// Removes the decals that were made after a tick, for a rewind. Returns whether there were any.
    pub fn rewind_to(&mut self, tick: u64) -> bool {
        let before = self.recent.len();
        self.recent.retain(|stain| stain.tick <= tick);
        self.recent.len() < before
    }

    pub fn observe(&mut self, sim: &Sim, focus: Vec2) {
        // A hit comes straight after the stretch that led to it.
        for pair in sim.events().windows(2) {
            let Event::Flew { bullet, from, to, .. } = pair[0] else { continue };
            let (direction, dice) = ((to - from).normalize_or_zero(), noise(bullet.number() as i32, 7));
            let spread = |shift: u32| (dice >> shift & 63) as f32 / 63.0 - 0.5;
            let (end, height, look) = match pair[1] {
                Event::Spent { stop: Stop::Wall { .. }, .. } => {
                    (to + direction * 0.1, GUN + 8.0 * spread(0), Look::Hole)
                }
                Event::Spent { stop: Stop::Body { body: BodyId::Target(_), .. }, .. }
                    if (dice >> 12).is_multiple_of(3) =>
                {
                    (
                        to + Vec2::from_angle(0.5 * spread(6)).rotate(direction) * SPATTER,
                        GUN + 14.0 + 70.0 * spread(0),
                        Look::Spatter,
                    )
                }
                _ => continue,
            };
            if to.distance(focus) < level::SIGHT && !sim.opaque_grid().sees(from, end) {
                if self.recent.len() == World::MAX_DECALS {
                    self.recent.pop_front();
                }
                self.recent.push_back(Stain {
                    from: place(from, GUN),
                    to: place(end, height),
                    look,
                    tick: sim.tick(),
                });
                self.count += 1;
            }
        }
    }
}

/// The level round an agent, as a span world.
#[derive(Clone, Debug)]
struct Set {
    world: World,
    /// What it was built from.
    key: (Area, u64, bool),
    lights: Vec<LightId>,
    /// How many of the stains it has.
    stained: u64,
}

/// What the helmet camera films.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub sim: &'a Sim,
    pub wearer: &'a Agent,
    pub scenery: &'a TileMap,
    pub lamps: &'a Lamps,
    pub effects: &'a Effects,
    pub stains: &'a Stains,
    pub dark: bool,
    pub look: &'a crate::Look,
    pub blend: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct HelmetCamera {
    pub mode: Helmet,
    renderer: Renderer,
    /// Textures and materials, and nothing else.
    looks: Plan,
    set: Option<Set>,
    /// The camera's wearer in the last tick, and its facing in the last two ticks, for interpolation.
    heading: Option<(AgentId, [Vec2; 2])>,
    corner: Frame,
}

impl HelmetCamera {
    pub fn new(mode: Helmet, art: &Art) -> Self {
        let renderer = match mode {
            Helmet::Inset => Renderer::new(INSET.x as u16, INSET.y as u16),
            Helmet::Full => {
                let (mut renderer, end) = (Renderer::new(WIDTH, HEIGHT), CORNER + INSET);
                renderer.set_covered(CORNER.x as u16..end.x as u16, CORNER.y as u16..end.y as u16);
                renderer
            }
        };
        Self {
            mode,
            renderer,
            looks: looks::plan(art),
            set: None,
            heading: None,
            corner: Frame::new(INSET.x as u16, INSET.y as u16),
        }
    }

    /// Forgets the level, its marks and the way that it was turning.
    pub fn cut(&mut self) {
        (self.set, self.heading) = (None, None);
    }

    pub fn observe(&mut self, wearer: &Agent) {
        let [_, last] = self.facing(wearer);
        let turned = Vec2::from_angle(last.angle_to(wearer.facing()) * EASE)
            .rotate(last)
            .normalize_or(wearer.facing());
        self.heading = Some((wearer.id(), [last, turned]));
    }

    /// Where the isometric picture is to be drawn, if it is the one in the corner.
    pub fn corner(&mut self) -> Option<&mut Frame> {
        (self.mode == Helmet::Full).then_some(&mut self.corner)
    }

    /// Lays its picture over the isometric one, or under it.
    pub fn draw(&mut self, subject: &Subject<'_>, frame: &mut Frame) {
        let [before, now] = self.facing(subject.wearer);
        let (pos, facing) = (
            subject.wearer.previous_pos().lerp(subject.wearer.pos(), subject.blend),
            before.lerp(now, subject.blend).normalize_or(now),
        );
        let mut camera = Camera::new(place(pos, EYE), facing.to_angle().to_degrees(), -4.0);
        (camera.projection, camera.near) = (span_world::Projection::Perspective(58.0), 0.5);

        let key =
            (Area::around(Cell::at(pos), subject.sim.grid()), subject.sim.inspect().map_hash(), subject.dark);
        if self.set.as_ref().is_none_or(|set| set.key != key) {
            let world = World::new(&level::plan(self.looks.clone(), key.0, subject)).ok();
            self.set = world.map(|world| Set { world, key, lights: Vec::new(), stained: 0 });
        }
        let Some(set) = &mut self.set else { return };
        set.stain(subject.stains);
        Cast { subject, world: &mut set.world, eye: pos, facing }.place(&mut set.lights);
        let picture = self.renderer.draw(&set.world, &camera);

        let inset = if self.mode == Helmet::Full {
            frame.paste(Pixel::default(), WIDTH, picture.pixels());
            self.corner.pixels()
        } else {
            picture.pixels()
        };
        for (border, color) in [(2, Color::BLACK), (1, palette::color_of(subject.wearer, subject.sim))] {
            let border = Pixel::new(border, border);
            frame.fill(CORNER - border, INSET + border + border, color, Blend::Opaque);
        }
        frame.paste(CORNER, INSET.x as u16, inset);
    }

    fn facing(&self, wearer: &Agent) -> [Vec2; 2] {
        self.heading.filter(|&(id, _)| id == wearer.id()).map_or([wearer.facing(); 2], |(_, facing)| facing)
    }
}

impl Set {
    fn stain(&mut self, stains: &Stains) {
        let fresh = (stains.count - std::mem::replace(&mut self.stained, stains.count)) as usize;
        for stain in stains.recent.iter().rev().take(fresh).rev() {
            let size = if stain.look == Look::Hole { 6.0 } else { 14.0 + (stain.to.z.abs() * 7.0) % 16.0 };
            if let Some((hit, material)) =
                self.world.raycast(stain.from, stain.to).zip(stain.look.material(&self.world))
            {
                // One that began outside this part of the level has hit nothing.
                _ = self.world.add_decal(&hit, material, size, f32::INFINITY);
            }
        }
    }
}

/// A point of the level, at a height.
fn place(point: Vec2, height: f32) -> Vec3 {
    (point * TILE).extend(height)
}
