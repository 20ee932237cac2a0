//! What the picture shows.

use squad_core::{Cell, Command, Grid, NewSquad, Sim, Tuning, Vec2};
use squad_view::View;

/// The first agent's suit.
const BLUE: u32 = 0x3FB8F0;

fn lone_agent(pos: Vec2) -> Sim {
    let mut sim = Sim::new(Grid::from_fn(40, 40, |cell| cell == Cell::new(5, 5)).unwrap(), Tuning::default());
    sim.add_squad_with(&NewSquad::at(pos, &[pos])).unwrap();
    sim
}

/// The column of each pixel of the suit's colour.
fn blue_columns(view: &mut View, sim: &Sim, blend: f32) -> Vec<usize> {
    let pixels = view.draw(sim, blend).pixels().iter().enumerate();
    pixels.filter(|&(_, &pixel)| pixel == BLUE).map(|(index, _)| index % 480).collect()
}

#[test]
fn an_agent_is_drawn_whole_in_front_of_a_wall_and_stays_findable_behind_it() {
    let blue = |pos| {
        let sim = lone_agent(pos);
        blue_columns(&mut View::new(&sim), &sim, 1.0).len()
    };
    let (in_the_open, in_front, behind) =
        (blue(Vec2::new(20.3, 20.5)), blue(Vec2::new(6.3, 5.5)), blue(Vec2::new(4.75, 4.75)));
    assert_eq!(in_front, in_the_open);
    assert!(behind != in_the_open && behind >= 20, "{behind} against {in_the_open}");
}

#[test]
fn an_agent_that_the_camera_keeps_up_with_does_not_shake() {
    let mut sim = lone_agent(Vec2::new(8.0, 30.0));
    let (mut view, squad, mut places) = (View::new(&sim), sim.squads()[0].id(), Vec::new());
    for tick in 0..300 {
        sim.step(&[(squad, Command::walk(Vec2::X))]);
        view.observe(&sim);
        if tick >= 200 {
            places
                .extend([0.0, 0.4, 0.8].map(|blend| blue_columns(&mut view, &sim, blend).into_iter().min()));
        }
    }
    places.dedup();
    assert!(matches!(places[..], [Some(_)]), "{places:?}");
}
