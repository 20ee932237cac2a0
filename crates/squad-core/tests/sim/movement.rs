use glam::vec2;
use squad_core::{
    Agent, Cell, Command, Formation, Grid, NewSquad, Param, Preset, Sim, Vec2, inspect::Mechanism,
};

use crate::{SQUAD, floor, lead, level, play, positions, tuning, wait};

fn presets_and_formations() -> impl Iterator<Item = (Preset, Formation)> {
    Preset::ALL.iter().flat_map(|&preset| Formation::ALL.iter().map(move |&formation| (preset, formation)))
}

#[test]
fn nobody_jams_in_a_doorway() {
    for ((preset, formation), with_target) in
        presets_and_formations().flat_map(|case| [(case, false), (case, true)])
    {
        let grid = Grid::from_fn(20, 11, |cell| cell.x == 10 && !(5..=6).contains(&cell.y)).unwrap();
        let mut sim = Sim::new(grid, tuning(preset, &[]));
        sim.add_squad(vec2(5.0, 6.0), 5).unwrap();
        if with_target {
            sim.add_target(vec2(18.0, 6.0)).unwrap();
        }
        play(&mut sim, Command::default().with_formation(formation), 1.0);
        lead(&mut sim, vec2(15.0, 6.0));
        wait(&mut sim, 5.0);
        assert!(
            sim.agents().all(|agent| agent.pos().x > 11.0),
            "{preset:?} {formation:?}: {:?}",
            positions(&sim)
        );
    }
}

#[test]
fn all_five_pass_one_and_two_tile_passages_every_way_while_firing() {
    let middle = Vec2::splat(13.0);
    let shapes = [1, 2].into_iter().flat_map(|width| [1, 5].map(|length| (width, length)));
    for ((width, length), forwards) in
        shapes.flat_map(|shape| [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| (shape, way)))
    {
        for ((preset, formation), aside) in
            presets_and_formations().flat_map(|case| [(case, 0.0), (case, 3.0)])
        {
            let place =
                |along: f32, across: f32| middle + forwards.rotate(vec2(along, across + width as f32 / 2.0));
            let is_wall = |cell: Cell| {
                let offset = cell.centre() - middle;
                (0.0..length as f32).contains(&forwards.dot(offset))
                    && !(0.0..width as f32).contains(&forwards.perp_dot(offset))
            };
            let mut sim = Sim::new(Grid::from_fn(26, 26, is_wall).unwrap(), tuning(preset, &[]));
            sim.add_squad(place(-6.0, aside), 5).unwrap();
            for target in
                [place(length as f32 + 6.5, 0.0), place(-3.0, -4.0), place(length as f32 + 2.0, 4.0)]
            {
                sim.add_target(target).unwrap();
            }
            play(&mut sim, Command::default().with_formation(formation), 1.0);
            let shots_before = sim.shots();
            lead(&mut sim, place(-0.6, 0.0));
            lead(&mut sim, place(length as f32 + 4.0, 0.0));
            let case =
                format!("{width}×{length} towards {forwards}, {preset:?} {formation:?}, from {aside} aside");
            assert!(sim.shots() > shots_before + 10, "{case}");
            wait(&mut sim, 2.0);
            assert!(sim.agents().all(|agent| forwards.dot(agent.pos() - middle) > length as f32), "{case}");
            assert_eq!(sim.friendly_hits(), 0);
        }
    }
}

#[test]
fn a_column_turns_about_in_a_one_tile_corridor_without_overtaking() {
    let mut sim = level(&["........S..................."], tuning(Preset::Horror, &[]));
    let order = |sim: &Sim| {
        let mut agents: Vec<&Agent> = sim.agents().collect();
        agents.sort_by(|a, b| a.pos().x.total_cmp(&b.pos().x));
        agents.into_iter().map(Agent::id).collect::<Vec<_>>()
    };
    let before = order(&sim);
    lead(&mut sim, vec2(20.0, 0.5));
    play(&mut sim, Command::walk(Vec2::NEG_X), 0.6);
    assert!(sim.agents().all(|agent| agent.velocity().x < -1.0), "all turn at once");
    lead(&mut sim, vec2(6.0, 0.5));
    assert_eq!(order(&sim), before);
}

#[test]
fn a_target_in_a_one_tile_door_does_not_stop_the_squad() {
    let rows = [
        ".......#........", //
        ".......#........",
        "..S....T........",
        ".......#........",
        ".......#........",
    ];
    let mut sim = level(&rows, tuning(Preset::Horror, &[]));
    lead(&mut sim, vec2(13.5, 2.5));
    wait(&mut sim, 5.0);
    assert!(sim.agents().all(|agent| agent.pos().x > 8.0), "{:?}", positions(&sim));
}

#[test]
fn agents_walk_round_a_target_in_the_open() {
    for (preset, formation) in presets_and_formations() {
        let mut sim = Sim::new(Grid::new(30, 12).unwrap(), tuning(preset, &[]));
        sim.add_squad(vec2(4.0, 6.0), 5).unwrap();
        sim.add_target(vec2(12.0, 6.0)).unwrap();
        for _ in 0..480 {
            sim.step(&[(SQUAD, Command::walk(Vec2::X).with_formation(formation))]);
            assert!(
                sim.agents().all(|agent| agent.pos().distance(vec2(12.0, 6.0)) > 0.55),
                "{preset:?} {formation:?}"
            );
        }
    }
}

#[test]
fn a_straggler_walks_round_a_wall_only_with_navigation() {
    let rows = [
        "..........", //
        "..........",
        "..........",
        "#########.",
        "..........",
    ];
    for (without, rejoins) in [(None, true), (Some(Mechanism::Navigation), false)] {
        let mut sim = Sim::experiment(
            Grid::from_rows(&rows).unwrap(),
            tuning(Preset::Classic, &[]),
            without.into_iter().collect(),
        );
        sim.add_squad_with(&NewSquad::at(vec2(2.0, 1.5), &[vec2(2.0, 1.5), vec2(1.5, 4.5)])).unwrap();
        wait(&mut sim, 9.0);
        assert_eq!(sim.agents().all(|agent| agent.pos().distance(vec2(2.0, 1.5)) < 1.5), rejoins);
    }
}

#[test]
fn the_anchor_waits_for_a_straggler_but_not_for_one_that_is_sealed_off() {
    for (door, waits) in [("#############.", true), ("##############", false)] {
        let mut sim = level(
            &["..............", "..............", door, ".............."],
            tuning(Preset::Classic, &[]),
        );
        sim.add_squad_with(&NewSquad::at(vec2(1.5, 1.0), &[vec2(1.5, 1.0), vec2(0.5, 3.5)])).unwrap();
        play(&mut sim, Command::walk(Vec2::X), 2.0);
        assert_eq!(sim.squads()[0].anchor().x < 3.0, waits);
    }
}

#[test]
fn a_squad_with_nothing_to_do_takes_its_shape_and_stops_dead() {
    for (preset, formation) in presets_and_formations() {
        let mut sim = Sim::new(Grid::new(30, 30).unwrap(), tuning(preset, &[]));
        sim.add_squad(vec2(10.0, 10.0), 5).unwrap();
        play(&mut sim, Command::walk(vec2(0.6, 0.8)).with_formation(formation), 2.0);
        wait(&mut sim, 2.0);
        let (resting, anchor) = (positions(&sim), sim.squads()[0].anchor());
        for (index, pos) in resting.iter().enumerate() {
            let others = resting.iter().enumerate().filter(|&(other, _)| other != index);
            let nearest = others.map(|(_, other)| other.distance(*pos)).fold(f32::MAX, f32::min);
            assert!(
                (0.8..=1.0).contains(&nearest) && pos.distance(anchor) < 2.5,
                "{formation:?}: {resting:?}"
            );
        }
        wait(&mut sim, 3.0);
        assert_eq!(positions(&sim), resting);
    }
}

#[test]
fn a_squad_pressed_into_a_corner_stops_dead() {
    for ((preset, formation), agents) in presets_and_formations().flat_map(|case| [(case, 5), (case, 16)]) {
        let mut sim = Sim::new(Grid::new(12, 12).unwrap(), tuning(preset, &[]));
        sim.add_squad(vec2(6.0, 6.0), agents).unwrap();
        play(&mut sim, Command::walk(Vec2::ONE).with_formation(formation), 6.0);
        wait(&mut sim, 8.0);
        let resting = positions(&sim);
        wait(&mut sim, 1.0);
        assert_eq!(positions(&sim), resting, "{agents} in a {formation:?}, {preset:?}");
    }
}

#[test]
fn bodies_that_start_on_one_spot_come_apart() {
    let mut sim = floor(&[]);
    sim.add_squad_with(&NewSquad::at(vec2(9.0, 9.0), &[vec2(9.0, 9.0); 16])).unwrap();
    sim.add_target(vec2(14.0, 9.0)).unwrap();
    wait(&mut sim, 2.0);
    let apart = positions(&sim);
    assert!(apart.iter().enumerate().all(|(index, a)| apart[..index].iter().all(|b| a.distance(*b) >= 0.42)));
}

#[test]
fn an_agent_pushed_out_of_a_lane_stays_where_it_was_pushed() {
    let mut sim = floor(&[(Param::SolveInterval, 60.0)]);
    sim.add_squad_with(&NewSquad::at(vec2(9.0, 9.0), &[vec2(8.0, 9.0), vec2(10.0, 9.0)])).unwrap();
    sim.add_target(vec2(14.0, 9.0)).unwrap();
    wait(&mut sim, 2.0);
    let pushed = positions(&sim);
    assert!(sim.agents().all(Agent::has_lane) && (pushed[1].y - 9.0).abs() > 0.53, "{pushed:?}");
    wait(&mut sim, 2.0);
    assert_eq!(positions(&sim), pushed);
}
