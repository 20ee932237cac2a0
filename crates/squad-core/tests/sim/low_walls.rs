//! Walls that stop bodies, and not sight or bullets.

use glam::vec2;
use squad_core::{BodyDef, Cell, Command, Edit, Event, Grid, NewSquad, Preset, Sim, Tile, WeaponDef};

use crate::{gunner, play, tuning, wait};

/// A wall from top to bottom at x = 9, which is low in some rows.
fn divided(low_rows: core::ops::Range<i32>) -> Sim {
    let grid = Grid::from_fn(24, 14, |cell| cell.x == 9).unwrap();
    Sim::new(grid, tuning(Preset::Classic, &[])).with_low_walls(low_rows.map(|y| Cell::new(9, y)))
}

#[test]
fn bullets_and_blasts_cross_a_low_wall_and_bodies_do_not() {
    let mut sim = divided(0..14);
    gunner(&mut sim, vec2(4.5, 7.5), WeaponDef::LAUNCHER.with_blast(2.0, 0.0), BodyDef::new());
    let [near, beyond] = [8.7, 10.2].map(|x| sim.add_target(vec2(x, 7.5)).unwrap());
    wait(&mut sim, 1.0);
    assert!(sim.target(beyond).unwrap().damage_taken() > 0.0, "the blast on the near one reaches it");
    sim.remove(near).unwrap();
    let events = play(&mut sim, Command::go_to(vec2(20.5, 7.5)), 4.0);
    assert!(matches!(events[0], Event::NoWay { .. }));
    assert!(events.iter().any(|event| matches!(event, Event::Hurt { body, .. } if *body == beyond.into())));
    play(&mut sim, Command::walk(vec2(1.0, 0.0)), 4.0);
    assert!(sim.agents().all(|agent| agent.pos().x < 9.0));
}

#[test]
fn agents_take_posts_on_their_own_side_of_a_window() {
    let mut sim = divided(6..9);
    sim.add_squad_with(&NewSquad::around(vec2(7.5, 4.0), 5)).unwrap();
    sim.add_target(vec2(13.5, 7.5)).unwrap();
    let events = wait(&mut sim, 5.0);
    assert!(events.iter().all(|event| !matches!(event, Event::PostChosen { post, .. } if post.x > 9.0)));
    assert!(
        sim.agents().filter(|agent| agent.has_lane()).count() >= 3 && sim.targets()[0].damage_taken() > 300.0
    );
}

#[test]
fn an_edit_lowers_raises_and_opens_a_wall_and_the_hash_tells_them_apart() {
    let (mut sim, cell) = (divided(0..0), Cell::new(9, 7));
    gunner(&mut sim, vec2(6.5, 7.5), WeaponDef::new(), BodyDef::new());
    sim.add_target(vec2(12.5, 7.5)).unwrap();
    let mut hashes = vec![];
    for (edit, walls) in [
        (Edit::SetTile { cell, tile: Tile::LowWall }, (true, true)),
        (Edit::SetTile { cell, tile: (true).into() }, (true, false)),
        (Edit::SetTile { cell, tile: (false).into() }, (false, false)),
    ] {
        let shots = sim.shots();
        sim.apply(&edit).unwrap();
        assert!(
            matches!(wait(&mut sim, 1.0)[0], Event::CellChanged { tile, .. } if (tile != Tile::Floor, tile == Tile::LowWall) == walls)
        );
        assert_eq!((sim.grid().is_wall(cell), sim.tile(cell) == Tile::LowWall), walls);
        assert_eq!(sim.shots() > shots, walls != (true, false));
        hashes.push(sim.inspect().map_hash());
    }
    assert!(
        hashes[1] == divided(0..0).inspect().map_hash()
            && hashes[0] == divided(7..8).inspect().map_hash()
            && hashes[0] != hashes[2]
    );
}
