//! Foes that walls hide get no rays.

use super::*;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn setting_a_hidden_horde_aside_changes_nothing(
        tuning in any_tuning(), weapon in any_weapon(), doors in prop::collection::vec(0..48, 0..3),
        horde in prop::collection::vec(([25.1_f32..34.0, 14.0_f32..34.0], 0_u8..16), 60..90),
        in_sight in prop::collection::vec([12.0_f32..23.0, 14.0_f32..34.0], 0..3), radius in 0.1_f32..1.5,
    ) {
        let grid = Grid::from_fn(48, 48, |cell| cell.x == 24 && !doors.contains(&cell.y)).unwrap();
        let mut sim = Sim::new(grid, tuning);
        let squad = sim.add_squad(Vec2::new(21.5, 24.0), 5).unwrap();
        let weapon = sim.define_weapon("other", weapon).unwrap();
        sim.apply(&Edit::SetWeapon { agent: AgentId(1), weapon }).unwrap();
        sim.set_weapon(AgentId(2), WeaponId::BLADE).unwrap();
        let def = sim.define_body("other", BodyDef::new().with_radius(radius)).unwrap();
        for (pos, kind) in horde.into_iter().chain(in_sight.into_iter().map(|pos| (pos, 9))) {
            let target = sim.add_target(pos.into()).unwrap();
            match kind {
                0 => sim.apply(&Edit::SetPriority { body: target.into(), priority: i32::from(doors.len() == 1) }).map(drop).unwrap(),
                1 => _ = sim.apply(&Edit::SetBody { body: target.into(), def }).unwrap(),
                2..5 => sim.move_target(target, pos.into(), Vec2::from_angle(pos[1] * 9.0) * f32::from(kind)).unwrap(),
                _ => {}
            }
        }

        let (mut twins, mut set_aside) = (Twins::of(sim), 0);
        for tick in 0..150_u8 {
            let direction = if tick / 50 == 1 { Vec2::new(0.6, 0.8) } else { Vec2::ZERO };
            twins.advance(&input(Vec::new(), alloc::vec![(squad, Command::walk(direction))]));
            set_aside += twins.set_aside();
        }
        let sees_far = twins.quick.tuning().get(Param::WeaponRange) > 7.0;
        prop_assert!(set_aside > 0 || !doors.is_empty() || !sees_far, "the shortcut was never taken");
    }

    #[test]
    fn a_manual_aim_finds_the_same_foe_beyond_a_sealed_room_of_them(
        wall_begins in 19..23,
        beyond in prop::collection::vec(([27.5_f32..30.0, 17.0_f32..27.0], -12.0_f32..12.0), 20),
    ) {
        let room = Cell::new(23, 25);
        let is_its_wall = |cell: Cell| (cell.x - room.x).abs().max((cell.y - room.y).abs()) == 1;
        let grid = Grid::from_fn(48, 48, |cell| is_its_wall(cell) || cell.x == 26 && cell.y >= wall_begins).unwrap();
        let mut sim = Sim::new(grid, Tuning::default().with(Param::AimCone, 60.0).unwrap());
        let squad = sim.add_squad(Vec2::new(20.5, 23.0), 2).unwrap();
        (0..10).for_each(|_| _ = sim.add_target(room.centre()).unwrap());
        for (pos, speed) in beyond {
            let target = sim.add_target(pos.into()).unwrap();
            sim.move_target(target, pos.into(), Vec2::Y * if speed.abs() > 8.0 { speed } else { 0.0 }).unwrap();
        }
        let mut twins = Twins::of(sim);
        for tick in 0..30 {
            let command = Command { cycle: tick == 25, ..Command::default().with_aim(Aim::Manual(0.0)) };
            twins.advance(&input(Vec::new(), alloc::vec![(squad, command)]));
        }
        prop_assert!(twins.quick.squads()[0].designated().is_some());
    }

    #[test]
    fn a_manual_aim_at_a_hidden_horde_finds_the_foe_that_a_post_would_show(
        wall_ends in 24..27, low_walls in any::<bool>(), blades in 0..3_u32,
        horde in prop::collection::vec([25.4_f32..29.0, 21.0_f32..25.0], 12..20),
    ) {
        let is_wall = |cell: Cell| cell.x == 24 && cell.y <= wall_ends || cell == Cell::new(22, 25);
        let sim = Sim::new(Grid::from_fn(48, 48, is_wall).unwrap(), Tuning::default().with(Param::AimCone, 60.0).unwrap());
        let mut sim = sim.with_low_walls(low_walls.then_some(Cell::new(22, 25)));
        let squad = sim.add_squad(Vec2::new(22.0, 23.5), 3).unwrap();
        (0..blades).for_each(|agent| sim.set_weapon(AgentId(agent), WeaponId::BLADE).unwrap());
        horde.into_iter().for_each(|pos| _ = sim.add_target(pos.into()).unwrap());
        let mut twins = Twins::of(sim);
        for _ in 0..40 {
            twins.advance(&input(Vec::new(), alloc::vec![(squad, Command::default().with_aim(Aim::Manual(0.0)))]));
        }
        prop_assert!(twins.quick.squads()[0].designated().is_some());
    }
}

#[test]
fn one_of_a_hidden_horde_that_is_about_to_run_into_sight_is_not_set_aside() {
    let grid = Grid::from_fn(48, 48, |cell| cell.x == 24 && cell.y < 25).unwrap();
    let (mut sim, eye, start) =
        (Sim::new(grid, Tuning::default()), Vec2::new(22.5, 24.9), Vec2::new(26.5, 23.5));
    sim.add_squad_with(&NewSquad::at(eye, &[eye])).unwrap();
    Cell::between(Cell::new(25, 16), Cell::new(31, 23))
        .for_each(|cell| _ = sim.add_target(cell.centre()).unwrap());
    let runner = sim.add_target(start).unwrap();
    sim.move_target(runner, start, Vec2::Y * 17.0).unwrap();
    let mut twins = Twins::of(sim);
    twins.advance(&Input::default());
    assert!(twins.set_aside() > 0);
    assert!(
        twins
            .quick
            .agents()
            .all(|agent| agent.has_lane() && agent.foe().and_then(BodyId::target) == Some(runner))
    );
}

#[test]
fn one_of_a_hidden_horde_that_becomes_a_threat_is_taken_before_nearer_ones() {
    let (grid, eye) = (Grid::from_fn(48, 48, |cell| cell.x == 24).unwrap(), Vec2::new(22.5, 20.5));
    let mut sim = Sim::new(grid, Tuning::default());
    sim.add_squad_with(&NewSquad::at(eye, &[eye])).unwrap();
    Cell::between(Cell::new(25, 17), Cell::new(27, 23))
        .for_each(|cell| _ = sim.add_target(cell.centre()).unwrap());
    let far = sim.add_target(Vec2::new(29.5, 20.5)).unwrap();
    let mut twins = Twins::of(sim);
    twins.advance(&Input::default());
    assert_ne!(twins.quick.agents().next().unwrap().foe().and_then(BodyId::target), Some(far));

    let bystander = NewBystander::at(Vec2::new(31.0, 20.5), 1.0);
    twins.advance(&input(alloc::vec![Edit::AddBystander { bystander }], Vec::new()));
    assert!(twins.set_aside() > 0);
    assert_eq!(twins.quick.agents().next().unwrap().foe().and_then(BodyId::target), Some(far));
}
