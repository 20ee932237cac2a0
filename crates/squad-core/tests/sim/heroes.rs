//! A bystander that the player steers, with a squad for an escort.

use glam::vec2;
use squad_core::{
    BodyId, BystanderId, Command, EditError, Grid, NewBystander, NewSquad, Param, Preset, Segment, Sim,
    TeamId, Tuning, Vec2, WeaponId, rules::Verdict,
};

use crate::{SQUAD, floor, positions, wait};

/// The share of its aiming time for which an agent stood in the hero's lane, and the escort's shots.
///
/// The hero walks from place to place among targets that die and come back, stops now and then, and aims at the
/// nearest that is in range.
fn escort(preset: Preset, seed: u32, reserves: bool) -> (f32, u64) {
    let spot = |index: u32| {
        vec2(15.0, 15.0)
            + Vec2::from_angle((seed * 31 + index) as f32 * 2.4) * (2.0 + (index * 7 % 11) as f32)
    };
    let mut sim = Sim::new(Grid::new(30, 30).unwrap(), Tuning::new(preset));
    sim.add_squad(vec2(12.0, 15.0), 5).unwrap();
    let hero = sim.add_bystander(vec2(15.0, 15.0), 3.0).unwrap();
    (0..10).for_each(|index| _ = sim.add_target(spot(100 + index)).unwrap());
    let (mut aiming, mut blocked, range) = (0_u16, 0_u16, sim.tuning().get(Param::WeaponRange));
    for tick in 0..7200 {
        let pos = sim.bystander(hero).unwrap().pos();
        sim.move_bystander(hero, pos.move_towards(spot(tick / 480), 2.5 / 60.0)).unwrap();
        let living = sim.targets().iter().filter(|it| it.is_alive() && it.pos().distance(pos) < range);
        let aim = living.map(|it| it.pos()).min_by(|a, b| a.distance(pos).total_cmp(&b.distance(pos)));
        sim.reserve_lane(hero, aim.filter(|_| reserves)).unwrap();
        sim.step(&[(SQUAD, Command::follow(hero))]);
        if let Some(aim) = aim {
            let verdict = sim.check_shot(hero, WeaponId::RIFLE, aim).unwrap().verdict;
            (aiming, blocked) = (aiming + 1, blocked + u16::from(matches!(verdict, Verdict::Ally(_))));
        }
    }
    assert!(sim.friendly_hits() == 0 && aiming > 5000);
    (f32::from(blocked) / f32::from(aiming), sim.shots())
}

#[test]
fn an_escort_keeps_out_of_the_heros_lane_and_keeps_firing() {
    for &preset in Preset::ALL {
        let [free, reserved] = [false, true].map(|reserves| {
            let runs = (0..6).map(|seed| escort(preset, seed, reserves));
            runs.fold((0.0, 0), |sum, run| (sum.0 + run.0 / 6.0, sum.1 + run.1))
        });
        std::println!(
            "{preset:?}: blocked and shots {free:?} with no lane reserved, and {reserved:?} with one"
        );
        assert!(reserved.0 < 0.03 && free.0 > 0.06 && 10 * reserved.1 >= 9 * free.1);
    }
}

#[test]
fn a_standing_squad_clears_a_reserved_lane_and_all_find_lanes_of_their_own() {
    let mut sim = floor(&[]);
    sim.add_squad(vec2(12.0, 15.0), 5).unwrap();
    let (hero, to) = (sim.add_bystander(vec2(8.0, 15.0), 3.0).unwrap(), vec2(18.0, 15.0));
    sim.add_target(to).unwrap();
    sim.reserve_lane(hero, Some(to)).unwrap();
    wait(&mut sim, 4.0);
    assert!(positions(&sim).iter().all(|&pos| Segment::new(vec2(8.0, 15.0), to).distance_to(pos) > 0.9));
    assert!(sim.agents().all(|agent| agent.has_lane()));
}

#[test]
fn agents_step_aside_for_a_hero_who_walks_through_them() {
    let closest = |new: NewBystander| {
        let mut sim = floor(&[]);
        sim.add_squad(vec2(15.0, 15.0), 5).unwrap();
        let (hero, mut closest) = (sim.add_bystander_with(new).unwrap(), f32::MAX);
        for _ in 0..240 {
            let pos = sim.bystander(hero).unwrap().pos() + vec2(3.0 / 60.0, 0.0);
            sim.move_bystander(hero, pos).unwrap();
            sim.step(&[]);
            closest = positions(&sim).iter().fold(closest, |closest, agent| agent.distance(pos).min(closest));
        }
        closest
    };
    let passer_by = NewBystander::at(vec2(9.0, 15.0), 3.0);
    assert!(closest(passer_by) < 0.56, "a passer-by gets no such room");
    assert!(closest(passer_by.with_team(TeamId::default())) > 0.56);
}

#[test]
fn a_hosts_shot_is_checked_against_its_own_team_and_neutrals() {
    let mut sim = floor(&[]);
    let [blue, red] = [0, 1].map(TeamId::from_number);
    let place = vec2(13.0, 15.0);
    sim.add_squad_with(&NewSquad::at(place, &[place]).with_team(red)).unwrap();
    let in_the_way = Verdict::Ally(BodyId::Agent(sim.members(sim.squads()[0].id())[0].id()));
    let (from, aim) = (vec2(10.0, 15.0), vec2(16.0, 15.0));
    for (team, verdict) in [(Some(blue), Verdict::Clear), (Some(red), in_the_way), (None, in_the_way)] {
        assert_eq!(sim.check_shot_from(from, team, WeaponId::RIFLE, aim), Ok(verdict));
        let new = NewBystander::at(from, 3.0);
        let hero = sim.add_bystander_with(team.map_or(new, |team| new.with_team(team))).unwrap();
        assert_eq!(sim.check_shot(hero, WeaponId::RIFLE, aim).unwrap().verdict, verdict);
        assert!(!sim.check_shot(hero, WeaponId::RIFLE, Vec2::NAN).unwrap().verdict.is_clear());
        sim.remove(hero).unwrap();
    }
    let nobody = BystanderId::from_number(9);
    assert_eq!(sim.check_shot(nobody, WeaponId::RIFLE, aim), Err(EditError::NoSuchBody(nobody.into())));
}
