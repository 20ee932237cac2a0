//! The game that the guide builds, block by block.

use squad_core::{
    BodyDef, BodyDefId, BodyId, Cell, Command, Event, Grid, Modifier, NewLevel, NewSquad, NewTarget, Respawn,
    Sim, SquadId, Stat, TeamId, Tuning, Vec2, Walk, WeaponId,
};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const ROWS: [&str; 5] =
    ["......#.........", "......#.........", "......#.........", "......#.........", "......#........."];
const DOOR: Cell = Cell::new(6, 2);
const START: Vec2 = Vec2::new(2.5, 2.5);
const EXIT: Vec2 = Vec2::new(14.5, 2.5);

struct Game {
    sim: Sim,
    squad: SquadId,
    rat: BodyDefId,
    score: u32,
}

fn new_game() -> Fallible<Game> {
    let mut sim = Sim::new(Grid::from_rows(&ROWS)?, Tuning::default()).with_doors([DOOR]);
    let soldier = sim.define_body("soldier", BodyDef::new().with_hp(100.0))?;
    let rat = sim.define_body("rat", BodyDef::new().with_radius(0.2).with_hp(24.0))?;
    let three =
        (0..3).fold(NewSquad::around(START, 3), |squad, _| squad.with_member(WeaponId::RIFLE, soldier));
    let squad = sim.add_squad_with(&three)?;
    Ok(Game { sim, squad, rat, score: 0 })
}

fn add_rats(game: &mut Game, count: u8) -> Fallible<()> {
    let hunt = Walk::to(TeamId::default(), 3.0).keeping(0.1);
    for _ in 0..count {
        let rat = NewTarget::at(EXIT).with_body(game.rat).with_solid(true).with_respawn(Respawn::Never);
        game.sim.add_target_with(rat.with_walk(hunt))?;
    }
    Ok(())
}

/// Plays one tick, and says whether the squad has reached the exit.
fn tick(game: &mut Game) -> Fallible<bool> {
    for (_rat, prey) in Vec::from_iter(game.sim.catches()) {
        game.sim.damage(prey, 0.05)?;
    }
    let mut has_arrived = false;
    for event in game.sim.step(&[(game.squad, Command::engage(EXIT))]) {
        match event {
            Event::Killed { body: BodyId::Target(_), .. } => game.score += 10,
            Event::Killed { body, .. } => println!("{body} has fallen"),
            Event::Arrived { .. } => has_arrived = true,
            _ => {}
        }
    }
    Ok(has_arrived)
}

fn go_down(game: &mut Game, floor: u8) -> Fallible<()> {
    game.sim.modify(game.squad, Modifier::multiply(&format!("gun oil {floor}"), Stat::FireInterval, 0.8))?;
    game.sim.set_level(&NewLevel::around(Grid::from_rows(&ROWS)?, START).with_doors([DOOR]))?;
    Ok(())
}

fn save(game: &Game) -> Fallible<String> {
    Ok(serde_json::to_string(&(&game.sim, game.squad, game.rat, game.score))?)
}

fn load(text: &str) -> Fallible<Game> {
    let (sim, squad, rat, score) = serde_json::from_str(text)?;
    Ok(Game { sim, squad, rat, score })
}

fn main() -> Fallible<()> {
    let mut game = new_game()?;
    for floor in 1..=3 {
        add_rats(&mut game, 6 * floor)?;
        while !tick(&mut game)? {
            if game.sim.members(game.squad).is_empty() {
                return Err("the squad is dead".into());
            }
        }
        println!("floor {floor} is clear, with a score of {}", game.score);
        go_down(&mut game, floor)?;
        game = load(&save(&game)?)?;
    }
    assert_eq!((game.score, game.sim.friendly_hits()), (360, 0));
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
