//! The view: a camera that follows a squad, and the frame that it fills.

use iso_raster::{Camera, DrawList, Frame, Pixel};
use squad_core::{Metrics, Sim, Squad, SquadId, Vec2};

use crate::{HEIGHT, Hud, SCALE, WIDTH, art::Art, effects::Effects, overlay, scene::Scene};

/// The share of its distance from the anchor that the camera closes in a tick.
const FOLLOW: f32 = 0.08;
/// Nearer to the anchor than this, in tiles, the camera stops, so that its last pixel does not come late.
const SETTLED: f32 = 0.1;

/// Draws a simulation.
#[derive(Clone, Debug)]
pub struct View {
    art: Art,
    frame: Frame,
    list: DrawList,
    effects: Effects,
    followed: Option<SquadId>,
    focus: Vec2,
    previous_focus: Vec2,
}

impl View {
    /// A view of the first squad, or of the middle of the map if there is none.
    pub fn new(sim: &Sim) -> Self {
        let mut view = Self {
            art: Art::new(),
            frame: Frame::new(WIDTH, HEIGHT),
            list: DrawList::default(),
            effects: Effects::default(),
            followed: None,
            focus: Vec2::new(sim.grid().width() as f32, sim.grid().height() as f32) / 2.0,
            previous_focus: Vec2::ZERO,
        };
        view.cut_to(sim);
        view
    }

    /// Follows another squad from now on.
    pub fn follow(&mut self, squad: SquadId) {
        self.followed = Some(squad);
    }

    /// The squad that the camera follows.
    pub fn followed<'a>(&self, sim: &'a Sim) -> Option<&'a Squad> {
        self.followed.and_then(|id| sim.squad(id)).or(sim.squads().first())
    }

    /// Takes in the tick that just ran.
    pub fn observe(&mut self, sim: &Sim) {
        self.effects.observe(sim);
        self.previous_focus = self.focus;
        if let Some(squad) = self.followed(sim).filter(|squad| squad.anchor().distance(self.focus) > SETTLED)
        {
            self.focus = self.focus.lerp(squad.anchor(), FOLLOW);
        }
    }

    /// Jumps to a simulation that does not follow from the last one seen, as after a reset or a rewind.
    pub fn cut_to(&mut self, sim: &Sim) {
        self.effects = Effects::default();
        self.effects.observe(sim);
        self.focus = self.followed(sim).map_or(self.focus, Squad::anchor);
        self.previous_focus = self.focus;
    }

    /// Draws the scene `blend` of the way from the tick before last, at 0, to the last tick, at 1.
    pub fn draw(&mut self, sim: &Sim, blend: f32) -> &Frame {
        let scene = Scene { sim, art: &self.art, effects: &self.effects, camera: self.camera(blend), blend };
        scene.draw(&mut self.list, &mut self.frame);
        &self.frame
    }

    /// Draws the scene into `screen` at [`SCALE`] times its size, with overlays and text on top.
    pub fn draw_with_hud(&mut self, sim: &Sim, blend: f32, metrics: &Metrics, hud: &Hud, screen: &mut Frame) {
        screen.enlarge_from(self.draw(sim, blend), SCALE);
        overlay::draw(
            screen,
            hud,
            &overlay::Subject { sim, metrics, squad: self.followed(sim), camera: self.camera(blend), blend },
        );
    }

    /// The direction in the world that looks like this direction on the screen, as a unit vector or zero.
    ///
    /// Two keys held together give a direction along the walls.
    pub fn screen_to_world(direction: Vec2) -> Vec2 {
        Camera::unproject(direction * Vec2::new(2.0, 1.0)).normalize_or_zero()
    }

    fn camera(&self, blend: f32) -> Camera {
        let focus = self.previous_focus + (self.focus - self.previous_focus) * blend;
        Camera::centred_on(focus, Pixel::new(WIDTH.into(), HEIGHT.into()))
    }
}
