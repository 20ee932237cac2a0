//! The plugin, in an app with no window.

mod hosts;
mod orders;

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_squad::{Body, Bystander, Ground, Mirror, Refused, SquadEvent, SquadPlugin, SquadSim, Target};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use squad_core::{
    BodyDef, Command, Edit, Event, Formation, Grid, NewTarget, Respawn, Sim, SquadId, Tuning, Vec2,
};

const TICK: Duration = Duration::from_nanos(16_666_667);

fn room() -> (Sim, SquadId) {
    let mut sim = Sim::new(Grid::new(30, 20).unwrap(), Tuning::default());
    let squad = sim.add_squad(Vec2::new(5.0, 10.0), 5).unwrap();
    (sim, squad)
}

fn app_of(sim: Sim, ground: Ground, frame: Duration) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, SquadPlugin)).insert_resource(SquadSim::new(sim, ground));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    // The first frame takes no time.
    app.update();
    app
}

fn app() -> App {
    app_of(room().0, Ground::xz(1.0), TICK)
}

fn sim(app: &mut App) -> Mut<'_, SquadSim> {
    app.world_mut().resource_mut()
}

fn messages<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

fn spawn(app: &mut App, what: impl Bundle, x: f32) -> Entity {
    app.world_mut().spawn((what, Transform::from_xyz(x, 0.0, 10.0))).id()
}

fn move_to(app: &mut App, entity: Entity, x: f32) {
    app.world_mut().get_mut::<Transform>(entity).unwrap().translation.x = x;
    app.update();
}

fn mirrors(app: &mut App) -> usize {
    app.world_mut().query::<&Mirror>().iter(app.world()).count()
}

#[test]
fn at_any_frame_rate_it_ends_on_the_hash_of_a_simulation_driven_by_hand() {
    let (mut bare, squad) = room();
    let start = bare.clone();
    bare.add_target_with(NewTarget::at(Vec2::new(14.0, 10.0)).with_respawn(Respawn::Never)).unwrap();
    bare.add_bystander(Vec2::new(11.0, 10.0), 2.0).unwrap();
    bare.step(&[(squad, Command::walk(Vec2::X * 0.5).with_formation(Formation::Line))]);
    (1..240).for_each(|_| _ = bare.step(&[(squad, Command::walk(Vec2::X * 0.5))]));
    assert!(bare.shots() > 0);

    for frame in [TICK / 3, TICK, TICK * 4] {
        let mut app = app_of(start.clone(), Ground::xz(1.0), frame);
        spawn(&mut app, Target::default(), 14.0);
        spawn(&mut app, Bystander::new(2.0), 11.0);
        sim(&mut app).command(squad, Command::default().with_formation(Formation::Line));
        sim(&mut app).command(squad, Command::walk(Vec2::X * 0.5));
        while sim(&mut app).tick() < 240 {
            app.update();
        }
        assert_eq!(sim(&mut app).hash(), bare.hash(), "frames of {frame:?}");
    }
}

#[test]
fn a_mirror_moves_evenly_between_ticks_and_keeps_its_height() {
    let mut sim = Sim::new(Grid::new(30, 20).unwrap(), Tuning::default());
    let target = sim.add_target(Vec2::new(2.0, 3.0)).unwrap();
    sim.move_target(target, Vec2::new(2.0, 3.0), Vec2::new(0.0, 6.0)).unwrap();
    let mut app = app_of(sim, Ground::xy(10.0), TICK / 4);
    (0..8).for_each(|_| app.update());
    let entity = self::sim(&mut app).entity(target).unwrap();
    app.world_mut().get_mut::<Transform>(entity).unwrap().translation.z = 7.0;
    let places = [(); 12].map(|()| {
        app.update();
        app.world().get::<Transform>(entity).unwrap().translation
    });
    assert!(places.windows(2).all(|pair| (pair[1] - pair[0]).abs_diff_eq(Vec3::new(0.0, -0.25, 0.0), 1e-3)));
    assert_eq!((places[11].x, places[11].z), (20.0, 7.0));
}

#[test]
fn a_dead_agents_mirror_outlasts_the_frame_that_reports_it() {
    let mut app = app();
    app.update();
    let agent = sim(&mut app).agents().next().unwrap().id();
    let entity = sim(&mut app).entity(agent).unwrap();
    let Ok(squad_core::Added::BodyDef(def)) =
        sim(&mut app).apply(Edit::DefineBody { name: "mortal".into(), def: BodyDef::new().with_hp(10.0) })
    else {
        panic!("the body was refused")
    };
    sim(&mut app).apply(Edit::SetBody { body: agent.into(), def }).unwrap();
    sim(&mut app).apply(Edit::Damage { body: agent.into(), amount: 50.0, by: None }).unwrap();
    app.update();
    let is_death = |message: &SquadEvent| matches!(message.event, Event::Killed { .. });
    assert_eq!(messages(&mut app).into_iter().find(is_death).unwrap().entity, Some(entity));
    assert_eq!(mirrors(&mut app), 5);
    app.update();
    assert_eq!((mirrors(&mut app), sim(&mut app).entity(agent)), (4, None));
}

#[test]
fn a_target_ends_each_tick_where_its_entity_is_and_leaves_with_it() {
    let (mut start, _) = room();
    let rat = start.define_body("rat", BodyDef::new().with_speed_scale(2.0)).unwrap();
    let mut app = app_of(start, Ground::xz(1.0), TICK);
    let entity = spawn(&mut app, Target::default().with_body(rat), 25.0);
    for (x, speed) in [(25.0, 0.0), (25.05, 3.0), (25.05, 0.0), (20.0, 0.0)] {
        move_to(&mut app, entity, x);
        let target = sim(&mut app).targets()[0].clone();
        assert!(
            (target.pos().x - x).abs() < 1e-4 && (target.velocity().x - speed).abs() < 1e-2,
            "{target:?}"
        );
    }
    assert_eq!(mirrors(&mut app), 5);
    app.world_mut().entity_mut(entity).remove::<Target>();
    app.update();
    assert!(sim(&mut app).targets().is_empty() && app.world().get::<Body>(entity).is_none());
}

#[test]
fn a_bystander_walks_at_its_top_speed_and_is_placed_when_it_jumps() {
    let mut app = app();
    let hero = spawn(&mut app, Bystander::new(3.0), 20.0);
    app.update();
    let mut jumps = 0;
    for x in (1..100).map(|tick| 20.0 + tick as f32 * 0.05).chain([12.0]) {
        move_to(&mut app, hero, x);
        assert!((sim(&mut app).bystanders()[0].pos().x - x).abs() < 1e-3);
        let events = messages::<SquadEvent>(&mut app);
        jumps += events.iter().filter(|message| matches!(message.event, Event::Placed { .. })).count();
    }
    assert_eq!(jumps, 1);
}

#[test]
fn an_entity_off_the_map_is_refused_once_and_taken_when_it_comes_on() {
    let mut app = app();
    let entity = spawn(&mut app, Target::default(), -3.0);
    app.update();
    assert_eq!(messages::<Refused>(&mut app)[0].entity, entity);
    app.update();
    assert!(messages::<Refused>(&mut app).is_empty());
    move_to(&mut app, entity, 25.0);
    assert_eq!(sim(&mut app).targets().len(), 1);
}

#[test]
fn a_new_simulation_gets_new_mirrors_and_the_hosts_entities_and_none_leaves_no_mirror() {
    let mut app = app();
    spawn(&mut app, Target::default(), 25.0);
    app.update();
    app.insert_resource(SquadSim::new(room().0, Ground::xz(1.0)));
    app.update();
    assert_eq!((mirrors(&mut app), sim(&mut app).targets().len()), (5, 1));
    app.world_mut().remove_resource::<SquadSim>();
    app.update();
    assert_eq!(mirrors(&mut app), 0);
}
