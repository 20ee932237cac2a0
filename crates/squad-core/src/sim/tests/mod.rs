//! The shortcuts of a tick, against the plain computation.

mod hordes;
mod rest;

use proptest::{prelude::*, test_runner::RngSeed};

use alloc::vec::Vec;

use glam::Vec2;

use crate::{
    AgentId, Aim, BodyDef, BodyDefId, BodyId, BulletSpeed, BystanderId, Cell, Command, Edit, Event, Fire,
    Formation, Grid, Input, Modifier, NewAgent, NewBystander, NewLevel, NewSquad, NewTarget, Param, Sim,
    SquadId, Stat, TargetId, TeamId, Tuning, WeaponDef, WeaponId, inspect::Mechanism,
};

/// One simulation with every shortcut, and one with none.
struct Twins {
    quick: Sim,
    plain: Sim,
}

impl Twins {
    fn of(quick: Sim) -> Self {
        let mut plain = quick.clone();
        plain.memory.work.space.no_shortcuts = true;
        Self { quick, plain }
    }

    /// How many hidden foes the last squad to aim has set aside.
    fn set_aside(&self) -> usize {
        let near = &self.quick.memory.work.combat.foes;
        near.horde.len().saturating_sub(near.list.len())
    }

    fn advance(&mut self, input: &Input) {
        let Self { quick, plain } = self;
        assert_eq!(quick.advance(input), plain.advance(input));
        assert!(
            quick.world == plain.world && quick.memory.decisions == plain.memory.decisions,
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
    (1.0_f32..30.0, speed, spread, blast, 0_u32..3).prop_map(|(range, speed, spread, blast, legs)| {
        let gun = WeaponDef::new().with_range(range).with_bullet_speed(speed).with_pellets(2, spread);
        match blast > 0.0 {
            true => WeaponDef { lob: legs == 0, ..gun.with_blast(blast, 0.0) },
            false => gun.with_pierce(legs).with_bounces(legs).with_chains(legs, 5.0),
        }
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
        (0..32).step_by(5).for_each(|agent| indexed.set_weapon(AgentId(agent), WeaponId::BLADE).unwrap());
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

        let enlist = squads.iter().map(|&squad| Edit::SetTeam { who: squad.into(), team: Some(TeamId((squad.0 % teams) as u8)) });
        let solids = (0..8).map(|target| Edit::SetSolid { body: TargetId(2 * target).into(), solid: teams != 2 });
        let lanes = (0..).zip(&bystanders).map(|(hero, _)| Edit::ReserveLane {
            bystander: BystanderId(hero), to: Some(anchors[0]), weapon: WeaponId(weapons.len() as u16),
        });
        enlist.chain(solids).chain(lanes).for_each(|edit| _ = indexed.apply(&edit).unwrap());
        indexed.apply(&Edit::SetPriority { body: TargetId(1).into(), priority: 1 }).map(drop).unwrap();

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
    fn searches_that_are_kept_through_losses_give_the_same_battle(
        anchors in prop::collection::vec(any_point(), 12), targets in prop::collection::vec(any_point(), 40),
        losses in prop::collection::vec((0_u32..36, 0_u32..80), 60), teams in 1_u32..3,
    ) {
        let mut sim = Sim::new(Grid::new(48, 48).unwrap(), Tuning::default());
        for (number, anchor) in (0..).zip(anchors) {
            sim.add_squad_with(&NewSquad::around(anchor, 3).with_team(TeamId((number % teams) as u8))).unwrap();
        }
        targets.into_iter().for_each(|pos| _ = sim.add_target(pos).unwrap());
        let mut twins = Twins::of(sim);
        for (agent, target) in losses {
            let lost = [AgentId(agent).into(), TargetId(target).into()];
            twins.advance(&input(lost.map(|body| Edit::Remove { body }).into(), Vec::new()));
            twins.advance(&Input::default());
        }
        prop_assert!(twins.quick.agents().count() < 18 && twins.quick.shots() > 0);
    }
}

#[test]
fn a_friend_beyond_the_end_of_the_longest_lane_is_seen_for_as_far_as_it_holds_the_trigger() {
    let eye = Vec2::new(2.5, 4.5);
    let shell = WeaponDef::new().with_blast(1.5, 0.0);
    for (def, top_speed) in
        [(WeaponDef::new(), 0.5), (WeaponDef::new(), 7.0), (WeaponDef::new(), 30.0), (shell, 3.0)]
    {
        let is_held = |tenths: u8| {
            let mut sim = Sim::new(Grid::new(40, 9).unwrap(), Tuning::default());
            sim.add_squad_with(&NewSquad::at(eye, &[eye])).unwrap();
            let weapon = sim.define_weapon("other", def).unwrap();
            sim.apply(&Edit::SetWeapon { agent: AgentId(0), weapon }).unwrap();
            // Only its near edge is in range, so there is no other point to aim at.
            let end = eye + Vec2::X * (sim.tuning().muzzle_offset() + sim.tuning().weapon_range());
            sim.add_target(end + Vec2::X * 0.3).unwrap();
            sim.add_bystander(end + Vec2::X * f32::from(tenths) / 10.0, top_speed).unwrap();
            let mut twins = Twins::of(sim);
            twins.advance(&Input::default());
            twins.quick.agents().next().unwrap().lane().unwrap().verdict.blocker().is_some()
        };
        let held = (0..150).filter(|&tenths| is_held(tenths)).count();
        assert!((4..150).contains(&held), "it is held at {held} places");
    }
}

#[test]
fn a_foe_that_is_placed_far_away_still_counts_as_the_one_that_an_agent_has() {
    let mut sim =
        Sim::new(Grid::new(80, 20).unwrap(), Tuning::default().with(Param::SolveInterval, 0.01).unwrap());
    sim.add_squad_with(&NewSquad::at(Vec2::new(5.0, 10.0), &[Vec2::new(5.0, 10.0)])).unwrap();
    let near = sim.add_target(Vec2::new(9.0, 10.0)).unwrap();
    // It is out of range, and the better of the two until the other's priority is raised.
    let better = sim.add_target(Vec2::new(5.0, 18.5)).unwrap();
    sim.apply(&Edit::SetPriority { body: better.into(), priority: 1 }).map(drop).unwrap();
    let mut twins = Twins::of(sim);
    twins.quick.world.bodies.agents.all_mut()[0].clocks.since_commit =
        twins.quick.memory.config.commit_ticks - 2;
    twins.plain.clone_from(&twins.quick);
    twins.advance(&Input::default());
    assert_eq!(twins.quick.agents().next().unwrap().foe().and_then(BodyId::target), Some(near));

    let away = Edit::Place { body: near.into(), pos: Vec2::new(75.0, 10.0) };
    twins
        .advance(&input(alloc::vec![away, Edit::SetPriority { body: near.into(), priority: 2 }], Vec::new()));
    let has_moved = |sim: &Sim| sim.events().iter().any(|event| matches!(event, Event::PostChosen { .. }));
    assert!(!has_moved(&twins.quick));
    twins.advance(&Input::default());
    assert!(has_moved(&twins.quick));
}

#[test]
fn a_ray_that_was_kept_is_dropped_when_a_door_closes() {
    let (mut sim, pos) = (Sim::new(Grid::new(20, 9).unwrap(), Tuning::default()), Vec2::new(4.5, 4.5));
    sim.add_squad_with(&NewSquad::at(pos, &[pos])).unwrap();
    sim.add_target(Vec2::new(9.5, 4.5)).unwrap();
    let mut twins = Twins::of(sim);
    let has_lane = [false, true].map(|wall| {
        twins.advance(&input(
            alloc::vec![Edit::SetTile { cell: Cell::new(7, 4), tile: wall.into() }],
            Vec::new(),
        ));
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
            .for_each(|pos| _ = sim.add_squad_with(&NewSquad::at(pos, &[pos])).unwrap());
        sim
    });
    narrow.step(&[]);
    narrow.clone_from(&wide);
    let mut twins = Twins::of(narrow);
    twins.advance(&Input::default());
    assert!(twins.quick.agents().all(|agent| agent.velocity() != Vec2::ZERO));
}
