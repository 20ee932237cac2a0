//! Targets on teams, and the shots and blasts that the host asks for.

use squad_core::{
    Author, BodyId, BulletSpeed, Edit, Event, Grid, Harm, Muzzle, NewBystander, NewTarget, Preset, Sim,
    TargetId, TeamId, Vec2, Walk, WeaponDef, WeaponId,
    inspect::{Mechanism, Without},
    rules::Verdict,
};

use crate::{floor, tuning, wait};

const MONSTERS: TeamId = TeamId::from_number(1);
const FAR_END: Vec2 = Vec2::new(22.0, 15.0);

/// A spitter on a team, at the west end of the middle row, and a gun whose bullets take three seconds to the other end.
fn range(sim: &mut Sim) -> (TargetId, WeaponId) {
    let spit = WeaponDef::new().with_range(20.0).with_bullet_speed(BulletSpeed::TilesPerSecond(6.0));
    (rat(sim, Vec2::new(4.0, 15.0)), sim.define_weapon("spit", spit).unwrap())
}

fn rat(sim: &mut Sim, pos: Vec2) -> TargetId {
    sim.add_target_with(NewTarget::at(pos).with_team(MONSTERS)).unwrap()
}

fn hurt(events: &[Event]) -> Vec<BodyId> {
    events
        .iter()
        .filter_map(|event| if let Event::Hurt { body, .. } = event { Some(*body) } else { None })
        .collect()
}

#[test]
fn a_shot_hits_another_team_and_names_its_author() {
    let mut sim = floor(&[]);
    let (spitter, spit) = range(&mut sim);
    let hero = sim.add_bystander_with(NewBystander::at(FAR_END, 0.0).with_team(TeamId::default())).unwrap();
    sim.fire(spitter, spit, FAR_END).unwrap();
    let events = wait(&mut sim, 4.0);
    let by_spitter = |event: &Event| matches!(*event, Event::Hurt { harm: Harm::Bullet { by, .. }, .. } if by == Author::from(spitter));
    assert!(hurt(&events) == [hero.into()] && events.iter().any(by_spitter));
}

#[test]
fn a_shot_through_a_teammate_is_held_and_says_why() {
    let mut sim = floor(&[]);
    let ((spitter, spit), friend) = (range(&mut sim), rat(&mut sim, Vec2::new(9.0, 15.0)));
    for from in [Muzzle::from(spitter), Muzzle::Point { pos: Vec2::new(6.0, 15.0), team: Some(MONSTERS) }] {
        sim.fire(from, spit, FAR_END).unwrap();
        assert!(
            matches!(sim.step(&[]), [Event::ShotHeld { verdict: Some(Verdict::Ally(ally)), .. }] if *ally == friend.into())
        );
    }
    assert_eq!(sim.shots(), 0);
}

#[test]
fn a_teamless_shot_spares_only_neutrals_and_a_neutrals_spares_all_people() {
    let mut sim = floor(&[]);
    let (_, spit) = range(&mut sim);
    let [wild, other] = [8.0, 12.0].map(|x| sim.add_target(Vec2::new(x, 5.0)).unwrap());
    let neutral = sim.add_bystander(Vec2::new(8.0, 9.0), 0.0).unwrap();
    sim.add_bystander_with(NewBystander::at(Vec2::new(12.0, 9.0), 0.0).with_team(MONSTERS)).unwrap();
    let mut shoot = |from: BodyId, x, y| {
        sim.fire(from, spit, Vec2::new(x, y)).unwrap();
        hurt(&wait(&mut sim, 2.0))
    };
    assert_eq!(shoot(wild.into(), 12.0, 5.0), [other.into()]);
    assert_eq!(shoot(neutral.into(), 8.0, 5.0), [wild.into()]);
    assert!(shoot(wild.into(), 8.0, 9.0).is_empty() && shoot(neutral.into(), 12.0, 9.0).is_empty());
}

#[test]
fn the_guard_is_what_keeps_a_walking_teammate_from_being_hit() {
    let hits = |without: Without| {
        let mut sim = Sim::experiment(Grid::new(30, 30).unwrap(), tuning(Preset::Classic, &[]), without);
        let ((spitter, spit), friend) = (range(&mut sim), rat(&mut sim, Vec2::new(16.0, 11.0)));
        sim.send(friend, Walk::to(Vec2::new(16.0, 15.0), 3.0)).unwrap();
        sim.fire(spitter, spit, FAR_END).unwrap();
        wait(&mut sim, 4.0);
        sim.friendly_hits()
    };
    assert_eq!((hits(Without::default()), hits([Mechanism::TriggerGuard].into_iter().collect())), (0, 1));
}

#[test]
fn whatever_could_put_a_teammate_before_a_bullet_waits_for_it() {
    let (lane, aside) = (Vec2::new(18.0, 15.0), Vec2::new(18.0, 12.0));
    let changes: [fn(&mut Sim, TargetId, Vec2) -> TargetId; 5] = [
        |sim, id, lane| sim.send(id, Walk::to(lane, 9.0)).map(|()| id).unwrap(),
        |sim, id, pos| sim.apply(&Edit::Place { body: id.into(), pos }).map(|_| id).unwrap(),
        |sim, id, lane| sim.move_target(id, lane, Vec2::ZERO).map(|()| id).unwrap(),
        |sim, _, lane| rat(sim, lane),
        |sim, _, lane| {
            let id = sim.add_target(lane).unwrap();
            sim.apply(&Edit::SetTeam { who: id.into(), team: Some(MONSTERS) }).map(|_| id).unwrap()
        },
    ];
    for change in changes {
        let mut sim = floor(&[]);
        let ((spitter, spit), friend) = (range(&mut sim), rat(&mut sim, aside));
        sim.fire(spitter, spit, FAR_END).unwrap();
        wait(&mut sim, 0.2);
        assert_eq!(sim.bullets().len(), 1);
        let id = change(&mut sim, friend, lane);
        wait(&mut sim, 6.0);
        let body = sim.target(id).unwrap();
        assert!(sim.friendly_hits() == 0 && body.team() == Some(MONSTERS) && body.pos().distance(lane) < 0.2);
    }
}

#[test]
fn the_hosts_blast_hurts_everyone_in_reach_and_is_no_friendly_hit() {
    let mut sim = floor(&[]);
    let (near, _) = (rat(&mut sim, Vec2::new(11.0, 10.0)), rat(&mut sim, Vec2::new(14.0, 10.0)));
    let hero = sim.add_bystander(Vec2::new(9.0, 10.0), 0.0).unwrap();
    sim.apply(&Edit::Blast { pos: Vec2::splat(10.0), radius: 2.0, damage: 5.0, by: Some(hero.into()) })
        .unwrap();
    assert_eq!(hurt(sim.step(&[])), [hero.into(), near.into()]);
    assert_eq!(sim.friendly_hits(), 0);
}
