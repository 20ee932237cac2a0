//! Which target an agent takes, and which point of it.

use glam::vec2;
use proptest::{prelude::*, test_runner::RngSeed};
use squad_core::{
    Aim, Body, BodyDef, BodyId, Cell, Command, Edit, Event, Grid, LaneRules, NewSquad, NewTarget, Param,
    Preset, Respawn, Sim, TargetId, Vec2, WeaponDef, WeaponId, rules::Verdict,
};

use crate::{SQUAD, floor, gunner, kind, level, play, positions, tuning, wait};

fn shots_at(events: &[Event], wanted: TargetId) -> usize {
    events
        .iter()
        .filter(|event| matches!(event, Event::Shot { foe, .. } if *foe == Some(wanted.into())))
        .count()
}

fn hits_on(events: &[Event], wanted: TargetId) -> usize {
    events.iter().filter(|event| matches!(event, Event::Hurt { body, .. } if *body == wanted.into())).count()
}

fn rifleman(sim: &mut Sim, pos: Vec2) {
    gunner(sim, pos, WeaponDef::new(), BodyDef::new());
}

#[test]
fn a_higher_priority_goes_first_and_can_be_changed() {
    let mut sim = floor(&[]);
    sim.add_squad(vec2(10.5, 15.0), 5).unwrap();
    let near = sim.add_target(vec2(6.5, 15.0)).unwrap();
    let far = sim.add_target_with(NewTarget::at(vec2(17.5, 15.0)).with_priority(1)).unwrap();
    wait(&mut sim, 2.0);
    let events = wait(&mut sim, 3.0);
    assert!(shots_at(&events, near) == 0 && shots_at(&events, far) >= 40);
    sim.apply(&Edit::SetPriority { body: far.into(), priority: -1 }).unwrap();
    wait(&mut sim, 2.0);
    let events = wait(&mut sim, 3.0);
    assert!(shots_at(&events, far) == 0 && shots_at(&events, near) >= 40);
}

#[test]
fn an_agent_with_a_lane_moves_for_a_higher_priority_and_not_for_an_equal() {
    for (weapon, near, far) in [(WeaponId::RIFLE, 7.0, 20.5), (WeaponId::BLADE, 9.0, 13.5)] {
        for priority in [0, 1] {
            let mut sim = floor(&[]);
            rifleman(&mut sim, vec2(10.0, 15.0));
            sim.set_weapon(sim.members(sim.squads()[0].id())[0].id(), weapon).unwrap();
            sim.add_target(vec2(near, 15.0)).unwrap();
            let far = sim.add_target_with(NewTarget::at(vec2(far, 15.0)).with_priority(priority)).unwrap();
            wait(&mut sim, 5.0);
            assert_eq!(sim.target(far).unwrap().damage_taken() > 0.0, priority == 1, "{weapon:?}");
        }
    }
}

#[test]
fn a_priority_that_nobody_can_shoot_does_not_silence_or_scatter_the_squad() {
    let rows = ["..........#...", "..........#...", ".T....S...#.T.", "..........#...", "..........#..."];
    let fight = |priority| {
        let mut sim = level(&rows, tuning(Preset::Classic, &[]));
        sim.apply(&Edit::SetPriority { body: TargetId::from_number(1).into(), priority }).unwrap();
        wait(&mut sim, 10.0);
        sim.shots()
    };
    assert!(fight(5) >= fight(0) - 5 && fight(0) > 120);
}

#[test]
fn a_monster_that_has_reached_a_friend_is_shot_off_them_before_nearer_ones() {
    // At 0° it is straight behind the friend, where no post within the leash has a lane.
    for degrees in (30..360).step_by(30) {
        let mut sim = floor(&[]);
        sim.add_squad(vec2(10.0, 15.0), 5).unwrap();
        let hero = vec2(15.0, 15.0);
        sim.add_bystander(hero, 3.0).unwrap();
        sim.add_target(vec2(6.5, 15.0)).unwrap();
        let monster = sim.add_target(hero + Vec2::from_angle((degrees as f32).to_radians()) * 0.63).unwrap();
        let hits = hits_on(&wait(&mut sim, 10.0), monster);
        assert_eq!(sim.friendly_hits(), 0);
        assert!(hits >= 25, "{hits} hits at {degrees}°");
    }
}

#[test]
fn squads_together_fire_no_more_than_it_takes() {
    for hp in [12.0, 30.0] {
        let mut sim = floor(&[(Param::TargetHp, hp)]);
        for anchor in [vec2(10.0, 12.0), vec2(10.0, 18.0)] {
            sim.add_squad(anchor, 5).unwrap();
        }
        for row in 0..12 {
            sim.add_target_with(NewTarget::at(vec2(16.0, 9.5 + row as f32)).with_respawn(Respawn::Never))
                .unwrap();
        }
        wait(&mut sim, 6.0);
        assert!(sim.targets().iter().all(|target| !target.is_alive()));
        assert_eq!(sim.shots(), 12 * (hp / 12.0).ceil() as u64);
    }
}

#[test]
fn a_dodge_frees_the_claim_while_the_bullet_still_flies() {
    let mut sim = floor(&[(Param::TargetHp, 12.0), (Param::BulletSpeed, 4.0)]);
    rifleman(&mut sim, vec2(5.0, 15.0));
    let target = sim.add_target(vec2(13.0, 15.0)).unwrap();
    wait(&mut sim, 1.0);
    assert_eq!(sim.shots(), 1);
    sim.move_target(target, vec2(13.0, 16.0), Vec2::ZERO).unwrap();
    wait(&mut sim, 0.1);
    assert_eq!(sim.bullets().len(), 2);
}

#[test]
fn an_agent_between_two_targets_that_trade_places_as_the_nearest_keeps_its_rate_of_fire() {
    for (period, swing, turn_rate) in
        [(2, 0.1, 720.0), (14, 0.5, 720.0), (30, 2.5, 720.0), (50, 2.0, 180.0), (16, 3.2, 720.0)]
    {
        let mut sim = floor(&[(Param::AimTurnRate, turn_rate)]);
        rifleman(&mut sim, vec2(15.0, 15.0));
        let targets = [19.5, 10.5].map(|x| (x, sim.add_target(vec2(x, 15.0)).unwrap()));
        for tick in 0..1260 {
            let shift = if tick % period < period / 2 { -swing } else { swing };
            targets
                .iter()
                .for_each(|&(x, id)| sim.move_target(id, vec2(x + shift, 15.0), Vec2::ZERO).unwrap());
            sim.step(&[]);
        }
        assert!(sim.shots() >= 59, "{} of 60 shots, trading places every {period} ticks", sim.shots());
    }
}

#[test]
fn a_target_is_kept_until_another_is_clearly_nearer() {
    for (nearer_by, is_kept) in [(0.8, true), (2.0, false)] {
        let mut sim = floor(&[]);
        rifleman(&mut sim, vec2(10.0, 15.0));
        let first = sim.add_target(vec2(17.0, 15.0)).unwrap();
        wait(&mut sim, 1.0);
        sim.add_target(vec2(10.0, 15.0) + Vec2::from_angle(0.3) * (7.0 - nearer_by)).unwrap();
        wait(&mut sim, 1.0);
        let agent = sim.agents().next().unwrap();
        assert_eq!(agent.foe().and_then(BodyId::target) == Some(first), is_kept);
        let best = sim.merits(agent.id()).max_by(|a, b| a.1.compare(&b.1)).unwrap();
        assert_eq!((best.0.target(), best.1.kept), (agent.foe().and_then(BodyId::target), 1.0));
    }
}

#[test]
fn a_body_is_shot_at_whichever_part_is_in_range_and_in_sight() {
    let rules = LaneRules::new(&tuning(Preset::Classic, &[]));
    let grid = Grid::from_fn(20, 20, |cell| cell == Cell::new(8, 4)).unwrap();
    let friend = [Body::new(1, vec2(5.63, 12.0), 3.0)];
    for (from, centre, verdict) in [
        (vec2(1.0, 9.0), vec2(10.5, 9.0), Verdict::Range),
        (vec2(3.0, 5.0), vec2(9.5, 4.8), Verdict::Wall),
        (vec2(2.0, 12.0), vec2(5.0, 12.0), Verdict::Guard(1)),
    ] {
        assert_eq!(rules.check(0, from, centre, &friend, &grid).verdict, verdict);
        let lane = rules.check_body(0, from, (centre, 0.35), &friend, &grid);
        assert!(lane.verdict.is_clear() && lane.path.end().distance(centre) < 0.35, "{verdict:?}");
    }
    let through_the_wall = rules.check_body(0, vec2(3.0, 4.5), (vec2(9.5, 4.5), 0.49), &[], &grid);
    assert_eq!(through_the_wall.verdict, Verdict::Wall);
}

#[test]
fn a_wide_body_is_not_shot_through_the_wall_that_it_leans_on() {
    let mut sim = level(
        &["......#....", "......#....", "..S...#....", "......#....", "......#...."],
        tuning(Preset::Classic, &[]),
    );
    let wide = kind(&mut sim, BodyDef::new().with_radius(2.0));
    sim.add_target_with(NewTarget::at(vec2(7.5, 2.5)).with_body(wide)).unwrap();
    wait(&mut sim, 3.0);
    assert_eq!(sim.shots(), 0);
}

#[test]
fn a_target_whose_lead_is_in_a_wall_is_hit_and_no_bullet_goes_after_one_whose_lead_is_out_of_range() {
    for (pos, velocity, is_shot) in
        [(vec2(12.0, 29.3), vec2(0.0, 4.0), true), (vec2(13.8, 27.0), vec2(4.0, 0.0), false)]
    {
        let mut sim = floor(&[(Param::CohesionRadius, 0.0), (Param::PostLeash, 0.0)]);
        rifleman(&mut sim, vec2(5.0, 27.0));
        let target = sim.add_target(pos).unwrap();
        let mut hits = 0;
        for _ in 0..360 {
            sim.move_target(target, pos, velocity).unwrap();
            hits += hits_on(sim.step(&[]), target);
        }
        assert!(if is_shot { hits >= 15 } else { sim.shots() == 0 }, "{hits} hits at {pos}");
    }
}

#[test]
fn a_manual_aim_passes_over_what_nobody_can_shoot_and_cycling_reaches_it() {
    let rows = [
        "......###.....", //
        "......#T#.....",
        "..S...###.....",
        ".........T....",
        "..............",
    ];
    let mut sim = level(&rows, tuning(Preset::Classic, &[]));
    let designated = |sim: &Sim| sim.squads()[0].designated().and_then(BodyId::target).unwrap().number();
    play(&mut sim, Command::default().with_aim(Aim::Manual(0.0)), 2.0);
    assert!(designated(&sim) == 1 && sim.shots() > 10);
    for next in [0, 1] {
        sim.step(&[(SQUAD, Command::default().with_cycle(true))]);
        wait(&mut sim, 1.0);
        assert_eq!(designated(&sim), next);
    }
}

#[test]
fn a_manual_aim_takes_the_nearer_target_if_a_post_can_see_it() {
    let rows = ["............", "............", ".....#T..T..", "............", "............"];
    let mut sim = level(&rows, tuning(Preset::Classic, &[(Param::AimCone, 40.0)]));
    sim.add_target(vec2(8.5, 4.5)).unwrap();
    sim.add_squad_with(&NewSquad::around(vec2(3.5, 2.5), 1)).unwrap();
    let events = play(&mut sim, Command::default().with_aim(Aim::Manual(0.0)), 3.0);
    assert!(sim.shots() > 4 && shots_at(&events, TargetId::from_number(0)) == sim.shots() as usize);
}

fn any_point() -> impl Strategy<Value = Vec2> {
    [1.0_f32..19.0, 1.0_f32..19.0].prop_map(Vec2::from)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn far_targets_change_nothing_in_a_local_fight(
        near in prop::collection::vec((any_point(), 0..2, any::<bool>()), 2..9),
        far in prop::collection::vec((any_point(), -1..9, any::<bool>(), 0.05_f32..2.0), 1..40),
        // Under `strict`, every target counts in coverage.
        preset in prop::sample::select(&[Preset::Classic, Preset::Horror][..]), turn in 0.0_f32..6.3,
    ) {
        let grid = Grid::from_fn(90, 20, |cell| cell.x == 50 || cell.x % 5 == 2 && cell.y % 5 == 2).unwrap();
        let mut local = Sim::new(grid, tuning(preset, &[(Param::TargetHp, 120.0)]));
        local.add_squad(vec2(10.0, 10.0), 5).unwrap();
        local.set_weapon(local.squads()[0].members()[0], WeaponId::BLADE).unwrap();
        for &(pos, priority, solid) in &near {
            _ = local.add_target_with(NewTarget::at(pos).with_priority(priority).with_solid(solid));
        }
        let mut wider = local.clone();
        for &(pos, priority, solid, radius) in &far {
            let (pos, body) = (pos + vec2(65.0, 0.0), kind(&mut wider, BodyDef::new().with_radius(radius)));
            if let Ok(id) = wider.add_target_with(NewTarget::at(pos).with_priority(priority).with_solid(solid).with_body(body)) {
                wider.move_target(id, pos, Vec2::from_angle(turn) * radius * 8.0).unwrap();
            }
        }
        for tick in 0..480 {
            let direction = if tick % 240 < 180 { Vec2::ZERO } else { Vec2::from_angle(turn) };
            let commands = [(SQUAD, Command::walk(direction).with_aim(if tick < 360 { Aim::Auto } else { Aim::Manual(turn * 57.0) }))];
            prop_assert_eq!(local.step(&commands), wider.step(&commands));
            prop_assert_eq!(positions(&local), positions(&wider));
        }
    }
}
