//! The shortcuts of a tick, against the plain computation.

use proptest::{prelude::*, test_runner::RngSeed};

use alloc::vec::Vec;

use glam::Vec2;

use crate::{
    AgentId, Aim, BodyDef, BodyDefId, BulletSpeed, BystanderId, Cell, Command, Edit, Event, Fire, Formation,
    Grid, Input, Mechanism, NewBystander, NewSquad, NewTarget, Param, Sim, SquadId, TargetId, TeamId, Tuning,
    Weapon, WeaponDef, WeaponId,
};

/// One simulation with every shortcut, and one with none.
struct Twins {
    quick: Sim,
    plain: Sim,
}

impl Twins {
    fn of(quick: Sim) -> Self {
        let mut plain = quick.clone();
        plain.scratch.crowd.is_plain = true;
        Self { quick, plain }
    }

    fn advance(&mut self, input: &Input) {
        let Self { quick, plain } = self;
        assert_eq!(quick.advance(input), plain.advance(input));
        assert!(
            quick.state == plain.state && quick.decisions == plain.decisions,
            "they part at tick {}",
            plain.tick()
        );
    }
}

fn input(edits: Vec<Edit>, commands: Vec<(SquadId, Command)>) -> Input {
    Input { edits, commands }
}

fn any_point() -> impl Strategy<Value = Vec2> {
    [1.0_f32..47.0, 1.0_f32..47.0].prop_map(Vec2::from)
}

fn any_weapon() -> impl Strategy<Value = WeaponDef> {
    let speed =
        prop_oneof![Just(BulletSpeed::Instant), (4.0_f32..40.0).prop_map(BulletSpeed::TilesPerSecond)];
    let (spread, blast) = (prop_oneof![Just(0.0), 0.0_f32..90.0], prop_oneof![Just(0.0), 0.0_f32..6.0]);
    (1.0_f32..30.0, speed, spread, blast).prop_map(|(range, speed, spread, blast)| {
        WeaponDef::new()
            .with_range(range)
            .with_bullet_speed(speed)
            .with_pellets(2, spread)
            .with_blast(blast, 0.0)
    })
}

/// A few parameters anywhere in their ranges, more often low than high.
fn any_tuning() -> impl Strategy<Value = Tuning> {
    prop::collection::vec((prop::sample::select(Param::ALL), 0.0_f32..1.0), 0..25).prop_map(|changes| {
        changes.into_iter().fold(Tuning::default(), |tuning, (param, share)| {
            let (min, max) = param.range().into_inner();
            tuning.clone().with(param, min + (max - min) * share * share).unwrap_or(tuning)
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn looking_only_nearby_gives_the_same_battle_as_looking_at_everything(
        tuning in any_tuning(), unguarded in prop::bool::weighted(0.2),
        anchors in prop::collection::vec(any_point(), 8..13), targets in prop::collection::vec((any_point(), 0.0_f32..20.0), 20..50),
        bystanders in prop::collection::vec((any_point(), prop_oneof![0.0_f32..12.0, 12.0_f32..100.0]), 0..4),
        weapons in prop::collection::vec(any_weapon(), 0..4), teams in 1_u32..4, radius in 0.05_f32..0.49, large in 0.3_f32..2.0,
    ) {
        let without = unguarded.then_some([Mechanism::TriggerGuard, Mechanism::LaneCheck]).into_iter().flatten().collect();
        let mut indexed = Sim::experiment(Grid::new(48, 48).unwrap(), tuning, without);
        let squads: Vec<_> = anchors.iter().map(|&anchor| indexed.add_squad(anchor, 4).unwrap()).collect();
        (0..32).step_by(5).for_each(|agent| indexed.set_weapon(AgentId(agent), Weapon::Blade).unwrap());
        for &(pos, turn) in &targets {
            let id = indexed.add_target(pos).unwrap();
            indexed.move_target(id, pos, Vec2::from_angle(turn) * if turn > 19.5 { 60.0 } else { (turn - 14.0).max(0.0) }).unwrap();
        }
        bystanders.iter().for_each(|&(pos, speed)| _ = indexed.add_bystander(pos, speed).unwrap());

        for (number, &def) in (0..).zip(&weapons) {
            let weapon = indexed.define_weapon(&alloc::format!("{number}"), def).unwrap();
            (number..32).step_by(7).for_each(|agent| _ = indexed.apply(&Edit::SetWeapon { agent: AgentId(agent), weapon }).unwrap());
        }
        let other = indexed.define_body("other", BodyDef::new().with_radius(radius).with_speed_scale(large).with_hp(50.0)).unwrap();
        let large = indexed.define_body("large", BodyDef::new().with_radius(large)).unwrap();
        let others = (0..32).step_by(3).map(|agent| (AgentId(agent).into(), other));
        let large_ones = [indexed.targets()[0].id().into()].into_iter().chain(indexed.bystanders().first().map(|it| it.id().into()));
        others.chain(large_ones.map(|body| (body, large))).for_each(|(body, def)| _ = indexed.apply(&Edit::SetBody { body, def }).unwrap());

        let enlist = squads.iter().map(|&squad| Edit::SetSquadTeam { squad, team: TeamId((squad.0 % teams) as u8) });
        let solids = (0..8).map(|target| Edit::SetSolid { target: TargetId(2 * target), solid: teams != 2 });
        let lanes = (0..).zip(&bystanders).map(|(hero, _)| Edit::ReserveLane {
            bystander: BystanderId(hero), to: Some(anchors[0]), weapon: WeaponId(weapons.len() as u16),
        });
        enlist.chain(solids).chain(lanes).for_each(|edit| _ = indexed.apply(&edit).unwrap());
        indexed.set_priority(TargetId(1), 1).unwrap();

        let mut twins = Twins::of(indexed);
        for tick in 0..200 {
            let commands: Vec<_> = squads.iter().map(|&squad| {
                let turn = tick / 70 + squad.0;
                let direction = if turn % 2 == 0 { Vec2::ZERO } else { Vec2::from_angle(turn as f32) };
                (squad, Command::walk(direction).with_aim(if turn % 5 == 0 { Aim::Manual(turn as f32 * 50.0) } else { Aim::Auto }))
            }).collect();
            twins.advance(&input(Vec::new(), commands));
        }
    }
}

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
        sim.set_weapon(AgentId(2), Weapon::Blade).unwrap();
        let def = sim.define_body("other", BodyDef::new().with_radius(radius)).unwrap();
        for (pos, kind) in horde.into_iter().chain(in_sight.into_iter().map(|pos| (pos, 9))) {
            let target = sim.add_target(pos.into()).unwrap();
            match kind {
                0 => sim.set_priority(target, i32::from(doors.len() == 1)).unwrap(),
                1 => _ = sim.apply(&Edit::SetBody { body: target.into(), def }).unwrap(),
                2..5 => sim.move_target(target, pos.into(), Vec2::from_angle(pos[1] * 9.0) * f32::from(kind)).unwrap(),
                _ => {}
            }
        }

        let (mut twins, mut set_aside) = (Twins::of(sim), 0);
        for tick in 0..150_u8 {
            let direction = if tick / 50 == 1 { Vec2::new(0.6, 0.8) } else { Vec2::ZERO };
            twins.advance(&input(Vec::new(), alloc::vec![(squad, Command::walk(direction))]));
            set_aside += twins.quick.scratch.crowd.neighbours.hidden.len();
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
        (0..blades).for_each(|agent| sim.set_weapon(AgentId(agent), Weapon::Blade).unwrap());
        horde.into_iter().for_each(|pos| _ = sim.add_target(pos.into()).unwrap());
        let mut twins = Twins::of(sim);
        for _ in 0..40 {
            twins.advance(&input(Vec::new(), alloc::vec![(squad, Command::default().with_aim(Aim::Manual(0.0)))]));
        }
        prop_assert!(twins.quick.squads()[0].designated().is_some());
    }

    #[test]
    fn targets_at_rest_stir_for_all_that_concerns_them(
        places in prop::collection::vec(any_point(), 60..140),
        happenings in prop::collection::vec((0_u8..10, 0_u32..60, [18.0_f32..30.0, 18.0_f32..30.0]), 30),
    ) {
        let tuning = Tuning::default().with(Param::RespawnTime, 0.2).unwrap().with(Param::TargetHp, 40.0).unwrap();
        let mut sim = Sim::new(Grid::new(48, 48).unwrap(), tuning);
        sim.add_squad(Vec2::splat(24.0), 3).unwrap();
        sim.set_weapon(AgentId(0), Weapon::Blade).unwrap();
        places.iter().for_each(|&pos| _ = sim.add_target(pos).unwrap());
        let def = sim.define_body("wide", BodyDef::new().with_radius(0.9)).unwrap();

        let (start, mut twins, mut rested) = (sim.clone(), Twins::of(sim), 0);
        for (kind, number, pos) in happenings {
            let (target, pos) = (TargetId(number), Vec2::from(pos));
            let edit = match kind {
                0 => Edit::Place { body: target.into(), pos },
                1 => Edit::MoveTarget { target, pos, velocity: Vec2::splat(24.0) - pos },
                2 => Edit::SetSolid { target, solid: true },
                3 => Edit::SetBody { body: target.into(), def },
                4 => Edit::Damage { body: target.into(), amount: 1000.0 },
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
            let targets = &twins.quick.state.targets;
            rested += targets.len() - targets.astir().count();
        }
        prop_assert!(rested > 30 * 40, "too few targets came to rest");
    }

    #[test]
    fn squads_that_sleep_wake_for_all_that_concerns_them(
        tuning in prop_oneof![Just(Tuning::default()), any_tuning()], teams in 1_u32..3,
        walls in prop::collection::vec([0..48, 0..48], 0..150),
        happenings in prop::collection::vec((0_u8..20, 0_u32..6, [-5.0_f32..5.0, -5.0_f32..5.0]), 30),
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

#[test]
fn a_foe_that_is_placed_far_away_still_counts_as_the_one_that_an_agent_has() {
    let mut sim =
        Sim::new(Grid::new(80, 20).unwrap(), Tuning::default().with(Param::SolveInterval, 0.01).unwrap());
    sim.add_squad_at(Vec2::new(5.0, 10.0), &[Vec2::new(5.0, 10.0)]).unwrap();
    let near = sim.add_target(Vec2::new(9.0, 10.0)).unwrap();
    // It is out of range, and the better of the two until the other's priority is raised.
    let better = sim.add_target(Vec2::new(5.0, 18.5)).unwrap();
    sim.set_priority(better, 1).unwrap();
    let mut twins = Twins::of(sim);
    twins.quick.state.allies.squads[0].agents[0].timers.since_commit = twins.quick.derived.commit_ticks - 2;
    twins.plain.clone_from(&twins.quick);
    twins.advance(&Input::default());
    assert_eq!(twins.quick.agents().next().unwrap().target(), Some(near));

    let away = Edit::Place { body: near.into(), pos: Vec2::new(75.0, 10.0) };
    twins.advance(&input(alloc::vec![away, Edit::SetPriority { target: near, priority: 2 }], Vec::new()));
    let has_moved = |sim: &Sim| sim.events().iter().any(|event| matches!(event, Event::PostChosen { .. }));
    assert!(!has_moved(&twins.quick));
    twins.advance(&Input::default());
    assert!(has_moved(&twins.quick));
}

#[test]
fn a_ray_that_was_kept_is_dropped_when_a_door_closes() {
    let (mut sim, pos) = (Sim::new(Grid::new(20, 9).unwrap(), Tuning::default()), Vec2::new(4.5, 4.5));
    sim.add_squad_at(pos, &[pos]).unwrap();
    sim.add_target(Vec2::new(9.5, 4.5)).unwrap();
    let mut twins = Twins::of(sim);
    let has_lane = [false, true].map(|wall| {
        twins.advance(&input(alloc::vec![Edit::SetWall { cell: Cell::new(7, 4), wall }], Vec::new()));
        twins.quick.agents().any(|agent| agent.has_lane())
    });
    assert_eq!(has_lane, [true, false]);
}

#[test]
fn going_back_to_a_copy_with_another_tuning_looks_as_far_as_that_needs() {
    let [mut narrow, wide] = [0.6, 3.0].map(|radius| {
        let tuning = Tuning::default().with(Param::SeparationRadius, radius).unwrap();
        let mut sim = Sim::new(Grid::new(20, 9).unwrap(), tuning);
        [8.0, 10.0]
            .map(|x| Vec2::new(x, 4.5))
            .into_iter()
            .for_each(|pos| _ = sim.add_squad_at(pos, &[pos]).unwrap());
        sim
    });
    narrow.step(&[]);
    narrow.clone_from(&wide);
    let mut twins = Twins::of(narrow);
    twins.advance(&Input::default());
    assert!(twins.quick.agents().all(|agent| agent.velocity() != Vec2::ZERO));
}

/// An open floor with one target, which has come to rest.
fn resting_target(pos: Vec2) -> (Sim, TargetId) {
    let mut sim = Sim::new(Grid::new(60, 9).unwrap(), Tuning::default());
    let target = sim.add_target(pos).unwrap();
    sim.step(&[]);
    assert_eq!(sim.state.targets.astir().count(), 0);
    (sim, target)
}

#[test]
fn going_back_to_a_copy_finds_its_resting_targets_where_they_were() {
    let [(copy, target), (mut sim, _)] = [9.0, 55.0].map(|x| resting_target(Vec2::new(x, 4.5)));
    sim.clone_from(&copy);
    sim.add_squad(Vec2::new(5.0, 4.5), 1).unwrap();
    sim.step(&[]);
    assert_eq!(sim.agents().next().unwrap().target(), Some(target));
}

#[test]
fn a_resting_target_that_is_made_solid_stops_a_bystander() {
    let (mut sim, target) = resting_target(Vec2::new(9.0, 4.5));
    let walker = sim.add_bystander(Vec2::new(8.0, 4.5), 6.0).unwrap();
    sim.apply(&Edit::SetSolid { target, solid: true }).unwrap();
    for _ in 0..20 {
        sim.move_bystander(walker, sim.bystanders()[0].pos() + Vec2::X * 0.09).unwrap();
        sim.step(&[]);
    }
    assert!((8.3..8.4).contains(&sim.bystanders()[0].pos().x));
}

#[test]
fn one_of_a_hidden_horde_that_is_about_to_run_into_sight_is_not_set_aside() {
    let grid = Grid::from_fn(48, 48, |cell| cell.x == 24 && cell.y < 25).unwrap();
    let (mut sim, eye, start) =
        (Sim::new(grid, Tuning::default()), Vec2::new(22.5, 24.9), Vec2::new(26.5, 23.5));
    sim.add_squad_at(eye, &[eye]).unwrap();
    Cell::between(Cell::new(26, 17), Cell::new(32, 21))
        .for_each(|cell| _ = sim.add_target(cell.centre()).unwrap());
    let runner = sim.add_target(start).unwrap();
    sim.move_target(runner, start, Vec2::Y * 17.0).unwrap();
    let mut twins = Twins::of(sim);
    twins.advance(&Input::default());
    assert!(!twins.quick.scratch.crowd.neighbours.hidden.is_empty());
    assert!(twins.quick.agents().all(|agent| agent.has_lane() && agent.target() == Some(runner)));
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
        5 | 6 => edit(Edit::SetWall { cell: Cell::at(pos), wall: !sim.grid().is_wall(Cell::at(pos)) }),
        7 => edit(Edit::SetBody { body: agent.into(), def }),
        8 => edit(Edit::Damage { body: agent.into(), amount: 20.0 }),
        9 => edit(Edit::Place { body: agent.into(), pos }),
        10 => edit(Edit::PlaceSquad { squad, anchor: pos }),
        11 => edit(Edit::SetWeapon { agent, weapon: WeaponId::BLADE }),
        12 => edit(Edit::SetTuning { values: alloc::vec![(Param::SlotSpacing, 0.6 + pos.x.fract().abs())] }),
        13 => edit(Edit::SetSquadTeam { squad, team: TeamId(1) }),
        14 => edit(Edit::Remove { body: agent.into() }),
        15 => order(still.with_aim(Aim::Manual(pos.x * 40.0))),
        16 => order(Command { formation: Some(Formation::Ring), ..still.with_shift(true) }),
        17 => order(still.with_fire(Fire::Hold)),
        _ => input(Vec::new(), alloc::vec![(SquadId(squad.0 ^ 1), Command::go_to(pos))]),
    }
}
