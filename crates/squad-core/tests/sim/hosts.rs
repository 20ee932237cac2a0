//! What a game reads and asks for: authors, directions, normals, neighbours, newcomers and blades of its own.

use glam::vec2;
use squad_core::{
    AgentId, BodyId, Cell, Command, Edit, EditError, Event, Fire, Formation, Grid, NewSquad, Param, Sim,
    Stop, Tuning, Vec2, WeaponDef,
    inspect::{DefError, SwingPhase},
};

use crate::{floor, wait};

const EYE: Vec2 = vec2(3.5, 5.5);

/// One agent, whose slow bullet has just set out for a target six tiles along +x.
fn mid_shot() -> Sim {
    let mut sim = floor(&[(Param::BulletSpeed, 4.0), (Param::FireInterval, 60.0)]);
    sim.add_squad_with(&NewSquad::at(EYE, &[EYE])).unwrap();
    sim.add_target(EYE + Vec2::X * 6.0).unwrap();
    sim.step(&[]);
    assert_eq!(sim.bullets().len(), 1);
    sim
}

#[test]
fn a_blow_says_who_dealt_it_and_which_way_it_went() {
    let mut sim = mid_shot();
    let (agent, biter) =
        (AgentId::from_number(0).into(), sim.add_target(EYE + Vec2::Y * 9.0).unwrap().into());
    sim.apply(&Edit::Damage { body: agent, amount: 1.0, by: Some(biter) }).unwrap();
    let blows = wait(&mut sim, 2.0).into_iter().filter_map(|event| match event {
        Event::Hurt { harm, direction, friendly, .. } => Some((harm.by(), direction.round(), friendly)),
        _ => None,
    });
    assert_eq!(Vec::from_iter(blows), [(Some(biter), Vec2::NEG_Y, false), (Some(agent), Vec2::X, false)]);
}

#[test]
fn a_bullet_that_hits_a_wall_gives_the_normal_of_the_face_that_it_hit() {
    let is_wall = |cell: Cell| [cell.x, cell.y].iter().any(|it| !(2..7).contains(it));
    let mut normals = Vec::new();
    for aim in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let (mut sim, middle) =
            (Sim::new(Grid::from_fn(9, 9, is_wall).unwrap(), Tuning::default()), Vec2::splat(4.5));
        let fan = sim.define_weapon("fan", WeaponDef::new().with_pellets(32, 80.0)).unwrap();
        let eye = middle - aim * 2.0;
        sim.add_squad_with(&NewSquad::at(eye, &[eye]).with_member(fan, squad_core::BodyDefId::PLAIN))
            .unwrap();
        sim.add_target(middle + aim * 2.0).unwrap();
        for event in wait(&mut sim, 3.0) {
            if let Event::Spent { at, stop: Stop::Wall { normal, .. }, .. } = event {
                assert!(((middle - at).dot(normal) - 2.5).abs() < 1e-3, "{normal} at {at}");
                normals.push(normal);
            }
        }
    }
    assert!([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].iter().all(|face| normals.contains(face)));
}

#[test]
fn a_squad_that_waits_to_enter_has_members_keeps_its_orders_and_says_when_it_is_in() {
    let (mut sim, place, goal) = (mid_shot(), EYE + Vec2::X * 4.0, vec2(7.5, 12.5));
    let squad = sim.add_squad(place, 2).unwrap();
    let members: Vec<BodyId> = sim.members(squad).iter().map(|agent| agent.id().into()).collect();
    assert!(members.len() == 2 && sim.squad(squad).is_none() && sim.inspect().is_waiting(squad));
    sim.step(&[(squad, Command::go_to(goal).with_formation(Formation::Ring))]);
    sim.step(&[(squad, Command::default().with_fire(Fire::Hold))]);
    let mut sim: Sim = serde_json::from_value(serde_json::json!(sim)).unwrap();
    assert!(sim.squad(squad).is_none());

    let events = wait(&mut sim, 8.0);
    let entered =
        events.iter().filter_map(|it| if let Event::Entered { body, .. } = *it { Some(body) } else { None });
    assert_eq!(Vec::from_iter(entered), members);
    let squad = sim.squad(squad).unwrap();
    assert!(
        squad.anchor().distance(goal) < 0.2
            && (squad.formation(), squad.fire()) == (Formation::Ring, Fire::Hold)
    );
}

#[test]
fn the_bodies_near_a_point_are_the_living_ones_of_every_kind_whose_edges_are_in_reach() {
    let mut sim = floor(&[]);
    let squad = sim.add_squad_with(&NewSquad::at(EYE, &[EYE])).unwrap();
    let hero = sim.add_bystander(EYE + Vec2::Y, 1.0).unwrap();
    let [near, _, dead] = [2.3, 2.4, 1.0].map(|x| sim.add_target(EYE + Vec2::X * x).unwrap());
    sim.damage(dead, f32::INFINITY).unwrap();
    sim.step(&[]);
    let found: Vec<_> = sim.bodies_near(EYE, 2.0).map(|body| body.id()).collect();
    assert_eq!(found, [sim.members(squad)[0].id().into(), hero.into(), near.into()]);
}

#[test]
fn a_solid_bystander_stops_another_and_an_agent_cannot_be_made_soft() {
    let end_of_walk = |solid| {
        let mut sim = floor(&[]);
        let [walker, post] = [EYE, EYE + Vec2::X].map(|pos| sim.add_bystander(pos, 6.0).unwrap());
        sim.apply(&Edit::SetSolid { body: post.into(), solid }).unwrap();
        for _ in 0..20 {
            sim.move_bystander(walker, sim.bystanders()[0].pos() + Vec2::X * 0.09).unwrap();
            sim.step(&[]);
        }
        sim.bystanders()[0].pos().x - EYE.x
    };
    assert!(end_of_walk(false) > 1.7 && (0.4..0.5).contains(&end_of_walk(true)));
    let body = AgentId::from_number(0).into();
    assert_eq!(
        mid_shot().apply(&Edit::SetSolid { body, solid: false }),
        Err(EditError::DoesNotApply(body.into()))
    );
}

#[test]
fn a_blade_has_its_own_figures_and_follows_the_tuning_in_the_rest() {
    let mut sim = floor(&[(Param::BladeDamage, 7.0), (Param::Knockback, 0.0)]);
    let pike = sim.define_weapon("pike", WeaponDef::BLADE.with_range(3.0).with_swing(1.0, 0.1, 0.1)).unwrap();
    sim.add_squad_with(&NewSquad::at(EYE, &[EYE])).unwrap();
    sim.set_weapon(AgentId::from_number(0), pike).unwrap();
    sim.add_target(EYE + Vec2::X * 3.0).unwrap();
    wait(&mut sim, 0.9);
    assert_eq!(sim.agents().next().unwrap().swing().map(|swing| swing.phase()), Some(SwingPhase::WindUp));
    let is_cut =
        |it: &Event| matches!(*it, Event::Hurt { harm, damage: 7.0, .. } if harm.weapon() == Some(pike));
    assert!(
        wait(&mut sim, 0.3).iter().any(is_cut)
            && sim.agents().all(|agent| agent.pos() == EYE)
            && sim.shots() == 0
    );

    let mixed = [
        (WeaponDef::BLADE.with_magazine(3, 1.0), "magazine"),
        (WeaponDef::new().with_swing(1.0, 1.0, 1.0), "wind_up"),
    ];
    for (def, field) in mixed {
        assert_eq!(sim.define_weapon("mixed", def), Err(DefError::WrongKind(field).into()));
    }
}
