use glam::vec2;
use squad_core::{
    Agent, AgentId, BodyDef, BodyDefId, BodyId, Command, Edit, EditError, Event, Grid, Harm, Input,
    NewBystander, NewSquad, NewTarget, Param, Preset, Respawn, Sim, Vec2, WeaponId,
};

use crate::{SQUAD, floor, kind, lead, play, positions, tuning, wait};

const MIDDLE: Vec2 = vec2(15.0, 15.0);
const FIRST: AgentId = AgentId::from_number(0);

/// Adds a squad of five whose first agents have these bodies.
fn enlist(sim: &mut Sim, anchor: Vec2, bodies: &[BodyDef]) {
    let squad = bodies.iter().fold(NewSquad::around(anchor, 5), |squad, &body| {
        squad.with_member(WeaponId::RIFLE, kind(sim, body))
    });
    sim.add_squad_with(&squad).unwrap();
}

#[test]
fn an_agent_dies_of_the_hosts_damage_and_its_squad_closes_ranks() {
    let (mut sim, mut four) = (floor(&[]), floor(&[]));
    enlist(&mut sim, MIDDLE, &[BodyDef::new().with_hp(100.0)]);
    sim.damage(FIRST, 70.0)
        .and(sim.apply(&Edit::Heal { body: FIRST.into(), amount: 20.0 }).map(drop))
        .unwrap();
    sim.damage(AgentId::from_number(1), f32::INFINITY).unwrap();
    sim.step(&[]);
    assert_eq!(sim.agents().map(|it| it.hp()).collect::<Vec<_>>(), [Some(50.0), None, None, None, None]);

    sim.damage(FIRST, 50.0).and(sim.damage(FIRST, 50.0)).unwrap();
    let events = wait(&mut sim, 3.0);
    assert!(
        matches!(
            events[..],
            [Event::Hurt { damage: 50.0, .. }, Event::Killed { harm: Harm::Host { by: None, .. }, .. }]
        ),
        "{events:?}"
    );
    assert_eq!(sim.damage(FIRST, 1.0), Err(EditError::NoSuchBody(FIRST.into())));
    four.add_squad(MIDDLE, 4).unwrap();
    assert!(positions(&four).iter().all(|slot| positions(&sim).iter().any(|pos| pos.distance(*slot) < 0.1)));
}

#[test]
fn a_squad_moves_at_the_pace_of_its_slowest_and_each_keeps_to_its_own_top_speed() {
    let mut sim = floor(&[]);
    enlist(
        &mut sim,
        vec2(4.0, 15.0),
        &[BodyDef::new().with_speed_scale(0.5), BodyDef::new().with_speed_scale(2.0)],
    );
    assert!(sim.agents().map(|it| it.top_speed()).eq([1.6, 6.4, 3.2, 3.2, 3.2]));
    for _ in 0..300 {
        sim.step(&[(SQUAD, Command::walk(Vec2::X))]);
        assert!(sim.agents().all(|agent| agent.velocity().length() <= agent.top_speed() + 1e-4));
    }
    assert!((sim.squads()[0].anchor().x - (4.0 + 5.0 * 1.6 * 0.9)).abs() < 0.01);
}

#[test]
fn a_speed_scale_multiplies_a_bystanders_top_speed_and_a_targets_velocity() {
    let mut sim = floor(&[]);
    let slow = kind(&mut sim, BodyDef::new().with_speed_scale(0.5));
    let bystander = sim.add_bystander_with(NewBystander::at(MIDDLE, 6.0).with_body(slow)).unwrap();
    assert!(matches!(sim.move_bystander(bystander, MIDDLE + Vec2::X * 0.06), Err(EditError::TooFast { .. })));
    let target = sim.add_target_with(NewTarget::at(MIDDLE).with_body(slow)).unwrap();
    sim.move_target(target, MIDDLE, Vec2::X * 4.0).unwrap();
    assert_eq!((sim.bystanders()[0].top_speed(), sim.targets()[0].velocity()), (3.0, Vec2::X * 2.0));
}

#[test]
fn the_widest_and_the_thinnest_pass_a_door_together_and_come_to_rest_apart() {
    let mut sim = Sim::new(
        Grid::from_fn(24, 11, |cell| cell.x == 10 && cell.y != 5).unwrap(),
        tuning(Preset::Classic, &[]),
    );
    enlist(
        &mut sim,
        vec2(4.0, 5.5),
        &[0.49, 0.05, 0.49, 0.49].map(|radius| BodyDef::new().with_radius(radius)),
    );
    lead(&mut sim, vec2(19.0, 5.5));
    wait(&mut sim, 5.0);
    let resting = positions(&sim);
    wait(&mut sim, 1.0);
    assert!(resting == positions(&sim) && resting.iter().all(|pos| pos.x > 11.0), "{resting:?}");
    let apart =
        |a: &Agent, b: &Agent| a.id() == b.id() || a.pos().distance(b.pos()) >= a.radius() + b.radius();
    assert!(sim.agents().all(|a| sim.agents().all(|b| apart(a, b))));
}

#[test]
fn only_an_agent_is_held_to_a_doors_width() {
    let mut sim = floor(&[]);
    let (wide, too_wide) =
        (kind(&mut sim, BodyDef::new().with_radius(0.5)), EditError::TooWide { radius: 0.5 });
    assert_eq!(
        sim.add_squad_with(&NewSquad::around(MIDDLE, 1).with_member(WeaponId::RIFLE, wide)),
        Err(too_wide)
    );
    sim.add_squad(MIDDLE, 1).unwrap();
    assert_eq!(sim.apply(&Edit::SetBody { body: FIRST.into(), def: wide }), Err(too_wide));
    let bystander = sim.add_bystander_with(NewBystander::at(vec2(0.1, 9.0), 1.0).with_body(wide)).unwrap();
    assert_eq!(sim.bystander(bystander).unwrap().pos(), vec2(0.5, 9.0));
}

#[test]
fn a_new_kind_of_body_keeps_the_share_of_health() {
    let mut sim = floor(&[(Param::TargetHp, 100.0)]);
    let (target, def) =
        (sim.add_target(MIDDLE).unwrap(), kind(&mut sim, BodyDef::new().with_hp(400.0).with_radius(1.0)));
    sim.damage(target, 25.0).unwrap();
    sim.step(&[]);
    sim.apply(&Edit::SetBody { body: target.into(), def }).unwrap();
    assert_eq!((sim.targets()[0].hp(), sim.targets()[0].radius()), (300.0, 1.0));
    sim.apply(&Edit::SetBody { body: target.into(), def: BodyDefId::PLAIN }).unwrap();
    assert_eq!((sim.targets()[0].hp(), sim.targets()[0].radius()), (75.0, 0.35));
}

#[test]
fn a_dead_target_comes_back_where_it_was_last_placed_or_at_its_point_or_is_cleared_away() {
    let (moved, point) = (vec2(9.0, 9.0), vec2(3.0, 3.0));
    for (respawn, back_at) in [
        (Respawn::WhereLastPlaced, Some(moved)),
        (Respawn::At { pos: point }, Some(point)),
        (Respawn::Never, None),
    ] {
        let mut sim = floor(&[]);
        let target = sim.add_target_with(NewTarget::at(MIDDLE).with_respawn(respawn)).unwrap();
        sim.move_target(target, moved, Vec2::X).unwrap();
        wait(&mut sim, 1.0);
        sim.damage(target, f32::INFINITY).unwrap();
        wait(&mut sim, 2.9);
        assert!(!sim.target(target).unwrap().is_alive());
        let cleared = wait(&mut sim, 0.2).iter().any(|event| matches!(event, Event::CorpseCleared { .. }));
        assert_eq!((sim.target(target).map(|it| it.pos()), cleared), (back_at, back_at.is_none()));
    }
}

#[test]
fn a_placed_agent_jumps_and_walks_back_and_a_placed_squad_stays() {
    let (mut sim, far) = (floor(&[]), vec2(3.0, 3.0));
    sim.add_squad(MIDDLE, 5).unwrap();
    sim.apply(&Edit::Place { body: FIRST.into(), pos: far }).unwrap();
    assert!(sim.inspect().is_waiting(BodyId::Agent(FIRST)));
    assert!(matches!(sim.step(&[]), [Event::Placed { body: BodyId::Agent(FIRST), to, .. }] if *to == far));
    assert_eq!(sim.agent(FIRST).unwrap().previous_pos(), far, "it is not drawn on its way there");
    wait(&mut sim, 8.0);
    assert!(positions(&sim).iter().all(|pos| pos.distance(MIDDLE) < 2.0));
    sim.apply(&Edit::PlaceSquad { squad: SQUAD, anchor: far }).unwrap();
    for seconds in [0.02, 3.0] {
        wait(&mut sim, seconds);
        assert!(positions(&sim).iter().all(|pos| pos.distance(far) < 2.0));
    }
}

#[test]
fn a_body_that_is_hemmed_in_keeps_its_radius_and_does_not_hold_up_the_tuning() {
    let mut sim = floor(&[(Param::SeparationWeight, 0.0)]);
    let bystander = sim.add_bystander(vec2(0.28, 9.0), 3.0).unwrap();
    // With no push between them, these two never make room either.
    sim.add_squad_with(&NewSquad::at(MIDDLE, &[MIDDLE, MIDDLE + Vec2::X * 0.56])).unwrap();
    sim.add_target(MIDDLE + Vec2::Y * 5.0).unwrap();
    let still = [(Param::BodyRadius, 0.45), (Param::LaneWeight, 0.0), (Param::SolveInterval, 60.0)];
    sim.apply(&Edit::SetTuning { values: still.into() }).unwrap();
    assert!(wait(&mut sim, 1.1).contains(&Event::TuningChanged));
    assert_eq!((sim.tuning().get(Param::BodyRadius), sim.bystanders()[0].radius()), (0.45, 0.28));

    for step in 1..=5 {
        sim.move_bystander(bystander, vec2(0.28 + 0.04 * step as f32, 9.0)).unwrap();
        sim.step(&[]);
    }
    play(&mut sim, Command::default(), 0.1);
    assert_eq!(sim.bystanders()[0].radius(), 0.45);
}

#[test]
fn a_million_targets_that_come_and_go_leave_nothing_behind() {
    let mut sim = floor(&[(Param::RespawnTime, 0.1)]);
    sim.add_squad(MIDDLE, 1).unwrap();
    let mut churn = |ticks: u32| {
        for _ in 0..ticks {
            for index in 0..100 {
                let target =
                    sim.add_target_with(NewTarget::at(vec2(1.0, 1.0)).with_respawn(Respawn::Never)).unwrap();
                if index % 2 == 0 { sim.remove(target) } else { sim.damage(target, f32::INFINITY) }.unwrap();
            }
            sim.step(&[]);
        }
    };
    churn(20);
    assert_eq!(allocation_counter::measure(|| churn(10_000)).count_total, 0);
    assert_eq!(sim.targets().len(), 300);
}

#[test]
fn an_input_makes_its_edits_in_order_and_reports_those_that_are_refused() {
    let mut input = Input::default();
    input.edits = vec![
        Edit::Damage { body: FIRST.into(), amount: 1.0, by: None },
        Edit::AddSquad { squad: NewSquad::around(MIDDLE, 2) },
        Edit::Damage { body: FIRST.into(), amount: f32::NAN, by: None },
    ];
    input.commands.push((SQUAD, Command::walk(Vec2::X)));
    let (mut sim, mut plain) = (floor(&[]), floor(&[]));
    let events = sim.advance(&input);
    assert!(
        matches!(events, [Event::EditRefused { index: 0, .. }, Event::EditRefused { index: 2, .. }]),
        "{events:?}"
    );
    plain.add_squad(MIDDLE, 2).unwrap();
    plain.step(&input.commands);
    assert_eq!(sim.hash(), plain.hash());
}
