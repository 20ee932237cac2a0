//! A fingerprint of the state that is the same on every platform.

use alloc::string::String;
use core::fmt;

use glam::Vec2;
use tile_map::Cell;

use crate::{
    body::walk::{Course, Goal, WalkStatus},
    body::{
        Mover, Respawn, Side,
        agent::Errand,
        gait::{Gait, StepKind},
        swing::SwingPhase,
        table::Table,
    },
    command::{
        Aim, Command, Formation,
        order::{Fire, Order},
        packed::PackedCommand,
    },
    event::LegKind,
    ids::{AgentId, BodyDefId, BodyId, BulletId, BystanderId, SquadId, TargetId, TeamId, WeaponId, Who},
    ids::{Author, Muzzle},
    kinds::{catalogue::Catalogue, weapon_def::BulletSpeed},
    map::doors::Doors,
    map::{Map, Tile},
    math::mix,
    rules::{lane::Verdict, segment::Segment},
    safety::queue::Change,
    squad::SquadState,
    stats::Tuned,
    stats::modifiers::Modifiers,
    tuning::mechanism::Without,
};

/// A fingerprint of everything that decides a simulation's future. It prints as 16 hexadecimal digits.
///
/// It finds accidents such as a desynchronised peer. It is no defence against a forger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(u64);

impl StateHash {
    pub(crate) fn of(value: &impl Feed) -> Self {
        let mut digest = Digest(0);
        value.feed(&mut digest);
        Self(digest.0)
    }

    /// The hash as a number.
    pub fn to_bits(self) -> u64 {
        self.0
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A hash in the making.
pub(crate) struct Digest(u64);

impl Digest {
    /// Closes a record, so that its fields cannot be taken for those of the record around it.
    pub const END_OF_RECORD: u64 = 0;

    /// The number that stands for a field's name.
    pub const fn of_name(name: &str) -> u64 {
        let (mut hash, mut rest) = (0, name.as_bytes());
        while let [first, others @ ..] = rest {
            (hash, rest) = (mix(hash, *first as u64), others);
        }
        hash
    }
}

/// A value that can be stirred into a hash. Records get this from their schema.
pub(crate) trait Feed {
    fn feed(&self, digest: &mut Digest);
}

impl Feed for u64 {
    #[inline]
    fn feed(&self, digest: &mut Digest) {
        digest.0 = mix(digest.0, *self);
    }
}

/// Implements [`Feed`] by feeding another value that stands for this one.
macro_rules! feeds {
    ($($($kind:ty),+ => |$this:ident| $stand_in:expr;)*) => {$($(
        impl Feed for $kind {
            #[inline]
            fn feed(&self, digest: &mut Digest) {
                let $this = self;
                $stand_in.feed(digest);
            }
        }
    )+)*};
}

feeds! {
    u8, u16, u32, bool => |number| u64::from(*number);
    i32 => |number| number.cast_unsigned();
    // Adding zero turns -0 into 0.
    f32 => |number| (number + 0.0).to_bits();
    Vec2 => |point| (point.x, point.y);
    Cell => |cell| (cell.x as u32, cell.y as u32);
    Segment => |segment| (segment.start(), segment.end());
    SquadId, AgentId, TargetId, BystanderId, BulletId, WeaponId, BodyDefId, TeamId => |id| id.number();
    // An enum only ever gains variants at its end, so these numbers do not change.
    Errand, Formation, SquadState, SwingPhase, Fire, Tile, LegKind, WalkStatus, Course => |variant| *variant as u32;
    Without => |without| without.0;
    Map, Doors, Modifiers => |whole| whole.hash();
    Aim => |aim| match *aim {
        Aim::Auto => None,
        Aim::Manual(degrees) => Some(degrees),
    };
    String => |text| Digest::of_name(text);
    BulletSpeed => |speed| speed.tiles_per_second();
    Respawn => |respawn| match *respawn {
        Respawn::WhereLastPlaced => (0_u32, None),
        Respawn::At { pos } => (1, Some(pos)),
        Respawn::Never => (2, None),
    };
    Order => |order| match *order {
        Order::GoTo { goal } => (0_u32, (Some(goal), None)),
        Order::Stop => (1, (None, None)),
        Order::Engage { goal } => (2, (Some(goal), None)),
        Order::Follow { leader } => (3, (None, Some(leader))),
    };
    Command => |command| PackedCommand::from(*command).to_bytes();
    Side => |side| (*side == Side::Wild, side.team());
    Mover => |mover| match *mover {
        Mover::Squad => (None, (None, None)),
        Mover::Host(to) => (Some(to), (None, None)),
        Mover::Drift(drift) => (None, (Some(drift), None)),
        Mover::Walk(walking) => (None, (None, Some(walking))),
    };
    Goal => |goal| match *goal {
        Goal::Point(point) => (Some(point), (None, None)),
        Goal::Body(id) => (None, (Some(id), None)),
        Goal::Team(team) => (None, (None, Some(team))),
    };
    Author => |author| author.body();
    Muzzle => |muzzle| match *muzzle {
        Muzzle::Body(id) => (Some(id), None),
        Muzzle::Point { pos, team } => (None, Some((pos, team))),
    };
    Who => |who| match *who {
        Who::Squad(id) => (Some(id), None),
        Who::Body(id) => (None, Some(id)),
    };
    BodyId => |id| match *id {
        BodyId::Agent(id) => (0_u32, id.number()),
        BodyId::Bystander(id) => (1, id.number()),
        BodyId::Target(id) => (2, id.number()),
    };
    Verdict => |verdict| match *verdict {
        Verdict::Clear => (0_u32, None),
        Verdict::Range => (1, None),
        Verdict::Wall => (2, None),
        Verdict::Ally(id) => (3, Some(id)),
        Verdict::Guard(id) => (4, Some(id)),
        Verdict::TooClose => (5, None),
        Verdict::NeverArms => (6, None),
        Verdict::Foe(id) => (7, Some(id)),
    };
    Gait => |gait| match *gait {
        Gait::Steering => (0_u32, None),
        Gait::Straggling => (1, None),
        Gait::Stepping(step) => (2, Some(step)),
        Gait::Waiting => (3, None),
        Gait::ClosedUp => (4, None),
        Gait::Tangled => (5, None),
    };
    StepKind => |kind| match *kind {
        StepKind::Onward => (0_u32, None),
        StepKind::Aside => (1, None),
        StepKind::Past(other) => (2, Some(other)),
    };
}

impl Feed for Tuned {
    fn feed(&self, digest: &mut Digest) {
        self.0.changes().for_each(|(param, value)| (Digest::of_name(param.name()), value).feed(digest));
        Digest::END_OF_RECORD.feed(digest);
    }
}

impl Feed for Change {
    fn feed(&self, digest: &mut Digest) {
        match *self {
            Self::Wound { body, amount, by } => (0_u32, (body, (amount, by))).feed(digest),
            Self::Enter(who) => (1_u32, who).feed(digest),
            Self::Sides(who) => (2_u32, who).feed(digest),
            Self::Place { body, pos } => (3_u32, (body, pos)).feed(digest),
            Self::Tile { cell, tile } => (4_u32, (cell, tile)).feed(digest),
            Self::Tuning { waited } => (5_u32, waited).feed(digest),
            Self::Grow(body) => (6_u32, body).feed(digest),
            Self::Join { agent, squad } => (7_u32, (agent, squad)).feed(digest),
            Self::Respawn { target, pos } => (8_u32, (target, pos)).feed(digest),
            Self::Blast { pos, radius, damage, by } => (9_u32, ((pos, radius), (damage, by))).feed(digest),
            Self::Door(cell) => (10_u32, cell).feed(digest),
            Self::Fire { from, weapon, to } => (11_u32, (from, (weapon, to))).feed(digest),
        }
    }
}

impl<T: Feed> Feed for Table<T> {
    fn feed(&self, digest: &mut Digest) {
        (self.issued, self.waiting().len() as u64).feed(digest);
        self.all().feed(digest);
    }
}

impl<T: Feed> Feed for Catalogue<T> {
    fn feed(&self, digest: &mut Digest) {
        self.0.feed(digest);
    }
}

impl<A: Feed, B: Feed> Feed for (A, B) {
    fn feed(&self, digest: &mut Digest) {
        self.0.feed(digest);
        self.1.feed(digest);
    }
}

impl<T: Feed> Feed for Option<T> {
    fn feed(&self, digest: &mut Digest) {
        self.as_slice().feed(digest);
    }
}

impl<T: Feed> Feed for [T] {
    fn feed(&self, digest: &mut Digest) {
        (self.len() as u64).feed(digest);
        self.iter().for_each(|item| item.feed(digest));
    }
}
