//! What the helmet camera shows.

use squad_core::{Cell, Grid, NewSquad, Param, Sim, Tile, Tuning, Vec2};
use squad_view::{Helmet, View};

/// One agent facing +x, far from the corner of a large map.
const POST: Vec2 = Vec2::new(500.5, 300.5);

fn lone_agent() -> Sim {
    let mut sim =
        Sim::new(Grid::new(1024, 512).unwrap(), Tuning::default().with(Param::TargetHp, 1e6).unwrap());
    sim.add_squad_with(&NewSquad::at(POST, &[POST])).unwrap();
    sim
}

fn helmet(sim: &Sim) -> View {
    let mut view = View::new(sim);
    view.set_helmet(Some(Helmet::Full));
    view
}

/// How many pixels above the inset are far more red than anything else.
fn red_pixels(view: &mut View, sim: &Sim) -> usize {
    let pixels = view.draw(sim, 1.0).pixels()[..480 * 160].iter().map(|pixel| pixel.to_be_bytes());
    pixels.filter(|&[_, red, green, blue]| red > 60 && red / 2 > green.max(blue)).count()
}

#[test]
fn a_target_shows_until_a_door_closes_on_it() {
    let mut sim = lone_agent();
    let mut view = helmet(&sim);
    assert_eq!(red_pixels(&mut view, &sim), 0);
    sim.add_target(POST + Vec2::X * 4.0).unwrap();
    assert!(red_pixels(&mut view, &sim) > 200);
    sim.set_wall(Cell::at(POST).offset(2, 0), true).unwrap();
    sim.step(&[]);
    assert_eq!(red_pixels(&mut view, &sim), 0);
}

#[test]
fn shooting_marks_the_wall_behind_a_target_even_while_nobody_watches() {
    let mut sim = lone_agent();
    (-4..=4).for_each(|dy| sim.set_wall(Cell::at(POST).offset(6, dy), true).unwrap());
    let (target, mut view) = (sim.add_target(POST + Vec2::X * 4.0).unwrap(), View::new(&sim));
    for _ in 0..600 {
        sim.step(&[]);
        view.observe(&sim);
    }
    sim.remove(target).unwrap();
    view.set_helmet(Some(Helmet::Full));
    assert!(red_pixels(&mut view, &sim) > 100 && red_pixels(&mut helmet(&sim), &sim) == 0);
}

#[test]
fn the_inset_leaves_the_rest_of_the_picture_alone() {
    let sim = lone_agent();
    let (mut plain, mut inset) = (View::new(&sim), View::new(&sim));
    inset.set_helmet(Some(Helmet::Inset));
    let (plain, inset) = (plain.draw(&sim, 1.0).pixels(), inset.draw(&sim, 1.0).pixels());
    assert!(plain[..480 * 160] == inset[..480 * 160] && plain != inset);
}

#[test]
fn a_shut_door_looks_unlike_a_wall_and_hides_what_is_behind_it() {
    let [wall, door, open] = [Tile::Wall, Tile::Door, Tile::OpenDoor].map(|tile| {
        let (mut sim, cell) = (lone_agent(), Cell::at(POST).offset(2, 0));
        sim.add_target(POST + Vec2::X * 4.0).unwrap();
        sim.set_wall(cell, tile).unwrap();
        sim.step(&[]);
        let mut view = helmet(&sim);
        (red_pixels(&mut view, &sim), view.draw(&sim, 1.0).pixels()[..480 * 160].to_vec())
    });
    assert!(door.0 == 0 && open.0 > 200 && door.1 != wall.1);
}
