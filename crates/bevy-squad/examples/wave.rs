//! A wave fought in a Bevy app with no window, beside a bare simulation that is given the same input.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_squad::{Ground, Legs, Played, SquadEvent, SquadPlugin, SquadSim, Target};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use squad_core::{BodyDef, BodyId, Command, Event, Grid, Sim, TeamId, Tuning, Vec2, Walk};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bare = Sim::new(Grid::new(30, 30)?, Tuning::default());
    let rat = bare.define_body("rat", BodyDef::new().with_radius(0.2).with_hp(30.0))?;
    let squad = bare.add_squad(Vec2::new(12.0, 15.0), 5)?;
    let mut sim = SquadSim::new(bare.clone(), Ground::xz(1.0));
    sim.command(squad, Command::go_to(Vec2::splat(15.0)));

    let mut app = App::new();
    app.add_plugins((TimePlugin, SquadPlugin)).insert_resource(sim);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 30));
    app.add_systems(Update, bury);
    for pos in (0..20).map(|index| Vec2::from_angle(index as f32) * 13.0 + 15.0) {
        app.world_mut().spawn((
            Target::default().with_body(rat).with_solid(true),
            Legs(Walk::to(TeamId::default(), 1.2)),
            Transform::from_xyz(pos.x, 0.0, pos.y),
        ));
    }
    while bare.tick() < 1200 {
        app.update();
        for tick in app.world_mut().resource_mut::<Messages<Played>>().drain() {
            bare.advance(&tick.input);
        }
    }
    let left = app.world_mut().query::<&Target>().iter(app.world()).count();
    let sim = app.world().resource::<SquadSim>();
    println!("{left} rats left after {} shots; hash {}, and bare {}", sim.shots(), sim.hash(), bare.hash());
    assert!(left == 0 && sim.friendly_hits() == 0 && sim.hash() == bare.hash());
    Ok(())
}

fn bury(mut events: MessageReader<SquadEvent>, mut commands: Commands) {
    for message in
        events.read().filter(|message| matches!(message.event, Event::Killed { body: BodyId::Target(_), .. }))
    {
        message.entity.into_iter().for_each(|rat| commands.entity(rat).despawn());
    }
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
