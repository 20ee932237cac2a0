//! Recruits, transfers and changes of level.

use glam::vec2;
use squad_core::{
    Added, AgentId, BodyDef, Command, Edit, EditError, Event, Fire, Grid, Metrics, Modifier, NewAgent,
    NewLevel, NewSquad, Sim, SquadId, Stat, TeamId, Vec2, WeaponDef, WeaponId,
};

use crate::{SQUAD, floor, gunner, kind, play, wait};

const RED: TeamId = TeamId::from_number(1);

/// An agent with a sniper's gun, 70 of 100 hp and one modifier, alone in the first squad.
fn veteran(sim: &mut Sim) -> AgentId {
    let agent = gunner(sim, vec2(5.0, 5.0), WeaponDef::SNIPER, BodyDef::new().with_hp(100.0));
    sim.modify(agent, Modifier::multiply("oil", Stat::FireInterval, 0.5)).unwrap();
    sim.damage(agent, 30.0).unwrap();
    sim.step(&[]);
    agent
}

#[track_caller]
fn assert_is_veteran(sim: &Sim, agent: AgentId) {
    assert_eq!(
        (sim.agent(agent).unwrap().hp(), sim.figure(agent, Stat::FireInterval)),
        (Some(70.0), Some(0.55))
    );
}

fn transfer(sim: &mut Sim, agent: AgentId, squad: Option<SquadId>) -> Result<Added, EditError> {
    sim.apply(&Edit::Transfer { agent, squad })
}

/// A squad of one with a bullet in flight along y = 15.
fn firing() -> Sim {
    let mut sim = floor(&[]);
    gunner(&mut sim, vec2(5.0, 15.0), WeaponDef::new(), BodyDef::new().with_hp(1.0));
    sim.add_target(vec2(13.0, 15.0)).unwrap();
    sim.step(&[]);
    sim
}

#[test]
fn a_recruit_joins_any_squad_and_walks_to_its_place() {
    let mut sim = floor(&[]);
    let squads = [5.0, 25.0].map(|y| sim.add_squad(vec2(5.0, y), 2).unwrap());
    let (recruit, mut metrics) =
        (sim.add_agent(squads[0], vec2(20.0, 5.0), &NewAgent::default()).unwrap(), Metrics::default());
    for _ in 0..600 {
        sim.step(&[]);
        metrics.observe(&sim);
    }
    assert!(sim.agents().map(|agent| agent.id().number()).eq([0, 1, 4, 2, 3]));
    assert!(sim.agent(recruit).unwrap().pos().distance(vec2(5.0, 5.0)) < 2.0);
    assert!(sim.agents().all(|agent| metrics.recent_uptime(agent.id()).unwrap().no_target == 600));
}

#[test]
fn a_recruit_waits_for_bullets_and_founds_a_squad_if_its_own_has_died() {
    for squad_dies in [false, true] {
        let mut sim = firing();
        let recruit = sim.add_agent(SQUAD, vec2(11.0, 15.0), &NewAgent::default()).unwrap();
        assert!(sim.inspect().is_waiting(recruit) && sim.squads()[0].members().len() == 1);
        assert_eq!(transfer(&mut sim, recruit, None), Err(EditError::NotEntered(recruit.into())));
        if squad_dies {
            sim.damage(AgentId::from_number(0), 9.0).unwrap();
        }
        assert!(wait(&mut sim, 1.0).iter().any(|event| matches!(event, Event::Entered { .. })));
        assert_eq!((sim.agent(recruit).unwrap().squad() == SQUAD, sim.friendly_hits()), (!squad_dies, 0));
    }
}

#[test]
fn a_seventeenth_member_is_refused_even_while_the_sixteenth_waits() {
    let (mut sim, plain) = (firing(), NewAgent::default());
    let other = sim.add_squad(vec2(5.0, 25.0), 1).unwrap();
    (0..15).for_each(|_| _ = sim.add_agent(SQUAD, vec2(11.0, 15.0), &plain).unwrap());
    let (before, outsider) = (sim.hash(), sim.members(other)[0].id());
    assert_eq!(sim.add_agent(SQUAD, vec2(3.0, 3.0), &plain), Err(EditError::SquadSize(17)));
    assert_eq!(transfer(&mut sim, outsider, Some(SQUAD)), Err(EditError::SquadSize(17)));
    assert!(sim.add_agent(other, vec2(3.0, 3.0), &plain.with_health(f32::NAN)).is_err());
    assert_eq!(sim.hash(), before);
}

#[test]
fn an_agent_keeps_what_it_is_in_another_squad_or_a_new_one() {
    let mut sim = floor(&[]);
    let (agent, other) = (veteran(&mut sim), sim.add_squad(vec2(20.0, 20.0), 2).unwrap());
    assert_eq!(transfer(&mut sim, agent, Some(other)), Ok(Added::Nothing));
    wait(&mut sim, 9.0);
    assert!(sim.squad(SQUAD).is_none() && sim.members(other)[2].pos().distance(vec2(20.0, 20.0)) < 2.0);

    let Ok(Added::Squad(new)) = transfer(&mut sim, agent, None) else { panic!("it founded no squad") };
    assert_eq!((sim.squad(new).unwrap().members(), sim.members(other).len()), (&[agent][..], 2));
    assert_is_veteran(&sim, agent);
}

#[test]
fn a_move_to_another_team_waits_for_the_agents_own_bullets() {
    let mut sim = firing();
    let red = sim.add_squad_with(&NewSquad::around(vec2(25.0, 25.0), 1).with_team(RED)).unwrap();
    let agent = AgentId::from_number(0);
    transfer(&mut sim, agent, Some(red)).unwrap();
    while !sim.bullets().is_empty() {
        assert_eq!((sim.agent(agent).unwrap().team(), sim.shots()), (TeamId::default(), 1));
        sim.step(&[]);
    }
    sim.step(&[]);
    assert_eq!(sim.agent(agent).unwrap().team(), RED);
}

#[test]
fn an_agent_that_was_read_can_be_added_again_after_its_death() {
    let mut sim = floor(&[]);
    let agent = veteran(&mut sim);
    let record = sim.describe(agent).unwrap();
    sim.damage(agent, 100.0).unwrap();
    sim.step(&[]);
    let squad = sim.add_squad_with(&NewSquad::around(vec2(9.0, 9.0), 1).with_agent(record.clone())).unwrap();
    let twin = sim.add_agent(squad, vec2(9.0, 11.0), &record).unwrap();
    [sim.members(squad)[0].id(), twin].into_iter().for_each(|agent| assert_is_veteran(&sim, agent));
}

#[test]
fn a_new_level_keeps_the_squads_and_the_hero_and_drops_the_rest() {
    let mut sim = floor(&[]);
    let agent = veteran(&mut sim);
    let body = kind(&mut sim, BodyDef::new());
    gunner(&mut sim, vec2(5.0, 15.0), WeaponDef::new(), BodyDef::new());
    let [hero, _] = [1.0, 3.0].map(|x| sim.add_bystander(vec2(x, 28.0), 2.0).unwrap());
    sim.add_target(vec2(13.0, 15.0)).unwrap();
    play(&mut sim, Command::go_to(vec2(25.0, 5.0)).with_fire(Fire::Hold), 0.1);
    let late = sim
        .add_squad_with(&NewSquad::around(vec2(12.0, 15.0), 1).with_member(WeaponId::BLADE, body))
        .unwrap();
    assert!(sim.inspect().is_waiting(late));

    let (grid, anchors) = (Grid::new(8, 40).unwrap(), [5.0, 20.0, 35.0].map(|y| vec2(4.0, y)));
    let level = NewLevel::at(grid.clone(), &anchors).with_bystander(hero, Vec2::ONE);
    sim.apply(&Edit::SetLevel { level }).unwrap();
    wait(&mut sim, 1.0);
    assert!(sim.agents().map(|agent| agent.pos()).eq(anchors) && *sim.grid() == grid);
    assert!(sim.bystanders().iter().map(|it| (it.id(), it.pos())).eq([(hero, Vec2::ONE)]));
    assert_eq!((sim.targets().len(), sim.bullets().len(), sim.inspect().level()), (0, 0, 1));
    assert_eq!((sim.squads()[0].order(), sim.squads()[0].fire()), (None, Fire::Hold));
    assert_is_veteran(&sim, agent);
}

#[test]
fn a_level_with_no_room_or_the_wrong_anchors_is_refused_and_changes_nothing() {
    let mut sim = firing();
    sim.add_squad(vec2(5.0, 25.0), 5).unwrap();
    let (before, spot) = (sim.hash(), Vec2::splat(0.5));
    let mut refusal = |level| sim.apply(&Edit::SetLevel { level }).unwrap_err();
    assert_eq!(refusal(NewLevel::around(Grid::from_rows(&["##"]).unwrap(), spot)), EditError::InWall(spot));
    assert_eq!(refusal(NewLevel::around(Grid::from_rows(&[".#"]).unwrap(), spot)), EditError::NoRoom(spot));
    assert_eq!(
        refusal(NewLevel::at(Grid::new(9, 9).unwrap(), &[spot])),
        EditError::AnchorCount { anchors: 1, squads: 2 }
    );
    assert_eq!(sim.hash(), before);
}

#[test]
fn going_back_to_an_earlier_level_plays_as_it_did() {
    let mut sim = crate::steady_state::skirmish();
    (0..200).for_each(|_| crate::steady_state::advance(&mut sim));
    let (saved, mut unbroken) = (sim.clone(), sim.clone());
    sim.apply(&Edit::SetLevel { level: NewLevel::around(Grid::new(300, 300).unwrap(), Vec2::splat(200.0)) })
        .unwrap();
    play(&mut sim, Command::go_to(Vec2::ONE), 2.0);
    sim.clone_from(&saved);
    (0..300).for_each(|_| [&mut sim, &mut unbroken].into_iter().for_each(crate::steady_state::advance));
    assert_eq!(sim.hash(), unbroken.hash());
}
