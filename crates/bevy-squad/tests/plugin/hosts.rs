//! What hosts do to their entities: parents, pools, despawning, and changes of simulation.

use bevy_app::FixedUpdate;
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_squad::{Body, Bystander, Ground, Played, SquadSim, SquadSystems, Target};
use bevy_transform::components::Transform;
use squad_core::{Command, Edit, Grid, Sim, Tuning, Vec2};

use crate::{TICK, app, app_of, messages, room, sim, spawn};

fn hurt(app: &mut bevy_app::App, amount: f32) {
    let body = sim(app).targets()[0].id().into();
    sim(app).apply(Edit::Damage { body, amount, by: None }).unwrap();
    app.update();
}

#[test]
fn a_hero_under_a_parent_is_guarded_where_it_is_in_the_world() {
    let mut app = app();
    let parent = app.world_mut().spawn(Transform::from_xyz(10.0, 0.0, -4.0)).id();
    spawn(&mut app, (Bystander::new(3.0), ChildOf(parent)), 5.0);
    app.update();
    assert_eq!(sim(&mut app).bystanders()[0].pos(), Vec2::new(15.0, 6.0));
}

#[test]
fn a_target_that_is_rescued_becomes_a_bystander() {
    let mut app = app();
    let entity = spawn(&mut app, Target::default(), 25.0);
    app.update();
    app.world_mut().entity_mut(entity).remove::<Target>().insert(Bystander::new(2.0));
    app.update();
    let body = app.world().get::<Body>(entity).unwrap().id();
    assert!(sim(&mut app).targets().is_empty() && body == sim(&mut app).bystanders()[0].id().into());
}

#[test]
fn a_pooled_monster_lives_again_and_a_disabled_one_keeps_its_wounds() {
    let mut app = app();
    let entity = spawn(&mut app, Target::default(), 25.0);
    app.update();
    hurt(&mut app, f32::INFINITY);
    app.world_mut().entity_mut(entity).remove::<Target>().insert(Target::default());
    app.update();
    hurt(&mut app, 10.0);
    let hp = sim(&mut app).targets()[0].hp();
    assert!(hp > 0.0);
    app.world_mut().entity_mut(entity).insert(Disabled);
    app.update();
    assert!(sim(&mut app).targets().is_empty());
    app.world_mut().entity_mut(entity).remove::<Disabled>();
    app.update();
    assert!((sim(&mut app).targets()[0].hp() - hp).abs() < 1e-3);
}

#[test]
fn a_solid_target_stops_a_hero_and_its_entity() {
    let mut app = app_of(Sim::new(Grid::new(30, 20).unwrap(), Tuning::default()), Ground::xz(1.0), TICK);
    spawn(&mut app, Target::default().with_solid(true), 22.0);
    let hero = spawn(&mut app, Bystander::new(3.0), 20.0);
    for _ in 0..120 {
        app.world_mut().get_mut::<Transform>(hero).unwrap().translation.x += 0.05;
        app.update();
    }
    let x = sim(&mut app).bystanders()[0].pos().x;
    assert!((21.3..21.5).contains(&x) && app.world().get::<Transform>(hero).unwrap().translation.x == x);
}

#[test]
fn no_tick_is_lost_when_a_frame_has_several() {
    let (mut bare, squad) = room();
    let mut app = app_of(bare.clone(), Ground::xz(1.0), TICK * 3);
    for frame in 0..20 {
        spawn(&mut app, Target::default(), 9.0 + frame as f32);
        sim(&mut app).command(squad, Command::walk(Vec2::from_angle(frame as f32)));
        app.update();
        messages::<Played>(&mut app).iter().for_each(|tick| _ = bare.advance(&tick.input));
    }
    assert_eq!((bare.tick(), bare.hash()), (60, sim(&mut app).hash()));
}

#[test]
fn a_despawned_mirror_is_made_again_when_its_target_respawns() {
    let (mut start, _) = room();
    let target = start.add_target(Vec2::new(25.0, 10.0)).unwrap();
    let mut app = app_of(start, Ground::xz(1.0), TICK);
    hurt(&mut app, f32::INFINITY);
    let old = sim(&mut app).entity(target).unwrap();
    app.world_mut().despawn(old);
    while !sim(&mut app).targets()[0].is_alive() {
        assert_eq!(crate::mirrors(&mut app), 5);
        app.update();
    }
    let new = sim(&mut app).entity(target).unwrap();
    assert_eq!(app.world().get::<Body>(new).map(|body| body.id()), Some(target.into()));
}

#[test]
fn an_entity_that_a_new_simulation_refuses_names_no_body() {
    let mut app = app();
    let entity = spawn(&mut app, Target::default(), 25.0);
    app.update();
    app.insert_resource(SquadSim::new(
        Sim::new(Grid::new(5, 5).unwrap(), Tuning::default()),
        Ground::xz(1.0),
    ));
    app.update();
    assert!(app.world().get::<Body>(entity).is_none());
}

#[test]
fn the_simulation_may_be_removed_in_the_middle_of_a_tick() {
    let mut app = app();
    spawn(&mut app, Target::default(), 25.0);
    app.add_systems(
        FixedUpdate,
        (|mut commands: Commands| commands.remove_resource::<SquadSim>()).in_set(SquadSystems::Step),
    );
    (0..3).for_each(|_| app.update());
    assert!(!app.world().contains_resource::<SquadSim>() && crate::mirrors(&mut app) == 0);
}
