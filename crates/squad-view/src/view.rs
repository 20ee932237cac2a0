//! The view: a camera that follows a squad, and the frame that it fills.

use iso_raster::{Camera, DrawList, Floor, Frame, LightMap, Pixel, SpriteId};
use squad_core::{Agent, AgentId, Metrics, Sim, Squad, SquadId, TeamId, Vec2};
use tile_map::TileMap;

use crate::{
    HEIGHT, Hud, Look, WIDTH,
    art::{Art, Hosted, palette},
    effects::Effects,
    fog::Fog,
    helmet::{self, Helmet, HelmetCamera, Stains},
    lamp::Lamps,
    lighting::{Rig, Shadows},
    look::Tint,
    overlay, plan,
    scene::{Darkness, Layout, Scene},
    skin::Skin,
};

/// The share of its distance from the anchor that the camera closes in a tick.
const FOLLOW: f32 = 0.08;
/// Nearer to the anchor than this, in tiles, the camera stops, so that its last pixel does not come late.
const SETTLED: f32 = 0.1;
/// The fog of war is brought up to date this often.
const LOOK_TICKS: u64 = 3;
/// A whole level is drawn as the game draws it while its width and height add up to no more than this.
const LARGEST_WHOLE: u16 = 200;
/// Room is made beforehand for this many sprites: a screen full of walls, and 400 bullets.
const SPRITES: usize = 4096;

/// The middle of a figure is this far from its feet, and a place this many pixels from there picks it.
const CHEST: Vec2 = Vec2::new(0.0, 8.0);
const PICKING: f32 = 12.0;

/// Draws a simulation.
#[derive(Clone, Debug)]
pub struct View {
    art: Art,
    scenery: TileMap,
    /// The scenery that it was given and the number of its level, while another level is shown.
    shelved: Option<(u32, TileMap)>,
    /// The number of the level that it last saw.
    level: u32,
    lamps: Lamps,
    props: Vec<(SpriteId, Vec2)>,
    layout: Layout,
    floor: Floor,
    shadows: Shadows,
    frame: Frame,
    list: DrawList,
    effects: Effects,
    dark: bool,
    look: Look,
    fog: Fog,
    lights: LightMap,
    helmet: Option<HelmetCamera>,
    wearer: Option<AgentId>,
    stains: Stains,
    followed: Option<SquadId>,
    /// The team through whose eyes the dark is seen: that of the squad that was last followed.
    team: TeamId,
    focus: Vec2,
    previous_focus: Vec2,
}

impl View {
    /// A view of the first squad, or of the middle of the map if there is none.
    pub fn new(sim: &Sim) -> Self {
        let mut view = Self {
            art: Art::new(),
            scenery: TileMap::default(),
            shelved: None,
            level: sim.inspect().level(),
            lamps: Lamps::default(),
            props: Vec::new(),
            layout: Layout::default(),
            floor: Floor::new(palette::VOID),
            shadows: Shadows::new(),
            frame: Frame::new(WIDTH, HEIGHT),
            list: DrawList::with_capacity(SPRITES),
            effects: Effects::default(),
            dark: false,
            look: Look::default(),
            fog: Fog::new(sim.grid()),
            lights: LightMap::default(),
            helmet: None,
            wearer: None,
            stains: Stains::new(),
            followed: None,
            team: sim.squads().first().map(Squad::team).unwrap_or_default(),
            focus: Vec2::new(sim.grid().width() as f32, sim.grid().height() as f32) / 2.0,
            previous_focus: Vec2::ZERO,
        };
        view.cut_to(sim);
        view
    }

    /// The same view with what is only seen, in layers whose tiles are one cell across.
    ///
    /// The layers named `mesh` and `coolant` are floor terrains, whose tiles 1 to 47 are the blob47 forms.
    /// Coolant has four frames. Any tile of `lamp`, `cold-lamp` or `beacon` is a light. The scenery belongs to the
    /// level that the view last saw, and is not drawn on any other.
    #[must_use]
    pub fn with_scenery(mut self, scenery: TileMap) -> Self {
        self.set_scenery(scenery);
        self
    }

    /// Replaces the scenery, as for a new level. [`View::with_scenery`] says what it may hold.
    pub fn set_scenery(&mut self, scenery: TileMap) {
        self.helmet.iter_mut().for_each(HelmetCamera::cut);
        (self.lamps, self.layout) = (Lamps::of(&scenery), Layout::default());
        (self.scenery, self.shelved) = (scenery, None);
    }

    /// Draws with a host's own sprites from now on, and drops any props. The helmet camera keeps the built-in art.
    pub fn set_skin(&mut self, skin: Skin) {
        self.art = Art::new();
        self.art.hosted = Hosted::new(skin, &mut self.art.atlas);
        (self.props, self.layout, self.floor) = (Vec::new(), Layout::default(), Floor::new(palette::VOID));
    }

    /// Stands some of the skin's props on the floor, each by its name, in place of those that there were.
    pub fn set_props<'a>(&mut self, props: impl IntoIterator<Item = (&'a str, Vec2)>) {
        self.props.clear();
        self.props
            .extend(props.into_iter().filter_map(|(name, pos)| Some((self.art.hosted.prop(name)?, pos))));
    }

    /// Turns darkness and the fog of war on or off. The view remembers only what it sees while they are on.
    pub fn set_darkness(&mut self, dark: bool, sim: &Sim) {
        self.dark = dark;
        self.uncover(sim);
    }

    /// How the dark looks.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// Changes how the dark looks, from the next frame on.
    pub fn set_look(&mut self, look: Look) {
        self.look = look;
    }

    /// Shows the helmet camera, or hides it.
    pub fn set_helmet(&mut self, helmet: Option<Helmet>) {
        if self.helmet() != helmet {
            self.helmet = helmet.map(|mode| HelmetCamera::new(mode, &self.art));
        }
    }

    /// How the helmet camera is shown, if it is.
    pub fn helmet(&self) -> Option<Helmet> {
        self.helmet.as_ref().map(|camera| camera.mode)
    }

    /// Chooses whose helmet camera is shown. With nobody, or an agent that is gone, it is the followed squad's first.
    pub fn set_wearer(&mut self, agent: Option<AgentId>) {
        self.wearer = agent;
    }

    /// Follows another squad from now on.
    pub fn follow(&mut self, squad: SquadId) {
        self.followed = Some(squad);
    }

    /// The squad that the camera follows. Once that one is gone, it is the first of the same team, or else of any.
    pub fn followed<'a>(&self, sim: &'a Sim) -> Option<&'a Squad> {
        let team_mate = || sim.squads().iter().find(|squad| squad.team() == self.team && sim.tick() > 0);
        self.followed.and_then(|id| sim.squad(id)).or_else(team_mate).or(sim.squads().first())
    }

    /// Takes in the tick that just ran.
    pub fn observe(&mut self, sim: &Sim) {
        if self.level != sim.inspect().level() {
            return self.cut_to(sim);
        }
        self.effects.observe(sim);
        self.stains.observe(sim, self.focus);
        if let Some(wearer) = self.wearer(sim) {
            self.helmet.iter_mut().for_each(|camera| camera.observe(wearer));
        }
        self.previous_focus = self.focus;
        if let Some(squad) = self.followed(sim).filter(|squad| squad.anchor().distance(self.focus) > SETTLED)
        {
            self.focus = self.focus.lerp(squad.anchor(), FOLLOW);
        }
        if sim.tick().is_multiple_of(LOOK_TICKS) {
            self.uncover(sim);
        }
    }

    /// Jumps to a simulation that does not follow from the last one seen, as after a reset or a rewind.
    ///
    /// It forgets whatever it saw at a later tick.
    pub fn cut_to(&mut self, sim: &Sim) {
        self.effects = Effects::default();
        self.effects.observe(sim);
        self.focus = self.followed(sim).map_or(self.focus, Squad::anchor);
        self.previous_focus = self.focus;
        if self.enter_level(sim.inspect().level()) || sim.tick() == 0 {
            (self.fog, self.stains) = (Fog::new(sim.grid()), Stains::new());
            self.helmet.iter_mut().for_each(HelmetCamera::cut);
        }
        self.fog.rewind_to(sim.tick());
        if self.stains.rewind_to(sim.tick()) {
            self.helmet.iter_mut().for_each(HelmetCamera::cut);
        }
        if let Some(wearer) = self.wearer(sim) {
            self.helmet.iter_mut().for_each(|camera| camera.observe(wearer));
        }
        self.uncover(sim);
    }

    /// Draws the scene `blend` of the way from the tick before last, at 0, to the last tick, at 1.
    pub fn draw(&mut self, sim: &Sim, blend: f32) -> &Frame {
        let (focus, wearer) = (self.focus_at(blend), self.wearer(sim));
        let corner = self.helmet.as_mut().filter(|_| wearer.is_some()).and_then(HelmetCamera::corner);
        let frame = corner.unwrap_or(&mut self.frame);
        let camera = Camera::centred_on(focus, frame.size());
        let Self { scenery, lamps, props, layout, art, effects, fog, lights, look, .. } = self;
        layout.look(sim, scenery, art, &camera);
        if self.dark {
            Rig { sim, lamps, effects, fog, look, team: self.team, camera, blend }
                .light(&mut self.shadows, lights);
        }
        let darkness =
            self.dark.then_some(Darkness { lights, fog, memory: look.color(Tint::Fog), team: self.team });
        let scene = Scene { sim, scenery, props, layout, lamps, art, effects, darkness, camera, blend };
        scene.draw(&mut self.floor, &mut self.list, frame);
        if let Some((helmet, wearer)) = self.helmet.as_mut().zip(wearer) {
            let (stains, dark) = (&self.stains, self.dark);
            helmet.draw(
                &helmet::Subject { sim, wearer, scenery, lamps, effects, stains, dark, look, blend },
                &mut self.frame,
            );
        }
        &self.frame
    }

    /// The colour behind an unlit frame, and the sprites that make it up, in order.
    #[cfg(feature = "tape")]
    #[doc(hidden)]
    pub fn tape(
        &mut self,
        sim: &Sim,
        blend: f32,
    ) -> (iso_raster::Color, Vec<(iso_raster::Sprite, Pixel, iso_raster::Blend)>) {
        self.frame.tape(true);
        self.draw(sim, blend);
        (palette::VOID, self.frame.tape(false))
    }

    /// A picture of the whole level: as the game draws it, or as a plan from above if that would be huge.
    pub fn draw_whole(&mut self, sim: &Sim) -> Frame {
        let (width, height) = (sim.grid().width() as u16, sim.grid().height() as u16);
        if width + height > LARGEST_WHOLE {
            return plan::draw(sim);
        }
        let mut frame = Frame::new((width + height + 2) * 16, (width + height + 6) * 8);
        let camera = Camera::centred_on(Vec2::new(width.into(), height.into()) / 2.0, frame.size());
        let Self { scenery, lamps, props, layout, art, effects, .. } = self;
        layout.look(sim, scenery, art, &camera);
        let scene =
            Scene { sim, scenery, props, layout, lamps, art, effects, darkness: None, camera, blend: 1.0 };
        scene.draw(&mut Floor::new(palette::VOID), &mut self.list, &mut frame);
        frame
    }

    /// Draws the scene into `screen` at the hud's scale, with overlays and text on top.
    pub fn draw_with_hud(&mut self, sim: &Sim, blend: f32, metrics: &Metrics, hud: &Hud, screen: &mut Frame) {
        screen.enlarge_from(self.draw(sim, blend), hud.scale());
        if hud.is_hidden {
            return overlay::draw_status(screen, hud);
        }
        let subject = overlay::Subject {
            sim,
            metrics,
            squad: self.followed(sim),
            camera: self.camera(blend),
            look: &self.look,
            scale: hud.scale(),
            blend,
        };
        if self.helmet() != Some(Helmet::Full) {
            overlay::draw_marks(screen, hud, &subject);
        }
        overlay::draw_panels(screen, hud, &subject);
    }

    /// The direction in the world that looks like this direction on the screen, as a unit vector or zero.
    ///
    /// Two keys held together give a direction along the walls.
    pub fn screen_to_world(direction: Vec2) -> Vec2 {
        Camera::unproject(direction * Vec2::new(2.0, 1.0)).normalize_or_zero()
    }

    /// The point of the floor that shows at a place in the picture, in its pixels from the top left.
    pub fn floor_at(&self, place: Vec2) -> Vec2 {
        self.camera(1.0).to_world(place)
    }

    /// The agent whose figure shows at a place in the picture, or within a few pixels of it.
    pub fn agent_at<'a>(&self, sim: &'a Sim, place: Vec2) -> Option<&'a Agent> {
        let camera = self.camera(1.0);
        let distance = |agent: &Agent| (camera.to_screen_exact(agent.pos()) - CHEST).distance(place);
        let is_shown = |agent: &&Agent| !self.dark || agent.team() == self.team;
        let near = sim.agents().filter(is_shown).filter(|agent| distance(agent) < PICKING);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Shows the scenery only on the level that it was given for. Returns whether the level has changed.
    fn enter_level(&mut self, level: u32) -> bool {
        let last = std::mem::replace(&mut self.level, level);
        if last == level {
            return false;
        }
        let (own_level, scenery) =
            self.shelved.take().unwrap_or_else(|| (last, std::mem::take(&mut self.scenery)));
        if own_level == level {
            self.scenery = scenery;
        } else {
            self.shelved = Some((own_level, scenery));
        }
        (self.lamps, self.layout) = (Lamps::of(&self.scenery), Layout::default());
        true
    }

    fn wearer<'a>(&self, sim: &'a Sim) -> Option<&'a Agent> {
        self.helmet.as_ref()?;
        self.wearer.and_then(|id| sim.agent(id)).or(sim.members(self.followed(sim)?.id()).first())
    }

    fn uncover(&mut self, sim: &Sim) {
        self.team = self.followed(sim).map_or(self.team, Squad::team);
        if self.dark {
            self.fog.observe(sim, &self.lamps, &self.effects, self.focus, self.team, &self.look);
        }
    }

    fn camera(&self, blend: f32) -> Camera {
        Camera::centred_on(self.focus_at(blend), Pixel::new(WIDTH.into(), HEIGHT.into()))
    }

    fn focus_at(&self, blend: f32) -> Vec2 {
        self.previous_focus + (self.focus - self.previous_focus) * blend
    }
}
