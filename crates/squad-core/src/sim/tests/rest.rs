//! Targets at rest and squads that sleep are passed over.

use super::*;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn targets_at_rest_wake_for_all_that_concerns_them(
        places in prop::collection::vec(any_point(), 60..140),
        happenings in prop::collection::vec((0_u8..10, 0_u32..60, [18.0_f32..30.0, 18.0_f32..30.0]), 30),
    ) {
        let tuning = Tuning::default().with(Param::RespawnTime, 0.2).unwrap().with(Param::TargetHp, 40.0).unwrap();
        let mut sim = Sim::new(Grid::new(48, 48).unwrap(), tuning);
        sim.add_squad(Vec2::splat(24.0), 3).unwrap();
        sim.set_weapon(AgentId(0), WeaponId::BLADE).unwrap();
        places.iter().for_each(|&pos| _ = sim.add_target(pos).unwrap());
        let def = sim.define_body("wide", BodyDef::new().with_radius(0.9)).unwrap();

        let (start, mut twins, mut rested) = (sim.clone(), Twins::of(sim), 0);
        for (kind, number, pos) in happenings {
            let (target, pos) = (TargetId(number), Vec2::from(pos));
            let edit = match kind {
                0 => Edit::Place { body: target.into(), pos },
                1 => Edit::MoveTarget { target, pos, velocity: Vec2::splat(24.0) - pos },
                2 => Edit::SetSolid { body: target.into(), solid: true },
                3 => Edit::SetBody { body: target.into(), def },
                4 => Edit::Damage { body: target.into(), amount: 1000.0, by: None },
                5 => Edit::Remove { body: target.into() },
                6 => Edit::SetTuning { values: alloc::vec![(Param::TargetRadius, 0.2 + pos.x.fract() / 4.0)] },
                _ => Edit::AddTarget { target: NewTarget::at(pos) },
            };
            let mut edits = alloc::vec![edit];
            match kind {
                7 => edits.push(Edit::Remove { body: target.into() }),
                8 => [&mut twins.quick, &mut twins.plain].into_iter().for_each(|sim| sim.clone_from(&start)),
                _ => {}
            }
            twins.advance(&input(edits, Vec::new()));
            (0..12).for_each(|_| twins.advance(&Input::default()));
            let targets = &twins.quick.world.bodies.targets;
            rested += targets.len() - targets.active().count();
        }
        prop_assert!(rested > 30 * 40, "too few targets came to rest");
    }

    #[test]
    fn squads_that_sleep_wake_for_all_that_concerns_them(
        tuning in prop_oneof![Just(Tuning::default()), any_tuning()], teams in 1_u32..3,
        walls in prop::collection::vec([0..48, 0..48], 0..150),
        happenings in prop::collection::vec((0_u8..25, 0_u32..6, [-5.0_f32..5.0, -5.0_f32..5.0]), 30),
    ) {
        const ANCHORS: [[f32; 2]; 6] = [[6.5, 6.5], [10.5, 6.5], [6.5, 16.5], [40.5, 40.5], [36.5, 40.5], [40.5, 8.5]];
        let is_free = |cell: Cell| ANCHORS.iter().all(|&anchor| Cell::at(anchor.into()) != cell);
        let grid = Grid::from_fn(48, 48, |cell| walls.contains(&cell.into()) && is_free(cell)).unwrap();
        let mut sim = Sim::new(grid, tuning);
        for (number, anchor) in (0..).zip(ANCHORS) {
            sim.add_squad_with(&NewSquad::around(anchor.into(), 3).with_team(TeamId((number / 3 % teams) as u8))).unwrap();
        }
        let def = sim.define_body("wide", BodyDef::new().with_radius(0.45).with_hp(10.0)).unwrap();

        let (mut twins, mut slept) = (Twins::of(sim), 0);
        for (kind, number, offset) in happenings {
            twins.advance(&happening(kind, SquadId(number), Vec2::from(ANCHORS[number as usize]) + Vec2::from(offset), def, &twins.quick));
            for _ in 0..40 {
                twins.advance(&Input::default());
                slept += twins.quick.squads().iter().filter(|squad| squad.is_asleep()).count();
            }
        }
        prop_assert!(slept > 0 || *twins.quick.tuning() != Tuning::default(), "no squad ever slept");
    }
}

/// An open floor with one target, which has come to rest.
fn resting_target(pos: Vec2) -> (Sim, TargetId) {
    let mut sim = Sim::new(Grid::new(60, 9).unwrap(), Tuning::default());
    let target = sim.add_target(pos).unwrap();
    sim.step(&[]);
    assert_eq!(sim.world.bodies.targets.active().count(), 0);
    (sim, target)
}

#[test]
fn going_back_to_a_copy_finds_its_resting_targets_where_they_were() {
    let [(copy, target), (mut sim, _)] = [9.0, 55.0].map(|x| resting_target(Vec2::new(x, 4.5)));
    sim.clone_from(&copy);
    sim.add_squad(Vec2::new(5.0, 4.5), 1).unwrap();
    sim.step(&[]);
    assert_eq!(sim.agents().next().unwrap().foe().and_then(BodyId::target), Some(target));
}

#[test]
fn a_resting_target_that_is_made_solid_stops_a_bystander() {
    let (mut sim, target) = resting_target(Vec2::new(9.0, 4.5));
    let walker = sim.add_bystander(Vec2::new(8.0, 4.5), 6.0).unwrap();
    sim.apply(&Edit::SetSolid { body: target.into(), solid: true }).unwrap();
    for _ in 0..20 {
        sim.move_bystander(walker, sim.bystanders()[0].pos() + Vec2::X * 0.09).unwrap();
        sim.step(&[]);
    }
    assert!((8.3..8.4).contains(&sim.bystanders()[0].pos().x));
}

#[test]
fn a_target_that_a_body_turns_aside_as_a_wall_stops_it_is_then_aimed_at_where_it_stands() {
    let (grid, eye) = (Grid::from_fn(20, 9, |cell| cell.x == 10).unwrap(), Vec2::new(4.5, 4.5));
    let (mut sim, start) = (Sim::new(grid, Tuning::default()), Vec2::new(9.65, 4.0));
    let squad = sim.add_squad_with(&NewSquad::at(eye, &[eye])).unwrap();
    let [target, other] = [start, Vec2::new(9.95, 4.6)].map(|pos| sim.add_target(pos).unwrap());
    for target in [target, other] {
        sim.apply(&Edit::SetSolid { body: target.into(), solid: true }).unwrap();
    }
    sim.apply(&Edit::SetPriority { body: target.into(), priority: 1 }).map(drop).unwrap();
    sim.move_target(target, start, Vec2::X * 3.0).unwrap();
    let mut twins = Twins::of(sim);
    twins.advance(&input(Vec::new(), alloc::vec![(squad, Command::default().with_fire(Fire::Hold))]));
    let stopped = twins.quick.targets()[0].clone();
    assert!(stopped.body.velocity == Vec2::ZERO && stopped.course() != Vec2::ZERO);

    (0..3).for_each(|_| twins.advance(&Input::default()));
    assert_eq!(twins.quick.agents().next().unwrap().lane().unwrap().path.end(), stopped.pos());
}

/// Something that happens to a squad, or at a place near where it started. It may be refused.
fn happening(kind: u8, squad: SquadId, pos: Vec2, def: BodyDefId, sim: &Sim) -> Input {
    let (agent, still) = (AgentId(3 * squad.0 + 1), Command::default());
    let edit = |edit: Edit| input(alloc::vec![edit], Vec::new());
    let order = |command: Command| input(Vec::new(), alloc::vec![(squad, command)]);
    match kind {
        0 => edit(Edit::AddTarget { target: NewTarget::at(pos) }),
        1 | 2 => {
            input(sim.targets().iter().map(|it| Edit::Remove { body: it.id().into() }).collect(), Vec::new())
        }
        3 => edit(Edit::AddBystander { bystander: NewBystander::at(pos, 2.0) }),
        4 => edit(Edit::ReserveLane { bystander: BystanderId(0), to: Some(pos), weapon: WeaponId::RIFLE }),
        5 | 6 => {
            edit(Edit::SetTile { cell: Cell::at(pos), tile: (!sim.grid().is_wall(Cell::at(pos))).into() })
        }
        7 => edit(Edit::SetBody { body: agent.into(), def }),
        8 => edit(Edit::Damage { body: agent.into(), amount: 20.0, by: None }),
        9 => edit(Edit::Place { body: agent.into(), pos }),
        10 => edit(Edit::PlaceSquad { squad, anchor: pos }),
        11 => edit(Edit::SetWeapon { agent, weapon: WeaponId::BLADE }),
        12 => edit(Edit::SetTuning { values: alloc::vec![(Param::SlotSpacing, 0.6 + pos.x.fract().abs())] }),
        13 => edit(Edit::SetTeam { who: squad.into(), team: Some(TeamId(1)) }),
        14 => edit(Edit::Remove { body: agent.into() }),
        15 => order(still.with_aim(Aim::Manual(pos.x * 40.0))),
        16 => order(Command { formation: Some(Formation::Ring), ..still.with_shift(true) }),
        17 => order(still.with_fire(Fire::Hold)),
        20 => edit(Edit::AddAgent { squad, pos, agent: NewAgent::default() }),
        21 => edit(Edit::Transfer {
            agent,
            squad: Some(SquadId((squad.0 + 1) % 7)).filter(|_| pos.x.fract() > 0.2),
        }),
        22 => edit(Edit::Modify {
            who: squad.into(),
            modifier: Modifier::multiply("scope", Stat::Range, 5.0).lasting(2.0),
        }),
        23 => edit(Edit::Modify {
            who: agent.into(),
            modifier: Modifier::multiply("web", Stat::Speed, 0.0).lasting(3.0),
        }),
        24 => edit(Edit::SetLevel { level: NewLevel::around(Grid::new(48, 48).unwrap(), pos) }),
        _ => input(Vec::new(), alloc::vec![(SquadId(squad.0 ^ 1), Command::go_to(pos))]),
    }
}
