//! What shows in the dark.

use iso_raster::{Camera, Color, Pixel};
use squad_core::{AgentId, Aim, Cell, Command, Grid, NewSquad, Param, Sim, Tuning, Vec2, inspect::Mechanism};
use squad_view::{Look, LookParam, View};
use tile_map::{Layer, TileMap};

/// A target's eye, which glows whenever the target is drawn.
const EYE: u32 = 0xFFC857;

struct Watch {
    sim: Sim,
    view: View,
}

impl Watch {
    /// One agent that stays where it is put.
    fn new(is_wall: impl FnMut(Cell) -> bool, pos: Vec2, range: f32) -> Self {
        let tuning = Tuning::default().with(Param::WeaponRange, range).unwrap();
        let mut sim = Sim::experiment(
            Grid::from_fn(30, 30, is_wall).unwrap(),
            tuning,
            [Mechanism::Solver].into_iter().collect(),
        );
        sim.add_squad_with(&NewSquad::at(pos, &[pos])).unwrap();
        let mut view = View::new(&sim);
        view.set_darkness(true, &sim);
        Self { sim, view }
    }

    fn aim(&mut self, degrees: f32) {
        for _ in 0..18 {
            self.sim.step(&[(self.sim.squads()[0].id(), Command::default().with_aim(Aim::Manual(degrees)))]);
            self.view.observe(&self.sim);
        }
    }

    fn floor_at(&mut self, pos: Vec2) -> Color {
        let camera = Camera::centred_on(self.sim.squads()[0].anchor(), Pixel::new(480, 270));
        self.view.draw(&self.sim, 1.0).get(camera.to_screen(pos)).unwrap()
    }

    fn shows_a_target(&mut self) -> bool {
        self.view.draw(&self.sim, 1.0).pixels().contains(&EYE)
    }
}

#[test]
fn a_place_is_black_then_lit_then_remembered() {
    let (mut watch, place) = (Watch::new(|_| false, Vec2::splat(15.5), 1.0), Vec2::new(11.5, 15.5));
    let unseen = watch.floor_at(place);
    watch.aim(180.0);
    let lit = watch.floor_at(place);
    watch.aim(0.0);
    let remembered = watch.floor_at(place);
    assert!(
        unseen == Color::BLACK && unseen < remembered && remembered < lit,
        "{unseen:?} {remembered:?} {lit:?}"
    );
}

#[test]
fn no_light_passes_a_wall_or_a_closed_diagonal() {
    let walls: [fn(Cell) -> i32; 2] = [|cell| cell.x - 16, |cell| cell.x + cell.y - 31];
    for (beyond, start) in walls
        .into_iter()
        .flat_map(|wall| [Vec2::splat(15.5), Vec2::splat(15.7), Vec2::new(14.2, 15.3)].map(|at| (wall, at)))
    {
        let mut watch = Watch::new(|cell| beyond(cell) == 0, start, 1.0);
        for degrees in [0.0, 45.0, 90.0] {
            watch.aim(degrees);
            for cell in Cell::between(Cell::new(14, 14), Cell::new(19, 19)).filter(|&cell| beyond(cell) > 0) {
                // Walls further along the row stand in front of a cell's left half, so this is its right corner.
                assert_eq!(
                    watch.floor_at(cell.corner() + Vec2::new(0.85, 0.6)),
                    Color::BLACK,
                    "{cell} from {start}"
                );
            }
        }
    }
}

#[test]
fn a_target_shows_only_while_it_is_lit_or_under_fire() {
    let mut watch = Watch::new(|_| false, Vec2::splat(15.5), 1.0);
    watch.sim.add_target(Vec2::new(9.5, 15.5)).unwrap();
    let shown = [0.0, 170.0, 0.0].map(|degrees| {
        watch.aim(degrees);
        watch.shows_a_target()
    });
    assert_eq!(shown, [false, true, false]);

    for (range, under_fire) in [(5.0, false), (20.0, true)] {
        let mut watch = Watch::new(|_| false, Vec2::splat(15.5), range);
        watch.sim.add_target(Vec2::new(27.5, 15.5)).unwrap();
        watch.aim(0.0);
        assert_eq!(watch.shows_a_target(), under_fire, "beyond the torch");
    }
}

#[test]
fn a_rewind_covers_again_what_only_the_future_had_seen() {
    let (mut watch, place) = (Watch::new(|_| false, Vec2::splat(15.5), 1.0), Vec2::new(11.5, 15.5));
    watch.aim(90.0);
    watch.aim(0.0);
    let (past, picture) = (watch.sim.clone(), watch.view.draw(&watch.sim, 1.0).clone());
    watch.aim(180.0);
    assert_ne!(watch.floor_at(place), Color::BLACK);
    watch.sim = past;
    watch.view.cut_to(&watch.sim);
    assert!(*watch.view.draw(&watch.sim, 1.0) == picture, "and what the past had seen stays");
}

#[test]
fn every_number_and_colour_of_the_look_changes_the_picture_and_survives_a_file() {
    let pictures = |look: Look| {
        let (mut watch, mut lamps) = (Watch::new(|_| false, Vec2::splat(15.5), 9.0), TileMap::default());
        let mut layer = Layer::new(30, 30).unwrap();
        layer.name = "lamp".into();
        layer.set(Cell::new(15, 23), 1).unwrap();
        lamps.add_layer(layer).unwrap();
        watch.view = watch.view.with_scenery(lamps);
        watch.view.set_look(look);
        let launcher = watch.sim.define_weapon("launcher", squad_core::WeaponDef::LAUNCHER).unwrap();
        watch
            .sim
            .apply(&squad_core::Edit::SetWeapon { agent: AgentId::from_number(0), weapon: launcher })
            .unwrap();
        watch.sim.add_target(Vec2::new(21.5, 15.5)).unwrap();
        watch.aim(180.0);
        let mut frames = Vec::new();
        for tick in 0..240 {
            let away = if tick > 60 { Vec2::NEG_Y } else { Vec2::ZERO };
            watch.sim.step(&[(watch.sim.squads()[0].id(), Command::walk(away).with_aim(Aim::Auto))]);
            watch.view.observe(&watch.sim);
            frames.extend((tick % 4 == 0).then(|| watch.view.draw(&watch.sim, 1.0).clone()));
        }
        frames
    };
    let (plain, file) = (pictures(Look::default()), serde_json::json!(Look::default()));
    let numbers = LookParam::ALL.iter().map(|param| (param.name(), (*param.range().start()).into()));
    let colors = file.as_object().unwrap().keys().filter(|key| key.ends_with("_color"));
    for (key, value) in numbers.chain(colors.map(|key| (&**key, serde_json::json!("#00ff00")))) {
        let look: Look = serde_json::from_value(serde_json::json!({key: value})).unwrap();
        assert!(pictures(look) != plain, "{key} changes nothing");
        assert_eq!(serde_json::from_str::<Look>(&serde_json::to_string(&look).unwrap()).unwrap(), look);
    }
}

#[test]
fn a_fault_in_a_look_is_named() {
    for (text, wanted) in [
        (r#"{"torch_radius": 99}"#, "torch_radius must be from 0.5 to 20, not 99"),
        (r#"{"torch": 1}"#, r#"unknown key "torch"; a look has torch_radius"#),
        (r#"{"fog_color": "blue"}"#, "fog_color must be a colour such as"),
        (r#"{"version": 2}"#, "the version is 2, and a look has 1"),
    ] {
        let error = serde_json::from_str::<Look>(text).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}
