use glam::vec2;
use squad_core::{
    Agent, AgentId, BodyDef, BodyDefId, BodyId, BulletSpeed, Cell, Command, EditError, Event, Formation,
    Grid, Harm, NewSquad, NewTarget, Param, Preset, Sim, Stop, Vec2, WeaponDef, WeaponId, inspect::DefError,
    rules::Verdict,
};

use crate::{floor, gunner, kind, play, tuning, wait};

const STAND: Vec2 = vec2(5.0, 15.0);
const SHOOTER: AgentId = AgentId::from_number(0);
const SHELL: WeaponDef = WeaponDef::new().with_fire_interval(10.0).with_damage(50.0).with_blast(1.2, 3.0);

/// One gunner, and a target some way along +x.
fn range(weapon: WeaponDef, distance: f32, changes: &[(Param, f32)]) -> Sim {
    let mut sim = floor(changes);
    gunner(&mut sim, STAND, weapon, BodyDef::new());
    sim.add_target(STAND + Vec2::X * distance).unwrap();
    sim
}

/// The ticks, over some seconds, on which an event happens.
fn ticks_of(sim: &mut Sim, seconds: u32, wanted: impl Fn(&Event) -> bool) -> Vec<u64> {
    let first = sim.tick() + 1;
    (first..first + u64::from(seconds) * 60).filter(|_| sim.step(&[]).iter().any(&wanted)).collect()
}

fn is_shot(event: &Event) -> bool {
    matches!(event, Event::Shot { .. })
}

fn damage(sim: &Sim) -> Vec<f32> {
    sim.targets().iter().map(|target| target.damage_taken()).collect()
}

fn verdict(sim: &Sim) -> Verdict {
    sim.agent(SHOOTER).unwrap().lane().unwrap().verdict
}

#[test]
fn an_unset_field_follows_the_tuning_live_and_a_set_one_does_not() {
    let mut sim = range(WeaponDef::new().with_damage(5.0), 6.0, &[(Param::FireInterval, 0.5)]);
    assert_eq!(ticks_of(&mut sim, 1, is_shot), [1, 31]);
    sim.set_tuning(tuning(Preset::Classic, &[(Param::FireInterval, 0.25), (Param::Damage, 99.0)]));
    assert_eq!(ticks_of(&mut sim, 1, is_shot), [61, 76, 91, 106]);
    assert_eq!(damage(&sim), [5.0 * 6.0]);
}

#[test]
fn an_instant_bullet_lands_on_its_own_tick_and_leads_nothing() {
    let mut sim = range(WeaponDef::new().with_range(20.0).with_bullet_speed(BulletSpeed::Instant), 19.0, &[]);
    sim.move_target(sim.targets()[0].id(), STAND + Vec2::X * 19.0, Vec2::Y * 50.0).unwrap();
    sim.step(&[]);
    assert_eq!((damage(&sim), sim.bullets().len()), (vec![12.0], 0));
}

#[test]
fn pellets_fill_their_fan_as_far_as_the_aim_point_and_each_leg_reports_its_end() {
    let mut sim = range(WeaponDef::new().with_pellets(8, 20.0).with_fire_interval(1.0), 5.3, &[]);
    let events = wait(&mut sim, 2.9);
    let mut patterns = Vec::new();
    for event in &events {
        if let Event::Shot { path, pellet, .. } = *event {
            let (degrees, slice) = (path.direction().to_angle().to_degrees(), -20.0 + 5.0 * pellet as f32);
            assert!((slice - 1e-3..slice + 5.001).contains(&degrees) && (path.length() - 5.0).abs() < 1e-4);
            patterns.push(degrees);
        }
    }
    assert!(patterns.len() == 24 && patterns[..8] != patterns[8..16]);
    let count = |wanted: fn(Stop) -> bool| {
        events.iter().filter(|it| matches!(**it, Event::Spent { stop, .. } if wanted(stop))).count()
    };
    let (hits, misses) = (count(|stop| matches!(stop, Stop::Body { .. })), count(|stop| stop == Stop::Range));
    assert!(hits > 0 && misses > 0 && hits + misses == sim.shots() as usize && misses == 2 * (24 - hits));
    assert_eq!(damage(&sim), [12.0 * hits as f32]);
}

#[test]
fn a_magazine_empties_reloads_and_fires_again() {
    let sim = range(WeaponDef::new().with_fire_interval(0.2).with_magazine(3, 2.0), 6.0, &[]);
    assert_eq!(ticks_of(&mut sim.clone(), 3, is_shot), [1, 13, 25, 145, 157, 169]);
    assert_eq!(ticks_of(&mut sim.clone(), 3, |it| matches!(it, Event::ReloadBegan { .. })), [25, 169]);
    assert_eq!(ticks_of(&mut sim.clone(), 3, |it| matches!(it, Event::Reloaded { .. })), [145]);
}

#[test]
fn with_nothing_to_shoot_an_agent_tops_up_and_a_new_target_breaks_that_off() {
    for (pause, spent) in [(1.0, 2), (2.1, 1)] {
        let mut sim = range(WeaponDef::new().with_magazine(5, 2.0), 6.0, &[]);
        sim.step(&[]);
        sim.remove(sim.targets()[0].id()).unwrap();
        wait(&mut sim, pause);
        assert_eq!(sim.agent(SHOOTER).unwrap().is_reloading(), pause < 2.0);
        sim.add_target(STAND + Vec2::X * 6.0).unwrap();
        sim.step(&[]);
        let agent = sim.agent(SHOOTER).unwrap();
        assert_eq!((sim.shots(), agent.shots_spent(), agent.is_reloading()), (2, spent, false));
    }
}

#[test]
fn a_reloading_agent_reserves_no_lane() {
    let mut sim = range(WeaponDef::new().with_magazine(1, 3.0), 8.0, &[(Param::SolveInterval, 60.0)]);
    wait(&mut sim, 1.0);
    let on_axis = STAND + Vec2::X * 3.0;
    let ally = gunner(&mut sim, on_axis, WeaponDef::new(), BodyDef::new());
    wait(&mut sim, 1.9);
    assert_eq!(sim.agent(ally).unwrap().pos(), on_axis);
    wait(&mut sim, 0.6);
    assert!((sim.agent(ally).unwrap().pos().y - on_axis.y).abs() > 0.5);
}

#[test]
fn a_blast_hurts_once_each_body_that_it_touches_and_no_wall_hides() {
    let mut sim = Sim::new(
        Grid::from_fn(30, 30, |cell| cell == Cell::new(12, 16)).unwrap(),
        tuning(Preset::Classic, &[]),
    );
    gunner(&mut sim, vec2(5.0, 15.5), SHELL.with_blast(2.0, 3.0), BodyDef::new());
    sim.add_target(vec2(12.85, 15.5)).unwrap();
    sim.step(&[]);
    // The shell is on its way to burst at (12.5, 15.5). The last target is near enough, but behind the wall.
    for pos in [vec2(12.5, 13.2), vec2(12.5, 13.1), vec2(13.0, 17.4)] {
        sim.add_target(pos).unwrap();
    }
    let mut twin = sim.clone();
    twin.set_wall(Cell::new(12, 16), false).unwrap();
    for (sim, hurt) in [(&mut sim, [50.0, 50.0, 0.0, 0.0]), (&mut twin, [50.0, 50.0, 0.0, 50.0])] {
        wait(sim, 1.0);
        assert_eq!(damage(sim), hurt);
    }
}

#[test]
fn a_shell_that_is_stopped_before_it_arms_is_a_plain_bullet() {
    for (distance, bursts) in [(3.0, false), (4.0, true)] {
        let mut sim = range(SHELL, 8.0, &[]);
        sim.step(&[]);
        let screen = sim.add_target(STAND + Vec2::X * distance).unwrap();
        let events = wait(&mut sim, 0.5);
        assert_eq!(events.iter().any(|it| matches!(it, Event::Blast { .. })), bursts);
        let harm = events.iter().find_map(|it| match *it {
            Event::Hurt { body, harm, .. } if body == BodyId::Target(screen) => Some(harm),
            _ => None,
        });
        assert_eq!(matches!(harm.unwrap(), Harm::Blast { .. }), bursts);
    }
}

#[test]
fn a_shell_arms_no_sooner_than_its_shooter_is_safe() {
    // (2 + 0.28 + 0.01 - 0.3) / (1 - 3.2 / 8)
    let mut sim = range(WeaponDef::new().with_blast(2.0, 0.0), 8.0, &[(Param::BulletSpeed, 8.0)]);
    sim.step(&[]);
    assert!((sim.agent(SHOOTER).unwrap().lane().unwrap().arming_distance() - 3.3167).abs() < 1e-3);
    for (param, value) in [(Param::MoveSpeed, 8.0), (Param::MoveSpeed, 7.0), (Param::WeaponRange, 3.5)] {
        let mut sim =
            range(WeaponDef::new().with_blast(2.0, 0.0), 3.5, &[(Param::BulletSpeed, 8.0), (param, value)]);
        wait(&mut sim, 2.0);
        assert_eq!((verdict(&sim), sim.shots()), (Verdict::NeverArms, 0), "{param:?}");
    }
}

#[test]
fn a_launcher_backs_off_from_what_is_too_close_and_a_shotgun_closes_in() {
    let mut sim = range(SHELL, 0.8, &[]);
    sim.step(&[]);
    assert_eq!(verdict(&sim), Verdict::TooClose);
    let events = wait(&mut sim, 3.0);
    assert!(events.iter().any(|it| matches!(it, Event::Blast { .. })), "{:?}", sim.agent(SHOOTER));

    for (distance, fires) in [(8.5, true), (9.5, false)] {
        let mut sim = range(WeaponDef::SHOTGUN, distance, &[]);
        wait(&mut sim, 3.0);
        assert_eq!(
            (sim.shots() > 0, sim.agent(SHOOTER).unwrap().pos() != STAND),
            (fires, fires),
            "{distance}"
        );
    }
}

#[test]
fn short_ranges_walk_in_front_whichever_way_the_squad_turns() {
    let mut sim = floor(&[(Param::MoveSpeed, 2.0), (Param::ShiftSpeed, 3.2)]);
    let guns = [14.0, 9.0, 3.0, 12.0, 6.0]
        .map(|range| sim.define_weapon(&format!("{range}"), WeaponDef::new().with_range(range)).unwrap());
    let squad = guns
        .iter()
        .fold(NewSquad::around(vec2(15.0, 15.0), 5), |squad, &gun| squad.with_member(gun, BodyDefId::PLAIN));
    sim.add_squad_with(&squad).unwrap();
    for (way, formation) in
        [(Vec2::X, Formation::Wedge), (Vec2::NEG_X, Formation::Wedge), (Vec2::Y, Formation::Ring)]
    {
        play(&mut sim, Command::walk(way).with_formation(formation), 4.0);
        let ahead: Vec<f32> = sim.agents().map(|agent| way.dot(agent.pos())).collect();
        assert!(
            ahead[2] > ahead[1].max(ahead[4]) + 0.3 && ahead[1].min(ahead[4]) > ahead[0].max(ahead[3]) + 0.3,
            "{ahead:?}"
        );
    }
}

#[test]
fn an_agent_faces_a_target_that_is_nearer_than_its_muzzle() {
    for way in [Vec2::NEG_X, Vec2::Y, vec2(-0.6, -0.8)] {
        let mut sim =
            floor(&[(Param::MuzzleOffset, 1.0), (Param::TargetWeight, 0.0), (Param::MinEngageDistance, 0.0)]);
        sim.add_squad_with(&NewSquad::at(STAND, &[STAND])).unwrap();
        sim.add_target(STAND + way * 0.95).unwrap();
        wait(&mut sim, 1.0);
        assert!(
            sim.agents().map(Agent::facing).all(|facing| facing.dot(way) > 0.999) && damage(&sim)[0] > 0.0
        );
    }
}

#[test]
fn a_bullet_keeps_its_weapon_after_its_shooter_has_died() {
    let mut sim = floor(&[]);
    gunner(&mut sim, STAND, SHELL, BodyDef::new().with_hp(10.0));
    let rat = kind(&mut sim, BodyDef::new().with_hp(5.0));
    let target = sim.add_target_with(NewTarget::at(STAND + Vec2::X * 8.0).with_body(rat)).unwrap();
    sim.step(&[]);
    let weapon = sim.agent(SHOOTER).unwrap().weapon();
    sim.damage(SHOOTER, 10.0).unwrap();
    let kills = wait(&mut sim, 1.0).into_iter().filter_map(|event| match event {
        Event::Killed { body, harm, .. } => Some((body, harm.by(), harm.weapon())),
        _ => None,
    });
    assert!(kills.eq([(SHOOTER.into(), None, None), (target.into(), Some(SHOOTER.into()), Some(weapon))]));
}

#[test]
fn a_bad_definition_is_refused_with_its_field_and_range_and_changes_nothing() {
    let mut sim = range(SHELL, 6.0, &[]);
    let (hash, plain) = (sim.hash(), WeaponDef::new());
    let weapons = [
        (plain.with_range(f32::NAN), "range must be from 0.5 to 64, not NaN"),
        (plain.with_fire_interval(0.0), "fire_interval must be from 0.01 to 60, not 0"),
        (plain.with_damage(-1.0), "damage must be from 0 to 1000000, not -1"),
        (
            plain.with_bullet_speed(BulletSpeed::TilesPerSecond(1.0)),
            "bullet_speed must be from 4 to 100, not 1",
        ),
        (plain.with_pellets(33, 5.0), "pellets must be from 1 to 32, not 33"),
        (plain.with_pellets(3, 91.0), "spread must be from 0 to 90, not 91"),
        (plain.with_magazine(0, 1.0), "magazine must be from 1 to 10000, not 0"),
        (plain.with_magazine(1, 61.0), "reload_time must be from 0 to 60, not 61"),
        (plain.with_blast(11.0, 0.0), "blast_radius must be from 0 to 10, not 11"),
        (plain.with_blast(1.0, -2.0), "arming_distance must be from 0 to 64, not -2"),
    ];
    for (def, message) in weapons {
        assert_eq!(sim.define_weapon("new", def).unwrap_err().to_string(), message);
    }
    let bodies = [
        (BodyDef::new().with_radius(2.5), "radius must be from 0.05 to 2, not 2.5"),
        (BodyDef::new().with_speed_scale(0.0), "speed_scale must be from 0.1 to 3, not 0"),
        (BodyDef::new().with_hp(0.0), "hp must be from 1 to 1000000, not 0"),
    ];
    for (def, message) in bodies {
        assert_eq!(sim.define_body("new", def).unwrap_err().to_string(), message);
    }
    assert_eq!(sim.define_weapon("rifle", plain), Err(DefError::NameTaken.into()));
    assert_eq!(sim.define_weapon("", plain), Err(DefError::NameLength.into()));
    let weapon = WeaponId::from_number(3);
    let squad = NewSquad::around(STAND, 2).with_member(weapon, BodyDefId::PLAIN);
    assert_eq!(sim.add_squad_with(&squad), Err(EditError::NoSuchWeapon(weapon)));
    assert_eq!(sim.hash(), hash);

    (1..256).for_each(|number| _ = sim.define_weapon(&format!("{number}"), plain).unwrap());
    assert_eq!(sim.define_weapon("one more", plain), Err(DefError::TooMany.into()));
}
