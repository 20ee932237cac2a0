//! Whatever a simulation accepts survives a replay, a snapshot and a stored input.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use squad_core::{
    AgentId, Aim, BodyDef, BodyId, BulletSpeed, BystanderId, Cell, Command, DoorMode, Edit, Fire, Focus,
    Formation, Grid, Input, Modifier, Muzzle, NewAgent, NewBystander, NewLevel, NewSquad, NewTarget, Opener,
    Order, Param, Respawn, Sim, SquadId, Stat, TargetId, TeamId, Tile, Tuning, Vec2, Walk, WeaponDef,
};
use squad_scenario::{Played, Replay, Session};

fn start() -> Sim {
    let mut sim = Sim::new(Grid::new(12, 12).unwrap(), Tuning::default());
    sim.define_weapon("shotgun", WeaponDef::SHOTGUN).unwrap();
    sim.define_body("small", BodyDef::new().with_radius(0.2)).unwrap();
    sim.add_squad(Vec2::new(3.0, 3.0), 2).unwrap();
    sim.add_target(Vec2::new(9.0, 3.0)).unwrap();
    sim.add_bystander(Vec2::new(1.0, 1.0), 20.0).unwrap();
    sim
}

/// Half are ordinary, and half are those that a file could lose.
fn number() -> impl Strategy<Value = f32> + Clone {
    let awkward = [
        0.0,
        -0.0,
        1.0,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NAN,
        f32::MAX,
        f32::MIN,
        1e-45,
        1e20,
        0.1 + 0.2,
    ];
    prop_oneof![0.1_f32..9.0, select(awkward.to_vec())]
}

fn point() -> impl Strategy<Value = Vec2> + Clone {
    (number(), number()).prop_map(Vec2::from)
}

fn body() -> impl Strategy<Value = BodyId> {
    select(vec![
        AgentId::from_number(0).into(),
        TargetId::from_number(0).into(),
        BystanderId::from_number(0).into(),
    ])
}

fn weapon_def() -> impl Strategy<Value = WeaponDef> {
    (0..9, number()).prop_map(|(field, value)| {
        let mut def = WeaponDef::new();
        match field {
            0 => def.range = Some(value),
            1 => def.fire_interval = Some(value),
            2 => def.damage = Some(value),
            3 => def.bullet_speed = Some(BulletSpeed::TilesPerSecond(value)),
            4 => def.spread = value,
            5 => def.reload_time = value,
            6 => def.blast_radius = value,
            7 => def.arming_distance = value,
            _ => def.bullet_speed = Some(BulletSpeed::Instant),
        }
        def
    })
}

fn body_def() -> impl Strategy<Value = BodyDef> {
    let with: [fn(BodyDef, f32) -> BodyDef; 3] =
        [BodyDef::with_radius, BodyDef::with_speed_scale, BodyDef::with_hp];
    (select(with.to_vec()), number()).prop_map(|(with, value)| with(BodyDef::new(), value))
}

/// Every kind of edit, made of the same numbers.
fn every_edit() -> impl Strategy<Value = Vec<Edit>> {
    let sim = start();
    let (weapon, kind) =
        (sim.inspect().weapons().last().unwrap().0, sim.inspect().body_defs().last().unwrap().0);
    let (squad, agent, team) = (SquadId::from_number(0), AgentId::from_number(1), TeamId::from_number(1));
    let (target, bystander) = (TargetId::from_number(0), BystanderId::from_number(0));
    let parts = (
        point(),
        point(),
        number(),
        body(),
        select(Param::ALL),
        weapon_def(),
        body_def(),
        "\\PC{1,4}",
        any::<i32>(),
    );
    parts.prop_map(move |(pos, other, amount, body, param, gun, def, name, priority)| {
        let stat = Stat::ALL[priority.unsigned_abs() as usize % Stat::ALL.len()];
        let (cell, respawn) = (Cell::at(pos), Respawn::At { pos: other });
        vec![
            Edit::AddSquad { squad: NewSquad::around(pos, 2).with_heading(other).with_member(weapon, kind) },
            Edit::AddSquad { squad: NewSquad::at(pos, &[other]).with_team(team) },
            Edit::AddTarget { target: NewTarget::at(pos).with_respawn(respawn).with_priority(priority) },
            Edit::AddBystander { bystander: NewBystander::at(pos, amount).with_team(team) },
            Edit::Remove { body },
            Edit::SetWeapon { agent, weapon },
            Edit::MoveTarget { target, pos, velocity: other },
            Edit::MoveBystander { bystander, to: Vec2::ONE + pos / 50.0 },
            Edit::SetTile { cell, tile: (priority > 0).into() },
            Edit::SetTile { cell, tile: Tile::LowWall },
            Edit::SetTuning { values: vec![(param, amount)] },
            Edit::DefineWeapon { name: name.clone(), def: gun },
            Edit::DefineBody { name: name.clone(), def },
            Edit::SetBody { body, def: kind },
            Edit::Damage { body, amount, by: None },
            Edit::Heal { body, amount },
            Edit::Place { body, pos },
            Edit::PlaceSquad { squad, anchor: pos },
            Edit::SetRespawn { target, respawn },
            Edit::SetPriority { body: target.into(), priority },
            Edit::SetSolid { body: target.into(), solid: priority > 0 },
            Edit::SetTeam { who: squad.into(), team: Some(team) },
            Edit::SetTeam { who: bystander.into(), team: (priority > 0).then_some(team) },
            Edit::ReserveLane { bystander, to: Some(pos), weapon },
            Edit::Modify { who: body.into(), modifier: Modifier::add(&name, stat, amount).lasting(other.x) },
            Edit::Modify { who: squad.into(), modifier: Modifier::multiply(&name, stat, amount) },
            Edit::Unmodify { who: squad.into(), name },
            Edit::Send { body, walk: Some(Walk::to(pos, amount).keeping(other.x)) },
            Edit::Send { body, walk: (priority > 0).then_some(Walk::to(TeamId::default(), amount)) },
            Edit::AddTarget { target: NewTarget::at(pos).with_team(team).with_walk(Walk::to(body, amount)) },
            Edit::SetTeam { who: target.into(), team: (priority > 0).then_some(team) },
            Edit::Fire { from: body.into(), weapon, to: pos },
            Edit::Fire { from: Muzzle::Point { pos, team: Some(team) }, weapon, to: other },
            Edit::Blast { pos, radius: other.x, damage: amount, by: Some(body) },
            Edit::SetTile { cell, tile: Tile::Door },
            Edit::SetDoor { cell, mode: DoorMode::Open, opens_for: Some(vec![Opener::Targets]) },
            Edit::AddAgent { squad, pos, agent: NewAgent::new(weapon, kind).with_health(amount / 9.0) },
            Edit::Transfer { agent, squad: (priority > 0).then_some(squad) },
            Edit::SetLevel {
                level: NewLevel::around(Grid::new(14, 9).unwrap(), pos).with_bystander(bystander, other),
            },
        ]
    })
}

fn command() -> impl Strategy<Value = Command> {
    use proptest::option::of;
    let order = prop_oneof![
        point().prop_map(|goal| Order::GoTo { goal }),
        point().prop_map(|goal| Order::Engage { goal }),
        select(vec![Order::Stop, Order::Follow { leader: BystanderId::from_number(0) }]),
    ];
    let aim = prop_oneof![Just(Aim::Auto), number().prop_map(Aim::Manual)];
    let focus = prop_oneof![Just(Focus::Off), body().prop_map(|foe| Focus::On { foe })];
    let fire = select(vec![Fire::Free, Fire::Hold]);
    (of(point()), any::<[bool; 2]>(), of(select(Formation::ALL)), of(aim), of(order), of(fire), of(focus))
        .prop_map(|(direction, [shift, cycle], formation, aim, order, fire, focus)| {
            let mut command =
                Command::walk(direction.unwrap_or_default()).with_shift(shift).with_cycle(cycle);
            (command.formation, command.aim, command.order, command.fire, command.focus) =
                (formation, aim, order, fire, focus);
            command
        })
}

fn tick() -> impl Strategy<Value = (Vec<Edit>, Command)> {
    (every_edit().prop_flat_map(|edits| proptest::sample::subsequence(edits, 0..6)), command())
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_accepted_edit_and_every_command_plays_the_same_from_a_file(ticks in prop::collection::vec(tick(), 1..12)) {
        let (mut session, mut from_inputs) = (Session::from_sim(start()), start());
        for (edits, command) in ticks {
            let mut input = Input::default();
            input.edits = edits.into_iter().filter(|edit| session.edit(edit.clone()).is_ok()).collect();
            input.commands = vec![(SquadId::from_number(0), command)];
            let stored: Sim = serde_json::from_str(&serde_json::to_string(session.sim())?)?;
            prop_assert_eq!(stored.hash(), session.sim().hash());
            session.step(&input.commands);
            from_inputs.advance(&serde_json::from_str(&serde_json::to_string(&input)?)?);
            prop_assert_eq!(from_inputs.hash(), session.sim().hash());
        }
        let mut again = Session::from_replay(Replay::from_bytes(&session.replay().to_bytes()?)?)?;
        while let Some(played) = again.play_recorded() {
            prop_assert_eq!(played, Played::Same);
        }
        prop_assert_eq!(again.position(), session.position());
    }
}
