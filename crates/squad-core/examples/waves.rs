//! A small wave fight: three guns, two kinds of monster, and a score that comes from events.

use squad_core::{
    BodyDef, BodyDefId, BodyId, Event, Grid, NewSquad, NewTarget, Respawn, Sim, TeamId, Tuning, Vec2, Walk,
    WeaponDef,
};

const MIDDLE: Vec2 = Vec2::splat(15.0);
const WAVE_TICKS: u64 = 8 * 60;

fn main() -> Result<(), Box<dyn core::error::Error>> {
    let mut sim = Sim::new(Grid::new(30, 30)?, Tuning::default());
    let soldier = sim.define_body("soldier", BodyDef::new().with_hp(100.0))?;
    let rat = sim.define_body("rat", BodyDef::new().with_radius(0.2).with_hp(20.0).with_speed_scale(1.6))?;
    let brute = sim.define_body("brute", BodyDef::new().with_radius(0.7).with_hp(250.0))?;
    let guns = [
        sim.define_weapon("shotgun", WeaponDef::SHOTGUN)?,
        sim.define_weapon("launcher", WeaponDef::LAUNCHER)?,
        sim.define_weapon("burst", WeaponDef::new().with_fire_interval(0.1).with_magazine(8, 1.0))?,
    ];
    let squad = guns.iter().fold(NewSquad::around(MIDDLE, 3), |squad, &gun| squad.with_member(gun, soldier));
    sim.add_squad_with(&squad)?;

    let mut score = 0;
    while sim.tick() < 6 * WAVE_TICKS && sim.agents().next().is_some() {
        if sim.tick().is_multiple_of(WAVE_TICKS) {
            let rats = 3 + (sim.tick() / WAVE_TICKS) as usize;
            send_wave(&mut sim, core::iter::repeat_n(rat, rats).chain([brute]))?;
        }
        // The core brings each monster to its prey. What it does there is up to the game.
        for (_, prey) in Vec::from_iter(sim.catches()) {
            sim.damage(prey, 0.2)?;
        }
        for event in sim.step(&[]) {
            match *event {
                Event::Killed { body: BodyId::Target(_), def, .. } => {
                    score += if def == brute { 50 } else { 10 }
                }
                Event::Killed { body, .. } => println!("{body} has fallen"),
                _ => {}
            }
        }
    }
    println!("score {score}, {} shots, {} friendly hits", sim.shots(), sim.friendly_hits());
    assert!(score > 200 && sim.friendly_hits() == 0);
    Ok(())
}

/// Monsters come in a pack, from another side each time. They hunt the squad, and stay dead.
fn send_wave(sim: &mut Sim, monsters: impl Iterator<Item = BodyDefId>) -> Result<(), squad_core::EditError> {
    for (index, body) in monsters.enumerate() {
        let pos = MIDDLE + Vec2::from_angle(sim.tick() as f32 + 0.07 * index as f32) * 13.0;
        let monster = NewTarget::at(pos).with_body(body).with_solid(true).with_respawn(Respawn::Never);
        sim.add_target_with(monster.with_walk(Walk::to(TeamId::default(), 1.2).keeping(0.2)))?;
    }
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
