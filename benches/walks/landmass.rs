//! landmass, with the options that it derives from an agent's radius, and moved as its README moves agents.

use std::{sync::Arc, time::Instant};

use landmass::{
    Agent, Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh, Transform, XY,
};
use squad_core::{Cell, TICKS_PER_SECOND, Vec2};

use crate::{
    Leg,
    course::{Course, GROUP, LEG_TICKS, LEGS, RADIUS, SPEED},
};

/// Rectangles of floor, cut along lines that lie a walker's radius from each row and column of pillars.
fn mesh(course: &Course) -> NavigationMesh<XY> {
    let side = course.grid.width() as i32;
    let pillars = (0..side).filter(|&at| course.grid.is_wall(Cell::new(at, at)));
    let beside_pillars = pillars.flat_map(|at| [at as f32 - RADIUS, at as f32 + 1.0 + RADIUS]);
    let cuts: Vec<f32> = beside_pillars.chain([side as f32]).collect();
    let corner = |x: usize, y: usize| y * cuts.len() + x;
    let spans = 0..cuts.len() - 1;
    let polygons: Vec<Vec<usize>> = (spans.clone().flat_map(|y| spans.clone().map(move |x| (x, y))))
        .filter(|(x, y)| x % 2 == 1 || y % 2 == 1)
        .map(|(x, y)| vec![corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)])
        .collect();
    NavigationMesh {
        vertices: cuts.iter().flat_map(|&y| cuts.iter().map(move |&x| [x, y].into())).collect(),
        polygon_type_indices: vec![0; polygons.len()],
        polygons,
        height_mesh: None,
    }
}

pub fn walk(course: &Course) -> Vec<Leg> {
    let mut world = Archipelago::<XY>::new(ArchipelagoOptions::from_agent_radius(RADIUS));
    world.add_island(Island::new(Transform::default(), Arc::new(mesh(course).validate().unwrap())));
    let walker = |pos: Vec2| Agent::create(pos.to_array().into(), [0.0; 2].into(), RADIUS, SPEED, SPEED);
    let ids: Vec<_> = course.starts().map(|pos| world.add_agent(walker(pos))).collect();
    let seconds = 1.0 / TICKS_PER_SECOND as f32;
    let walk = |leg: usize| {
        let began = Instant::now();
        for (index, &id) in ids.iter().enumerate() {
            let goal = course.stops[index / GROUP][leg];
            world.get_agent_mut(id).unwrap().current_target = Some(goal.to_array().into());
        }
        for _ in 0..LEG_TICKS {
            world.update(seconds);
            for &id in &ids {
                let agent = world.get_agent_mut(id).unwrap();
                agent.velocity = *agent.get_desired_velocity();
                agent.position += agent.velocity * seconds;
            }
        }
        let end = |&id| Vec2::from(world.get_agent(id).unwrap().position.to_array());
        Leg { time: began.elapsed(), ends: ids.iter().map(end).collect() }
    };
    (1..=LEGS).map(walk).collect()
}
