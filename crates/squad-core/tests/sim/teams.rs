//! Squads of different teams, and the bystanders among them.

use glam::vec2;
use squad_core::{
    Aim, BodyDef, BodyDefId, BodyId, Command, Edit, Event, Fire, Metrics, NewBystander, NewSquad, Param,
    Preset, Sim, SquadId, TeamId, Vec2, WeaponDef, WeaponId,
};

use crate::{floor, kind, level, play, positions, tuning, wait};

const BLUE: TeamId = TeamId::from_number(0);
const RED: TeamId = TeamId::from_number(1);

fn enlist(sim: &mut Sim, squad: NewSquad, team: TeamId, weapons: &[WeaponId], body: BodyDefId) -> SquadId {
    let squad = weapons.iter().fold(squad.with_team(team), |squad, &weapon| squad.with_member(weapon, body));
    sim.add_squad_with(&squad).unwrap()
}

fn immortals(sim: &mut Sim, anchor: Vec2, count: usize, team: TeamId) -> SquadId {
    enlist(sim, NewSquad::around(anchor, count), team, &[], BodyDefId::PLAIN)
}

#[test]
fn two_teams_fight_until_one_is_left_and_everything_is_counted_by_team() {
    let (mut sim, mut metrics) = (floor(&[]), Metrics::default());
    let soldier = kind(&mut sim, BodyDef::new().with_hp(100.0));
    enlist(&mut sim, NewSquad::around(vec2(11.0, 15.0), 5), BLUE, &[WeaponId::RIFLE; 5], soldier);
    assert!(!sim.inspect().has_teams());
    enlist(&mut sim, NewSquad::around(vec2(18.0, 15.0), 3), RED, &[WeaponId::RIFLE; 3], soldier);
    for _ in 0..600 {
        for event in sim.step(&[]) {
            if let Event::Shot { foe, .. } = *event {
                assert!(matches!(foe, Some(BodyId::Agent(_))));
            }
        }
        metrics.observe(&sim);
    }
    assert!(sim.inspect().has_teams() && sim.teams().eq([BLUE]) && sim.friendly_hits() == 0);
    let [(_, blue), (_, red)] = metrics.teams().collect::<Vec<_>>()[..] else {
        panic!("there were two teams")
    };
    assert_eq!((blue.enemy_hits, red.losses), (3 * 9, 3), "nine bullets kill a soldier");
    assert_eq!(
        (blue.shots + red.shots, blue.enemy_hits + red.enemy_hits),
        (sim.shots(), sim.inspect().tally().enemy_hits)
    );
    assert!(red.enemy_hits > 0);
}

#[test]
fn a_neutral_is_safe_from_all_and_a_hero_only_from_its_own_team() {
    for team in [None, Some(BLUE)] {
        let mut sim = floor(&[]);
        immortals(&mut sim, vec2(11.0, 15.0), 5, BLUE);
        immortals(&mut sim, vec2(19.0, 15.0), 5, RED);
        let new = NewBystander::at(vec2(15.0, 15.0), 3.0);
        let bystander = sim.add_bystander_with(team.map_or(new, |team| new.with_team(team))).unwrap();
        for event in wait(&mut sim, 10.0) {
            if let Event::Hurt { body: BodyId::Bystander(_), harm, .. } = event {
                assert_eq!(sim.body(harm.by().unwrap()).unwrap().team(), Some(RED));
            }
        }
        assert_eq!(sim.bystander(bystander).unwrap().damage_taken() > 0.0, team.is_some());
        assert!(sim.friendly_hits() == 0 && sim.inspect().tally().enemy_hits > 150);
    }
}

#[test]
fn blades_and_blasts_hurt_enemies_and_knock_none_back() {
    for is_blade in [true, false] {
        let mut sim = floor(&[]);
        let weapon =
            if is_blade { WeaponId::BLADE } else { sim.define_weapon("tube", WeaponDef::LAUNCHER).unwrap() };
        enlist(&mut sim, NewSquad::around(vec2(12.0, 15.0), 1), BLUE, &[weapon], BodyDefId::PLAIN);
        let place = vec2(if is_blade { 15.0 } else { 18.0 }, 15.0);
        let red = enlist(&mut sim, NewSquad::at(place, &[place]), RED, &[WeaponId::BLADE], BodyDefId::PLAIN);
        sim.step(&[(red, Command::default().with_fire(Fire::Hold))]);
        wait(&mut sim, 5.0);
        let victim = &sim.members(red)[0];
        assert!(victim.damage_taken() >= 90.0 && victim.pos() == place && sim.friendly_hits() == 0);
    }
}

#[test]
fn a_change_of_sides_waits_for_the_new_sides_bullets() {
    let mut sim = floor(&[(Param::BulletSpeed, 6.0)]);
    immortals(&mut sim, vec2(11.0, 15.0), 3, BLUE);
    let turncoat = immortals(&mut sim, vec2(18.0, 15.0), 1, RED);
    wait(&mut sim, 2.0);
    sim.apply(&Edit::SetTeam { who: turncoat.into(), team: Some(BLUE) }).unwrap();
    let hits = sim.inspect().tally().enemy_hits;
    wait(&mut sim, 0.3);
    assert_eq!(sim.squad(turncoat).unwrap().team(), RED);
    let events = wait(&mut sim, 2.0);
    assert!(events.iter().any(|event| matches!(event, Event::TeamChanged { team: Some(BLUE), .. })));
    assert!(
        sim.teams().eq([BLUE])
            && sim.inspect().tally().enemy_hits > hits
            && sim.friendly_hits() == 0
            && sim.bullets().is_empty()
    );
}

#[test]
fn a_new_body_does_not_wait_for_an_enemys_bullets() {
    for (team, waits) in [(BLUE, true), (RED, false)] {
        let mut sim = floor(&[(Param::BulletSpeed, 4.0)]);
        immortals(&mut sim, vec2(11.0, 15.0), 1, BLUE);
        sim.add_target(vec2(19.0, 15.0)).unwrap();
        wait(&mut sim, 0.5);
        let late = immortals(&mut sim, vec2(17.0, 15.0), 1, team);
        assert_eq!(sim.squad(late).is_none(), waits);
    }
}

#[test]
fn a_manual_aim_designates_an_enemy() {
    let mut sim = floor(&[]);
    immortals(&mut sim, vec2(11.0, 15.0), 2, BLUE);
    sim.add_target(vec2(11.0, 11.0)).unwrap();
    let red = immortals(&mut sim, vec2(18.0, 15.0), 1, RED);
    play(&mut sim, Command::default().with_aim(Aim::Manual(0.0)), 2.0);
    let (squad, enemy) = (&sim.squads()[0], &sim.members(red)[0]);
    assert_eq!(squad.designated(), Some(enemy.id().into()));
    assert!(enemy.damage_taken() > 0.0 && sim.targets()[0].damage_taken() == 0.0);
}

#[test]
fn an_enemy_holds_a_tunnel_where_a_team_mate_gives_way() {
    let rows = [
        "......######......",
        "......######......",
        "..S...............",
        "......######......",
        "......######......",
    ];
    for (team, gets_through) in [(BLUE, true), (RED, false)] {
        let mut sim = level(&rows, tuning(Preset::Classic, &[]));
        // A gun would back away, and a blade that may attack would come out.
        let guard =
            enlist(&mut sim, NewSquad::around(vec2(9.5, 2.5), 1), team, &[WeaponId::BLADE], BodyDefId::PLAIN);
        sim.step(&[(guard, Command::default().with_fire(squad_core::Fire::Hold))]);
        play(&mut sim, Command::go_to(vec2(17.0, 2.5)), 20.0);
        assert_eq!(positions(&sim)[..5].iter().any(|pos| pos.x > 12.0), gets_through);
    }
}

/// The team that wins a five-a-side duel, unless both fall. The two sides are mirror images.
fn duel(seed: u32, west: TeamId, east: TeamId) -> Option<TeamId> {
    let mut state = u64::from(seed) + 1;
    let mut roll = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 24) as f32
    };
    let mut sim = floor(&[]);
    let soldier = kind(&mut sim, BodyDef::new().with_hp(60.0 + (200.0 * roll()).round()));
    let inaccurate = sim.define_weapon("inaccurate", WeaponDef::new().with_pellets(1, 5.0)).unwrap();
    let choices = [WeaponId::RIFLE, inaccurate, sim.define_weapon("shotgun", WeaponDef::SHOTGUN).unwrap()];
    let weapons = [(); 5].map(|()| choices[(roll() * 3.0) as usize]);
    let anchor = vec2(11.0 + 2.0 * roll(), 15.0);
    let places = [(); 5].map(|()| anchor + vec2(roll() - 0.5, roll() - 0.5) * 3.0);
    let mirror = |pos: Vec2| vec2(30.0 - pos.x, pos.y);
    let mut sides = [
        (west, NewSquad::at(anchor, &places)),
        (east, NewSquad::at(mirror(anchor), &places.map(mirror)).with_heading(Vec2::NEG_X)),
    ];
    // The lower team also gets the lower squad and agent ids.
    sides.sort_by_key(|&(team, _)| team);
    sides.into_iter().for_each(|(team, squad)| _ = enlist(&mut sim, squad, team, &weapons, soldier));
    while sim.tick() < 3600 && (sim.teams().count() > 1 || !sim.bullets().is_empty()) {
        sim.step(&[]);
    }
    assert_eq!(sim.friendly_hits(), 0);
    sim.teams().next().filter(|_| sim.teams().count() == 1)
}

#[test]
fn no_side_is_favoured_by_its_id() {
    let winners: Vec<_> =
        (0..200).flat_map(|seed| [duel(seed, BLUE, RED), duel(seed, RED, BLUE)]).flatten().collect();
    let blue = winners.iter().filter(|&&team| team == BLUE).count();
    std::println!("team 0 won {blue} of {} decided duels", winners.len());
    assert!(
        winners.len() > 300 && (45..=55).contains(&(100 * blue / winners.len())),
        "{blue} of {}",
        winners.len()
    );
}
