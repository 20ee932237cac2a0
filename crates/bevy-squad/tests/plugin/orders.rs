//! Legs, shots, doors and modifiers.

use bevy_math::Vec3;
use bevy_squad::{Door, Ground, Legs, Modifiers, Refused, Shoot, SquadEvent, Target};
use bevy_transform::components::Transform;
use squad_core::{Cell, Event, Grid, Modifier, Opener, Sim, Stat, Tuning, Vec2, Walk, WeaponId};

use crate::{TICK, app, app_of, messages, sim, spawn};

#[test]
fn legs_take_an_entity_through_a_door_once_it_may_open_it() {
    let grid = Grid::from_fn(30, 20, |cell| cell.x == 15).unwrap();
    let mut app = app_of(Sim::new(grid, Tuning::default()), Ground::xz(1.0), TICK * 4);
    let door = app.world_mut().spawn(Door::at(Cell::new(15, 4))).id();
    let rat = spawn(&mut app, (Target::default(), Legs(Walk::to(Vec2::new(20.0, 10.0), 6.0))), 10.0);
    for (opener, x) in [(Opener::Teams, 14.5), (Opener::Targets, 20.0)] {
        app.world_mut().get_mut::<Door>(door).unwrap().opens_for = vec![opener];
        (0..75).for_each(|_| app.update());
        assert!((app.world().get::<Transform>(rat).unwrap().translation.x - x).abs() < 0.2);
    }
    app.world_mut().entity_mut(rat).remove::<Legs>();
    (0..5).for_each(|_| app.update());
    assert!(sim(&mut app).targets()[0].walking().is_none() && sim(&mut app).targets()[0].pos().x > 19.8);
}

#[test]
fn a_shot_is_fired_for_an_entity_and_reported_for_it() {
    let mut app = app();
    let shooter = spawn(&mut app, Target::default(), 25.0);
    app.world_mut().write_message(Shoot { shooter, weapon: WeaponId::RIFLE, at: Vec3::new(25.0, 0.0, 5.0) });
    app.update();
    let is_its_shot =
        |message: &SquadEvent| matches!(message.event, Event::Shot { .. }) && message.entity == Some(shooter);
    assert!(messages(&mut app).iter().any(is_its_shot));
}

#[test]
fn a_mirrors_modifiers_follow_its_component() {
    let mut app = app();
    app.update();
    let agent = sim(&mut app).agents().next().unwrap().id();
    let entity = sim(&mut app).entity(agent).unwrap();
    let add = |name, amount| Modifier::add(name, Stat::Damage, amount);
    for (modifiers, damage) in [
        (vec![add("a", 1.0), add("b", 2.0)], 15.0),
        (vec![add("b", 4.0)], 16.0),
        (vec![add("c", f32::INFINITY)], 12.0),
    ] {
        app.world_mut().entity_mut(entity).insert(Modifiers(modifiers));
        app.update();
        assert_eq!(sim(&mut app).figure(agent, Stat::Damage), Some(damage));
    }
    assert_eq!(messages::<Refused>(&mut app)[0].entity, entity);
}
