//! A frame, step by step: what may be seen, who owns each pixel, and then its colour, worked out once.

use alloc::vec::Vec;
use core::{ops::Range, time::Duration};

use span_world::{Blend, Camera, World};
use wide::f64x4;

use crate::{
    Counters, Lens, Picture, View,
    budget::Budget,
    face::{self, Face, Slope},
    picture::NOBODY,
    region::{self, Window},
    shade::{Shader, Stage, explain},
    visibility::Visibility,
};

const OUTLINE: u32 = 0x40FF60;
/// Owners are found for this many rows at a time, whose depths stay in the processor's cache.
const BAND: i32 = 16;

/// Draws worlds at one size. Once it has drawn its busiest frame, it allocates nothing.
#[derive(Clone, Debug)]
pub struct Renderer {
    view: View,
    culls: bool,
    /// The pixels that the caller will draw over.
    covered: Window,
    picture: Picture,
    visibility: Visibility,
    budget: Budget,
    /// The frame's faces: opaque ones first, then the rest in blending order.
    faces: Vec<Face>,
    shader: Shader,
    /// For the overdraw view, how many faces were tested at each pixel.
    tests: Vec<u8>,
}

impl Renderer {
    /// A renderer of pictures of this many pixels.
    pub fn new(width: u16, height: u16) -> Self {
        let (picture, shader) = (Picture::new(width, height), Shader::new(width));
        Self {
            view: View::Final,
            culls: true,
            covered: Window::default(),
            picture,
            visibility: Visibility::default(),
            budget: Budget::default(),
            faces: Vec::new(),
            shader,
            tests: Vec::new(),
        }
    }

    /// Shows another view from now on.
    pub fn set_view(&mut self, view: View) {
        self.view = view;
    }

    /// With culling off, every span is drawn. That gives the same picture more slowly, which is a way to test it.
    pub fn set_culling(&mut self, culls: bool) {
        self.culls = culls;
    }

    /// Saves the work of a rectangle that you will draw over, such as a panel. It shows as if nothing were there.
    pub fn set_covered(&mut self, columns: Range<u16>, rows: Range<u16>) {
        let within = |range: Range<u16>, side: u16| range.start.min(side).into()..range.end.min(side).into();
        self.covered =
            Window { columns: within(columns, self.picture.width), rows: within(rows, self.picture.height) };
    }

    /// The last frame that was drawn.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Draws a frame. A camera that fails [`Camera::check`] sees nothing, which is black.
    pub fn draw(&mut self, world: &World, camera: &Camera) -> &Picture {
        self.draw_timed(world, camera, &mut || Duration::ZERO)
    }

    /// As [`Renderer::draw`], and fills in [`Counters::timings`] from a clock that gives the time since any moment.
    pub fn draw_timed(
        &mut self,
        world: &World,
        camera: &Camera,
        clock: &mut dyn FnMut() -> Duration,
    ) -> &Picture {
        let mut last = clock();
        let mut lap = || {
            let now = clock();
            now.saturating_sub(core::mem::replace(&mut last, now))
        };
        let Picture { width, height, .. } = self.picture;
        let screen = Window { columns: 0..width.into(), rows: 0..height.into() };
        self.picture.counters = Counters { world: world.totals(), ..Counters::default() };
        let Some(lens) = Lens::new(camera, width, height).ok().filter(|_| !screen.is_empty()) else {
            self.picture.pixels.fill(0);
            self.picture.ids.fill(NOBODY);
            return &self.picture;
        };
        self.picture.perspective = lens.perspective;
        self.visibility.look(world, &lens, camera.pos, &screen, self.culls, &mut self.picture.counters);
        self.picture.counters.timings.visibility = lap();
        let mut budget = core::mem::take(&mut self.budget);
        budget.share_out(world, &lens, &self.visibility.seen, &mut self.picture.counters);
        self.picture.counters.timings.lights = lap();
        let hiding = self.gather_faces(world, &lens, &screen);
        self.picture.counters.timings.faces = lap();
        self.find_owners(hiding);
        self.picture.counters.timings.depth = lap();

        let stage = Stage { world, lens: &lens, view: self.view, budget: &budget };
        self.shader.begin(self.faces.len());
        self.shade_owners(&stage);
        self.picture.counters.timings.shading = lap();
        (hiding..self.faces.len()).for_each(|index| self.lay_on(&stage, index));
        match self.view {
            View::Portals => self.outline_windows(&lens),
            View::Overdraw => self.show_overdraw(),
            _ => {}
        }
        self.picture.counters.timings.layering = lap();
        self.budget = budget;
        &self.picture
    }

    /// Returns how many of the faces hide what is behind them.
    fn gather_faces(&mut self, world: &World, lens: &Lens, screen: &Window) -> usize {
        let Self { faces, picture, visibility, .. } = self;
        faces.clear();
        let surfaces = |hiding: bool, faces: &mut Vec<Face>| {
            for (seen, span) in visibility.seen.iter().filter_map(|seen| Some((seen, world.span(seen.span)?)))
            {
                for (index, surface) in span.surfaces().iter().enumerate() {
                    if world
                        .material(surface.material)
                        .is_some_and(|material| material.blend.hides() == hiding)
                    {
                        faces.extend(Face::of_surface(world, lens, seen.span, index, surface, &seen.window));
                    }
                }
            }
            faces.len()
        };
        let (hiding, all) = (surfaces(true, faces), surfaces(false, faces));
        let sprites = world
            .placed_sprites()
            .filter_map(|(id, sprite)| Face::of_sprite(world, lens, id, &sprite, screen));
        // Sprites are culled only in a portal view, since other views can see a sprite that is outside every span.
        let may_show = |face: &Face| {
            !picture.counters.portal_culling
                || visibility.touches(world, face.footprint().0, face.footprint().1)
        };
        faces.extend(sprites.filter(may_show));
        (picture.counters.surfaces_drawn, picture.counters.sprites_drawn) = (all, faces.len() - all);
        faces[hiding..].sort_unstable_by_key(|face| face.order(lens));
        picture.owners.clear();
        picture.owners.extend(faces.iter().map(|face| face.owner));
        hiding
    }

    fn find_owners(&mut self, hiding: usize) {
        let Picture { nearness, ids, counters, width, height, .. } = &mut self.picture;
        let pixels_of = |row: i32, columns: &Range<i32>| {
            let start = row as usize * usize::from(*width);
            start + columns.start as usize..start + columns.end.max(columns.start) as usize
        };
        for band in (0..i32::from(*height)).step_by(BAND as usize) {
            let in_band = |rows: &Range<i32>| rows.start.max(band)..rows.end.min(band + BAND);
            for row in in_band(&(0..i32::from(*height))) {
                let pixels = pixels_of(row, &(0..i32::from(*width)));
                nearness[pixels.clone()].fill(f64::NEG_INFINITY);
                ids[pixels].fill(NOBODY);
            }
            for row in in_band(&self.covered.rows) {
                nearness[pixels_of(row, &self.covered.columns)].fill(f64::INFINITY);
            }
            for (id, face) in (0..).zip(&self.faces[..hiding]) {
                for row in in_band(&face.window.rows) {
                    let (columns, own) = (face.columns(row), face.nearness(row));
                    let pixels = pixels_of(row, &columns);
                    counters.samples += pixels.len();
                    take_nearer(&mut nearness[pixels.clone()], &mut ids[pixels], id, columns.start, own);
                }
            }
        }
    }

    fn shade_owners(&mut self, stage: &Stage<'_>) {
        let Picture { pixels, ids, width, .. } = &mut self.picture;
        let rows = pixels.chunks_mut((*width).into()).zip(ids.chunks((*width).into()));
        for (row, (pixels, ids)) in (0..).zip(rows) {
            let mut start = 0;
            while let Some(&id) = ids.get(start) {
                let end = start + run_length(&ids[start..]);
                let colors = match self.faces.get(id as usize) {
                    Some(face) => self.shader.shade(stage, id as usize, face, row, start as i32..end as i32),
                    None => self.shader.background(stage, row, start as i32..end as i32),
                };
                pixels[start..end]
                    .iter_mut()
                    .zip(colors)
                    .for_each(|(pixel, color)| *pixel = color & 0xFF_FFFF);
                start = end;
            }
        }
    }

    /// Draws a face that something shows through, over what is behind it.
    fn lay_on(&mut self, stage: &Stage<'_>, id: usize) {
        let (face, Picture { pixels, nearness, ids, counters, width, .. }) =
            (&self.faces[id], &mut self.picture);
        if face.blend != Blend::Masked && !stage.view.blends() {
            return;
        }
        for row in face.window.rows.clone() {
            let (columns, own, start) =
                (face.columns(row), face.nearness(row), row as usize * usize::from(*width));
            counters.samples += columns.len();
            let shows = |&column: &i32| own.at(column) > nearness[start + column as usize];
            let Some((first, last)) = columns.clone().find(shows).zip(columns.rev().find(shows)) else {
                continue;
            };
            for (column, &color) in
                (first..last + 1).zip(self.shader.shade(stage, id, face, row, first..last + 1))
            {
                let (at, opacity) = (start + column as usize, color >> 24);
                if opacity == 0 || own.at(column) <= nearness[at] {
                    continue;
                }
                match face.blend {
                    Blend::Translucent => pixels[at] = mixed(pixels[at], color, opacity),
                    Blend::Additive => pixels[at] = added(pixels[at], mixed(0, color, opacity)),
                    _ if opacity < 128 => {}
                    _ => (pixels[at], nearness[at], ids[at]) = (color & 0xFF_FFFF, own.at(column), id as u32),
                }
            }
        }
    }

    fn outline_windows(&mut self, lens: &Lens) {
        let Picture { pixels, nearness, width, .. } = &mut self.picture;
        for (sheet, window, bounds) in
            self.visibility.passed.iter().filter_map(|(patch, window)| face::outline(lens, patch, window))
        {
            let columns = |row: i32| {
                if window.rows.contains(&row) { region::columns(&bounds, row, &window.columns) } else { 0..0 }
            };
            for row in window.rows.clone() {
                let [above, own, below] = [row - 1, row, row + 1].map(columns);
                let inner = |x: &i32| {
                    above.contains(x) && below.contains(x) && (own.start + 1..own.end - 1).contains(x)
                };
                for column in own.clone().filter(|column| !inner(column)) {
                    let at = row as usize * usize::from(*width) + column as usize;
                    if sheet.nearness.dot([column.into(), row.into(), 1.0].into()) > nearness[at] {
                        pixels[at] = OUTLINE;
                    }
                }
            }
        }
    }

    fn show_overdraw(&mut self) {
        let Picture { pixels, width, .. } = &mut self.picture;
        self.tests.clear();
        self.tests.resize(pixels.len(), 0);
        for (face, row) in
            self.faces.iter().flat_map(|face| face.window.rows.clone().map(move |row| (face, row)))
        {
            let (tests, columns) = (&mut self.tests[row as usize * usize::from(*width)..], face.columns(row));
            tests[columns.start as usize..columns.end as usize]
                .iter_mut()
                .for_each(|count| *count = count.saturating_add(1));
        }
        pixels.iter_mut().zip(&self.tests).for_each(|(pixel, &count)| *pixel = explain::heat(count.into()));
    }
}

/// Depth-tests a run of pixels, and makes this face the owner of those that it wins. The run begins at the column `first`.
#[inline]
fn take_nearer(nearness: &mut [f64], ids: &mut [u32], id: u32, first: i32, own: Slope) {
    let ((fours, rest), (id_fours, id_rest)) = (nearness.as_chunks_mut::<4>(), ids.as_chunks_mut::<4>());
    let take_each = |nearness: &mut [f64], ids: &mut [u32], first: i32| {
        for ((nearest, owner), column) in nearness.iter_mut().zip(ids).zip(first..) {
            if own.at(column) > *nearest {
                (*nearest, *owner) = (own.at(column), id);
            }
        }
    };
    let mut columns = f64x4::from_array([0.0, 1.0, 2.0, 3.0]) + f64::from(first);
    for (index, (nearest, owners)) in fours.iter_mut().zip(id_fours).enumerate() {
        let four = columns * own.step + own.start;
        match four.simd_gt(f64x4::from_array(*nearest)).to_bitmask() {
            0 => {}
            0b1111 => (*nearest, *owners) = (four.to_array(), [id; 4]),
            _ => take_each(nearest, owners, first + 4 * index as i32),
        }
        columns += 4.0;
    }
    take_each(rest, id_rest, first + 4 * fours.len() as i32);
}

/// How many ids at the start of a row are the same.
#[inline]
fn run_length(ids: &[u32]) -> usize {
    let eights = ids
        .as_chunks::<8>()
        .0
        .iter()
        .take_while(|eight| eight.iter().fold(0, |differ, id| differ | (id ^ ids[0])) == 0);
    let whole = 8 * eights.count();
    whole + ids[whole..].iter().take_while(|&&id| id == ids[0]).count()
}

#[inline]
fn mixed(under: u32, over: u32, opacity: u32) -> u32 {
    let share = opacity + (opacity >> 7);
    let channels = |mask: u32| ((under & mask) * (256 - share) + (over & mask) * share) >> 8 & mask;
    channels(0xFF_00FF) | channels(0xFF00)
}

#[inline]
fn added(under: u32, over: u32) -> u32 {
    let (under, over) = (under.to_le_bytes(), over.to_le_bytes());
    u32::from_le_bytes(core::array::from_fn(|channel| under[channel].saturating_add(over[channel])))
}
