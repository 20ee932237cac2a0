//! Each case of the guard: a fight with no friendly hit, which has some once that case is switched off.

use glam::vec2;
use squad_core::{
    BodyDef, BulletSpeed, BystanderId, Command, Edit, Grid, Modifier, NewAgent, NewBystander, Param, Preset,
    Sim, Stat, Vec2, WeaponDef, inspect::Mechanism,
};

use crate::{SQUAD, gunner, kind, tuning};

const STAND: Vec2 = vec2(5.0, 15.0);
const TARGET: Vec2 = vec2(13.0, 15.0);
const FRIEND: BystanderId = BystanderId::from_number(0);

struct Case {
    weapon: WeaponDef,
    /// Sets up whoever is in danger.
    cast: fn(&mut Sim),
    /// Plays one tick.
    act: fn(&mut Sim),
}

impl Case {
    /// The lane test is off throughout, so that only the guard stands between a shot and an ally.
    fn play(&self, off: Option<Mechanism>) -> Sim {
        let without = off.into_iter().chain([Mechanism::LaneCheck, Mechanism::Solver]).collect();
        let mut sim = Sim::experiment(Grid::new(30, 30).unwrap(), tuning(Preset::Classic, &[]), without);
        gunner(&mut sim, STAND, self.weapon, BodyDef::new());
        sim.add_target(TARGET).unwrap();
        (self.cast)(&mut sim);
        (0..1200).for_each(|_| (self.act)(&mut sim));
        sim
    }

    #[track_caller]
    fn needs(&self, mechanism: Mechanism) {
        let (guarded, unguarded) = (self.play(None), self.play(Some(mechanism)));
        assert!(guarded.shots() >= 3, "never firing would also hit nobody");
        assert_eq!(guarded.friendly_hits(), 0);
        assert!(unguarded.friendly_hits() > 0);
    }
}

fn add_friend(sim: &mut Sim, top_speed: f32, body: BodyDef) {
    let body = kind(sim, body);
    sim.add_bystander_with(NewBystander::at(vec2(12.0, 22.0), top_speed).with_body(body)).unwrap();
}

/// The friend runs to and fro at top speed, between far from the lane and `nearest` from it.
fn pace(sim: &mut Sim, nearest: f32) {
    let friend = sim.bystander(FRIEND).unwrap();
    let goal = vec2(12.0, if (sim.tick() / 193).is_multiple_of(2) { 15.0 + nearest } else { 24.0 });
    sim.move_bystander(FRIEND, friend.pos().move_towards(goal, friend.top_speed() / 60.0)).unwrap();
    sim.step(&[]);
}

#[test]
fn an_instant_bullet_is_guarded_against_where_an_ally_stands() {
    let weapon = WeaponDef::new().with_bullet_speed(BulletSpeed::Instant);
    let case = Case { weapon, cast: |sim| add_friend(sim, 50.0, BodyDef::new()), act: |sim| pace(sim, 0.3) };
    case.needs(Mechanism::TriggerGuard);
    // However fast an ally is, it has no time to move. So one that is only just aside costs no fire.
    assert_eq!(Case { act: |sim| pace(sim, 0.41), ..case }.play(None).shots(), 1200_u64.div_ceil(21));
}

#[test]
fn a_fan_is_guarded_to_its_edges() {
    let weapon = WeaponDef::new().with_pellets(9, 25.0);
    Case { weapon, cast: |sim| add_friend(sim, 3.0, BodyDef::new()), act: |sim| pace(sim, 2.5) }
        .needs(Mechanism::FanGuard);
}

#[test]
fn a_blast_is_guarded_round_its_aim_point() {
    let weapon = WeaponDef::new().with_blast(2.0, 0.0);
    Case { weapon, cast: |sim| add_friend(sim, 3.0, BodyDef::new()), act: |sim| pace(sim, 1.8) }
        .needs(Mechanism::BlastGuard);
}

#[test]
fn a_blast_is_guarded_wherever_a_door_could_stop_its_shell() {
    // The friend is far from the target, but beside a door that closes whenever a shell is on its way.
    let act = |sim: &mut Sim| {
        let goal = vec2(8.5, if (sim.tick() / 300).is_multiple_of(2) { 16.6 } else { 24.0 });
        let pos = sim.bystander(FRIEND).unwrap().pos();
        sim.move_bystander(FRIEND, pos.move_towards(goal, 2.0 / 60.0)).unwrap();
        sim.set_wall(squad_core::Cell::new(9, 15), !sim.bullets().is_empty()).unwrap();
        sim.step(&[]);
    };
    Case {
        weapon: WeaponDef::new().with_blast(1.6, 0.0),
        cast: |sim| add_friend(sim, 2.0, BodyDef::new()),
        act,
    }
    .needs(Mechanism::BlastGuard);
}

#[test]
fn a_shooter_cannot_run_into_its_own_blast() {
    let weapon = WeaponDef::new().with_blast(2.0, 0.0).with_bullet_speed(BulletSpeed::TilesPerSecond(9.0));
    let charge = |sim: &mut Sim| {
        let way = if (sim.tick() / 150).is_multiple_of(2) { Vec2::X } else { Vec2::NEG_X };
        sim.step(&[(SQUAD, Command::walk(way))]);
    };
    Case { weapon, cast: |_| {}, act: charge }.needs(Mechanism::Arming);
}

#[test]
fn a_bullet_is_guarded_with_its_own_speed() {
    let weapon = WeaponDef::new().with_bullet_speed(BulletSpeed::TilesPerSecond(5.0));
    Case { weapon, cast: |sim| add_friend(sim, 3.0, BodyDef::new()), act: |sim| pace(sim, 0.0) }
        .needs(Mechanism::KindGuard);
}

#[test]
fn an_ally_is_guarded_with_its_own_radius_and_speed() {
    let weapon = WeaponDef::new();
    Case {
        weapon,
        cast: |sim| add_friend(sim, 3.0, BodyDef::new().with_radius(2.0)),
        act: |sim| pace(sim, 1.8),
    }
    .needs(Mechanism::KindGuard);
    Case {
        weapon,
        cast: |sim| add_friend(sim, 6.0, BodyDef::new().with_speed_scale(3.0)),
        act: |sim| pace(sim, 0.0),
    }
    .needs(Mechanism::KindGuard);
}

/// Makes one edit whenever a shot has just been fired, and another when the air is clear.
fn toggle(sim: &mut Sim, into_danger: Edit, out_of_it: Edit) {
    if sim.bullets().iter().any(|bullet| bullet.pos().distance(STAND) < 1.0) {
        sim.apply(&into_danger).unwrap();
    } else if sim.bullets().is_empty() && sim.tick() % 60 == 59 {
        sim.apply(&out_of_it).unwrap();
    }
    sim.step(&[]);
}

#[test]
fn a_placed_body_waits_for_bullets() {
    let place = |sim: &mut Sim| {
        let [into, out] = [15.0, 22.0].map(|y| Edit::Place { body: FRIEND.into(), pos: vec2(11.0, y) });
        toggle(sim, into, out);
    };
    Case { weapon: WeaponDef::new(), cast: |sim| add_friend(sim, 0.0, BodyDef::new()), act: place }
        .needs(Mechanism::Waiting);
}

#[test]
fn a_placed_shooter_waits_for_its_own_shell() {
    let place = |sim: &mut Sim| {
        let body = sim.agents().next().unwrap().id().into();
        let [into, out] = [TARGET + Vec2::Y, STAND].map(|pos| Edit::Place { body, pos });
        toggle(sim, into, out);
    };
    Case { weapon: WeaponDef::new().with_blast(2.0, 0.0), cast: |_| {}, act: place }
        .needs(Mechanism::Waiting);
}

#[test]
fn a_growing_body_waits_for_bullets() {
    let cast = |sim: &mut Sim| {
        kind(sim, BodyDef::new().with_radius(2.0));
        sim.add_bystander(vec2(11.0, 16.5), 0.0).unwrap();
    };
    let grow = |sim: &mut Sim| {
        let def = |last: bool| {
            if last { sim.inspect().body_defs().last().unwrap().0 } else { squad_core::BodyDefId::PLAIN }
        };
        let [into, out] = [true, false].map(|large| Edit::SetBody { body: FRIEND.into(), def: def(large) });
        toggle(sim, into, out);
    };
    Case { weapon: WeaponDef::new(), cast, act: grow }.needs(Mechanism::Waiting);
}

#[test]
fn a_wider_bullet_waits_for_a_body_whose_radius_does_not_shrink_with_the_tuning() {
    let cast = |sim: &mut Sim| {
        let body = kind(sim, BodyDef::new().with_radius(0.28));
        sim.add_bystander_with(NewBystander::at(vec2(11.0, 15.5), 0.0).with_body(body)).unwrap();
    };
    let retune = |sim: &mut Sim| {
        let [into, out] = [(0.05, 0.33), (0.28, 0.1)].map(|(radius, half)| Edit::SetTuning {
            values: vec![(Param::BodyRadius, radius), (Param::LaneHalfWidth, half)],
        });
        toggle(sim, into, out);
    };
    Case { weapon: WeaponDef::new(), cast, act: retune }.needs(Mechanism::Waiting);
}

/// The friend stands still at a point that only a further leg comes near, and steps away now and then.
fn haunt(sim: &mut Sim, spot: Vec2) {
    let pos = if (sim.tick() / 200).is_multiple_of(2) { spot } else { vec2(5.0, 25.0) };
    sim.apply(&Edit::Place { body: FRIEND.into(), pos }).unwrap();
    sim.step(&[]);
}

#[test]
fn a_leg_that_pierces_or_flies_on_is_guarded() {
    for weapon in [WeaponDef::new().with_pierce(1), WeaponDef::new().with_pellets(9, 6.0)] {
        let (weapon, act) = (weapon.with_range(14.0), |sim: &mut Sim| haunt(sim, vec2(17.0, 15.3)));
        let act = if weapon.pellets > 1 { |sim: &mut Sim| haunt(sim, vec2(17.0, 15.9)) } else { act };
        Case { weapon, cast: |sim| add_friend(sim, 0.0, BodyDef::new()), act }.needs(Mechanism::LegGuard);
    }
}

#[test]
fn a_chain_is_guarded() {
    let cast = |sim: &mut Sim| {
        add_friend(sim, 0.0, BodyDef::new());
        sim.add_target(vec2(13.0, 20.0)).unwrap();
    };
    Case { weapon: WeaponDef::new().with_chains(1, 6.0), cast, act: |sim| haunt(sim, vec2(13.0, 17.5)) }
        .needs(Mechanism::LegGuard);
}

#[test]
fn a_ricochet_is_guarded_against_its_own_shooter() {
    let cast =
        |sim: &mut Sim| (14..16).for_each(|y| sim.set_wall(squad_core::Cell::new(14, y), true).unwrap());
    let weapon = WeaponDef::new().with_range(30.0).with_pierce(2).with_bounces(1);
    Case { weapon, cast, act: |sim| _ = sim.step(&[]) }.needs(Mechanism::LegGuard);
}

#[test]
fn a_lobbed_shells_blast_is_guarded_for_the_time_of_its_flight() {
    let weapon =
        WeaponDef::new().with_blast(1.5, 0.0).lobbed().with_bullet_speed(BulletSpeed::TilesPerSecond(9.0));
    Case { weapon, cast: |sim| add_friend(sim, 3.0, BodyDef::new()), act: |sim| pace(sim, 1.0) }
        .needs(Mechanism::BlastGuard);

    let charge = |sim: &mut Sim| {
        let way = if (sim.tick() / 150).is_multiple_of(2) { Vec2::X } else { Vec2::NEG_X };
        sim.step(&[(SQUAD, Command::walk(way))]);
    };
    Case { weapon, cast: |_| {}, act: charge }.needs(Mechanism::Arming);

    let place = |sim: &mut Sim| {
        let [into, out] = [16.0, 22.0].map(|y| Edit::Place { body: FRIEND.into(), pos: vec2(13.0, y) });
        toggle(sim, into, out);
    };
    let weapon = weapon.with_fire_interval(2.0);
    Case { weapon, cast: |sim| add_friend(sim, 0.0, BodyDef::new()), act: place }.needs(Mechanism::Waiting);
}

/// The friend waits beside the lane, rooted. Once a shot is on its way `release` frees it, and it runs into the lane.
fn dash_when_released(sim: &mut Sim, root: Modifier, release: fn(&mut Sim)) {
    match sim.tick() % 120 {
        90 => {
            sim.modify(FRIEND, root).unwrap();
            sim.apply(&Edit::Place { body: FRIEND.into(), pos: vec2(12.0, 16.0) }).unwrap();
        }
        2 => release(sim),
        3..60 => {
            let friend = sim.bystander(FRIEND).unwrap();
            sim.move_bystander(
                FRIEND,
                friend.pos().move_towards(vec2(12.0, 15.0), friend.top_speed() / 60.0),
            )
            .unwrap();
        }
        _ => {}
    }
    sim.step(&[]);
}

#[test]
fn a_greater_speed_waits_for_bullets_whatever_its_cause() {
    fn root() -> Modifier {
        Modifier::multiply("root", Stat::Speed, 0.0)
    }
    let acts: [fn(&mut Sim); 3] = [
        |sim| dash_when_released(sim, root(), |sim| sim.unmodify(FRIEND, "root").unwrap()),
        |sim| {
            dash_when_released(sim, root(), |sim| {
                sim.modify(FRIEND, Modifier::add("root", Stat::Speed, 1.0)).unwrap()
            })
        },
        |sim| dash_when_released(sim, root().lasting(32.0 / 60.0), |_| {}),
    ];
    for act in acts {
        let weapon = WeaponDef::new().with_fire_interval(2.0);
        Case { weapon, cast: |sim| add_friend(sim, 6.0, BodyDef::new()), act }.needs(Mechanism::Waiting);
    }
}

#[test]
fn a_recruit_waits_for_bullets() {
    let recruit = |sim: &mut Sim| {
        match (sim.tick() % 120, sim.agents().nth(1).map(|agent| agent.id())) {
            (12, _) => _ = sim.add_agent(SQUAD, vec2(11.0, 15.0), &NewAgent::default()).unwrap(),
            (90, Some(agent)) => sim.remove(agent).unwrap(),
            _ => {}
        }
        sim.step(&[]);
    };
    Case { weapon: WeaponDef::new().with_fire_interval(2.0), cast: |_| {}, act: recruit }
        .needs(Mechanism::Waiting);
}
