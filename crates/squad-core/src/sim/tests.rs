//! The shortcuts of a tick, against the plain computation.

use proptest::{prelude::*, test_runner::RngSeed};

use alloc::vec::Vec;

use glam::Vec2;

use crate::{
    AgentId, Aim, BodyDef, BulletSpeed, BystanderId, Command, Edit, Grid, Mechanism, Param, Sim, TargetId,
    TeamId, Tuning, Weapon, WeaponDef, WeaponId,
};

fn any_point() -> impl Strategy<Value = Vec2> {
    [1.0_f32..47.0, 1.0_f32..47.0].prop_map(Vec2::from)
}

fn any_weapon() -> impl Strategy<Value = WeaponDef> {
    let speed =
        prop_oneof![Just(BulletSpeed::Instant), (4.0_f32..40.0).prop_map(BulletSpeed::TilesPerSecond)];
    let (spread, blast) = (prop_oneof![Just(0.0), 0.0_f32..90.0], prop_oneof![Just(0.0), 0.0_f32..6.0]);
    (1.0_f32..20.0, speed, spread, blast).prop_map(|(range, speed, spread, blast)| {
        WeaponDef::new()
            .with_range(range)
            .with_bullet_speed(speed)
            .with_pellets(2, spread)
            .with_blast(blast, 0.0)
    })
}

/// A few parameters anywhere in their ranges, more often low than high.
fn any_tuning() -> impl Strategy<Value = Tuning> {
    prop::collection::vec((prop::sample::select(Param::ALL), 0.0_f32..1.0), 0..25).prop_map(|changes| {
        changes.into_iter().fold(Tuning::default(), |tuning, (param, share)| {
            let (min, max) = param.range().into_inner();
            tuning.clone().with(param, min + (max - min) * share * share).unwrap_or(tuning)
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn looking_only_nearby_gives_the_same_battle_as_looking_at_everything(
        tuning in any_tuning(), unguarded in prop::bool::weighted(0.2),
        anchors in prop::collection::vec(any_point(), 8..13), targets in prop::collection::vec((any_point(), 0.0_f32..20.0), 20..50),
        bystanders in prop::collection::vec((any_point(), 0.0_f32..12.0), 0..4),
        weapons in prop::collection::vec(any_weapon(), 0..4), teams in 1_u32..4, radius in 0.05_f32..0.49, large in 0.3_f32..2.0,
    ) {
        let without = unguarded.then_some([Mechanism::TriggerGuard, Mechanism::LaneCheck]).into_iter().flatten().collect();
        let mut indexed = Sim::experiment(Grid::new(48, 48).unwrap(), tuning, without);
        let squads: Vec<_> = anchors.iter().map(|&anchor| indexed.add_squad(anchor, 4).unwrap()).collect();
        (0..32).step_by(5).for_each(|agent| indexed.set_weapon(AgentId(agent), Weapon::Blade).unwrap());
        for &(pos, turn) in &targets {
            let id = indexed.add_target(pos).unwrap();
            indexed.move_target(id, pos, Vec2::from_angle(turn) * (turn - 14.0).max(0.0)).unwrap();
        }
        bystanders.iter().for_each(|&(pos, speed)| _ = indexed.add_bystander(pos, speed).unwrap());

        for (number, &def) in (0..).zip(&weapons) {
            let weapon = indexed.define_weapon(&alloc::format!("{number}"), def).unwrap();
            (number..32).step_by(7).for_each(|agent| _ = indexed.apply(&Edit::SetWeapon { agent: AgentId(agent), weapon }).unwrap());
        }
        let other = indexed.define_body("other", BodyDef::new().with_radius(radius).with_speed_scale(large).with_hp(50.0)).unwrap();
        let large = indexed.define_body("large", BodyDef::new().with_radius(large)).unwrap();
        let others = (0..32).step_by(3).map(|agent| (AgentId(agent).into(), other));
        let large_ones = [indexed.targets()[0].id().into()].into_iter().chain(indexed.bystanders().first().map(|it| it.id().into()));
        others.chain(large_ones.map(|body| (body, large))).for_each(|(body, def)| _ = indexed.apply(&Edit::SetBody { body, def }).unwrap());

        let enlist = squads.iter().map(|&squad| Edit::SetSquadTeam { squad, team: TeamId((squad.0 % teams) as u8) });
        let solids = (0..8).map(|target| Edit::SetSolid { target: TargetId(2 * target), solid: teams != 2 });
        let lanes = (0..).zip(&bystanders).map(|(hero, _)| Edit::ReserveLane {
            bystander: BystanderId(hero), to: Some(anchors[0]), weapon: WeaponId(weapons.len() as u16),
        });
        enlist.chain(solids).chain(lanes).for_each(|edit| _ = indexed.apply(&edit).unwrap());
        indexed.set_priority(TargetId(1), 1).unwrap();

        let mut plain = indexed.clone();
        plain.scratch.crowd.is_plain = true;
        for tick in 0..200 {
            let commands: Vec<_> = squads.iter().map(|&squad| {
                let turn = tick / 70 + squad.0;
                let direction = if turn % 2 == 0 { Vec2::ZERO } else { Vec2::from_angle(turn as f32) };
                (squad, Command::walk(direction).with_aim(if turn % 5 == 0 { Aim::Manual(turn as f32 * 50.0) } else { Aim::Auto }))
            }).collect();
            prop_assert_eq!(indexed.step(&commands), plain.step(&commands));
            prop_assert!(indexed.state == plain.state && indexed.decisions == plain.decisions);
        }
    }
}
