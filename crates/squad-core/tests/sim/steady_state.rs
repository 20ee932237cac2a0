use glam::vec2;
use squad_core::{
    AgentId, Aim, BodyDef, Cell, Command, Edit, Formation, Metrics, Modifier, NewSquad, Param, Preset, Sim,
    SquadId, Stat, TeamId, Vec2, WeaponDef, WeaponId,
};

use crate::{level, tuning};

/// Two squads, every kind of weapon, a door, a bystander and targets that die, in a room with a wall to straggle behind.
pub fn skirmish() -> Sim {
    let rows = [
        "....................", //
        "..T......#......T...",
        ".........#..........",
        "....S....#....S.....",
        "....................",
        ".........#..........",
        "..#......#...#..T...",
        ".....T...#..........",
    ];
    let mut sim = level(&rows, tuning(Preset::Horror, &[(Param::TargetHp, 200.0)]));
    sim.set_weapon(AgentId::from_number(1), WeaponId::BLADE).unwrap();
    for (agent, &(name, def)) in [2, 5, 8].map(AgentId::from_number).into_iter().zip(WeaponDef::READY_MADE) {
        let weapon = sim.define_weapon(name, def).unwrap();
        let def = sim
            .define_body(name, BodyDef::new().with_radius(0.2 + 0.02 * agent.number() as f32).with_hp(90.0))
            .unwrap();
        for edit in [Edit::SetWeapon { agent, weapon }, Edit::SetBody { body: agent.into(), def }] {
            sim.apply(&edit).unwrap();
        }
    }
    sim.add_bystander(vec2(7.0, 6.0), 1.5).unwrap();
    sim
}

/// Plays the next tick of a fixed fight.
pub fn advance(sim: &mut Sim) {
    let phase = sim.tick() / 100;
    let command = |squad: u64| {
        let turn = phase * 7 + squad * 3;
        let direction = if turn.is_multiple_of(3) { Vec2::ZERO } else { Vec2::from_angle(turn as f32) };
        let aim = if turn.is_multiple_of(5) { Aim::Manual(turn as f32 * 40.0) } else { Aim::Auto };
        let command =
            Command::walk(direction).with_formation(Formation::ALL[phase as usize % 3]).with_aim(aim);
        (SquadId::from_number(squad as u32), command)
    };
    let (id, pos) = (sim.bystanders()[0].id(), sim.bystanders()[0].pos());
    sim.move_bystander(id, pos + Vec2::X * if phase.is_multiple_of(2) { -0.02 } else { 0.02 }).unwrap();
    sim.set_wall(Cell::new(9, 0), phase.is_multiple_of(2)).unwrap();
    sim.step(&[command(0), command(1)]);
}

#[test]
fn after_its_first_step_a_fight_allocates_nothing() {
    let (mut sim, mut metrics) = (skirmish(), Metrics::default());
    let mut tick = |sim: &mut Sim| {
        advance(sim);
        metrics.observe(sim);
        std::hint::black_box(sim.hash());
    };
    assert!(allocation_counter::measure(|| tick(&mut sim)).count_total > 0, "the counter counts");
    let mut straggled = false;
    let allocations = allocation_counter::measure(|| {
        for _ in 0..10_000 {
            tick(&mut sim);
            straggled |= sim.agents().any(|agent| agent.gait() == squad_core::inspect::Gait::Straggling);
        }
    });
    assert!(straggled && sim.shots() > 1000 && sim.inspect().tally().swings > 0);
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_fight_between_teams_among_solid_targets_allocates_nothing_either() {
    let mut sim = skirmish().with_low_walls([Cell::new(9, 2)]);
    sim.apply(&Edit::SetTeam { who: SquadId::from_number(1).into(), team: Some(TeamId::from_number(1)) })
        .unwrap();
    sim.apply(&Edit::SetSolid { body: sim.targets()[0].id().into(), solid: true }).unwrap();
    sim.reserve_lane(sim.bystanders()[0].id(), Some(vec2(2.0, 2.0))).unwrap();
    advance(&mut sim);
    let allocations = allocation_counter::measure(|| (0..5000).for_each(|_| advance(&mut sim)));
    assert_eq!((allocations.count_total, sim.inspect().tally().enemy_hits > 100), (0, true));
}

#[test]
fn a_clone_does_not_copy_the_map() {
    let mut sim = Sim::new(squad_core::Grid::new(1024, 1024).unwrap(), tuning(Preset::Horror, &[]));
    sim.add_squad(vec2(9.0, 9.0), 5).unwrap();
    sim.step(&[]);
    assert!(allocation_counter::measure(|| drop(sim.clone())).bytes_total < 16_000);
}

#[test]
fn going_back_to_a_copy_allocates_nothing_and_plays_the_same() {
    let mut sim = skirmish();
    // The door opens and closes in between, so the ways that were found since are wrong.
    for ticks in [10, 130, 270, 40, 350] {
        (0..ticks).for_each(|_| advance(&mut sim));
        let (saved, mut fresh) = (sim.clone(), sim.clone());
        (0..ticks).for_each(|_| advance(&mut sim));
        let allocations = allocation_counter::measure(|| {
            sim.clone_from(&saved);
            sim.step(&[]);
        });
        assert_eq!(allocations.count_total, 0);
        fresh.step(&[]);
        for _ in 0..200 {
            [&mut sim, &mut fresh].into_iter().for_each(advance);
            assert_eq!((sim.hash(), sim.events()), (fresh.hash(), fresh.events()));
        }
    }
}

#[test]
fn going_back_to_before_squads_were_lost_allocates_nothing() {
    let mut sim = Sim::new(squad_core::Grid::new(40, 10).unwrap(), tuning(Preset::Horror, &[]));
    let def = sim.define_body("frail", BodyDef::new().with_hp(1.0)).unwrap();
    // Their sizes differ, so that none fits into the memory of the one before it.
    for size in 1..=4_u8 {
        sim.add_squad(vec2(8.0 * f32::from(size), 5.0), size.into()).unwrap();
    }
    let doomed = [0, 3, 4, 5].map(AgentId::from_number);
    doomed.iter().for_each(|&agent| _ = sim.apply(&Edit::SetBody { body: agent.into(), def }).unwrap());
    doomed.iter().for_each(|&agent| sim.damage(agent, 5.0).unwrap());
    let saved = sim.clone();
    sim.step(&[]);
    let after = sim.hash();

    let allocations = allocation_counter::measure(|| {
        for _ in 0..3 {
            sim.step(&[]);
            assert_eq!(sim.squads().len(), 2);
            sim.clone_from(&saved);
            assert_eq!((sim.squads(), sim.hash()), (saved.squads(), saved.hash()));
            sim.step(&[]);
            assert_eq!(sim.hash(), after);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn going_back_forgets_the_ways_round_walls_that_were_not_there() {
    let rows = ["S..#....", "...#....", "...#....", "........"];
    let mut sim = Sim::new(squad_core::Grid::from_rows(&rows).unwrap(), tuning(Preset::Horror, &[]));
    sim.add_squad_with(&NewSquad::at(vec2(1.5, 0.5), &[vec2(6.5, 2.5)])).unwrap();
    let (saved, mut fresh) = (sim.clone(), sim.clone());
    sim.set_wall(Cell::new(3, 1), false).unwrap();
    sim.set_wall(Cell::new(4, 3), true).unwrap();
    sim.set_wall(Cell::new(5, 2), true).unwrap();
    (0..30).for_each(|_| _ = sim.step(&[]));
    sim.clone_from(&saved);
    (0..300).for_each(|_| [&mut sim, &mut fresh].into_iter().for_each(|sim| _ = sim.step(&[])));
    assert_eq!((sim.hash(), sim.agents().all(|agent| agent.pos().x < 3.0)), (fresh.hash(), true));
}

#[test]
fn a_fight_with_legs_and_buffs_that_end_allocates_nothing() {
    let mut sim = skirmish();
    for (index, stat) in (1_u8..).zip([Stat::Pierce, Stat::Bounces, Stat::Chains, Stat::Speed]) {
        let buff = Modifier::add("buff", stat, 2.0).lasting(15.0 * f32::from(index));
        sim.modify(SquadId::from_number(0), buff).unwrap();
    }
    advance(&mut sim);
    let allocations = allocation_counter::measure(|| (0..4000).for_each(|_| advance(&mut sim)));
    assert_eq!((allocations.count_total, sim.inspect().tally().legs > 100), (0, true));
}
