//! What shows in the dark.

use iso_raster::{Camera, Color, Pixel};
use squad_core::{Aim, Cell, Command, Grid, Mechanism, Param, Sim, Tuning, Vec2};
use squad_view::View;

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
        sim.add_squad_at(pos, &[pos]).unwrap();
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
