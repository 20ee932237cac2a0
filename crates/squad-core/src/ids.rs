//! Names for things. Each kind counts up from 0, and a number is never used twice.

use core::fmt;

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident($number:ty) $noun:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        pub struct $id(pub(crate) $number);

        impl $id {
            /// The id with this number, for reading one back from a file or a network.
            pub const fn from_number(number: $number) -> Self {
                Self(number)
            }

            /// The id's number.
            pub const fn number(self) -> $number {
                self.0
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{} {}", $noun, self.0)
            }
        }
    )*};
}

ids! {
    /// Names a [`Squad`](crate::Squad).
    SquadId(u32) "squad";
    /// Names an [`Agent`](crate::Agent), across all squads.
    AgentId(u32) "agent";
    /// Names a [`Target`](crate::Target).
    TargetId(u32) "target";
    /// Names a [`Bystander`](crate::Bystander).
    BystanderId(u32) "bystander";
    /// Names a [`Bullet`](crate::Bullet).
    BulletId(u64) "bullet";
    /// Names a kind of weapon: the rifle, the blade, or a [`WeaponDef`](crate::WeaponDef) that was defined.
    WeaponId(u16) "weapon";
    /// Names a kind of body: the plain one, or a [`BodyDef`](crate::BodyDef) that was defined.
    BodyDefId(u16) "body definition";
    /// Names a side in a fight. You pick the numbers, and every squad is on team 0 unless told.
    TeamId(u8) "team";
}

#[expect(clippy::derivable_impls, reason = "the macro declares the other ids too, which have no default")]
impl Default for TeamId {
    fn default() -> Self {
        Self(0)
    }
}

impl TeamId {
    /// Whether this team's fire is guarded against a friend of `team`. One of no team is a friend to all.
    #[inline]
    pub(crate) fn protects(self, team: Option<Self>) -> bool {
        team.is_none_or(|team| team == self)
    }
}

impl WeaponId {
    /// The gun that follows the tuning in everything.
    pub const RIFLE: Self = Self(0);
    /// The blade that follows the `blade_*` parameters in everything.
    pub const BLADE: Self = Self(1);
}

impl BodyDefId {
    /// The body that follows the tuning in everything.
    pub const PLAIN: Self = Self(0);
}

/// Names any body: an agent, a bystander or a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum BodyId {
    /// An agent of any squad.
    Agent(AgentId),
    /// A bystander.
    Bystander(BystanderId),
    /// A target.
    Target(TargetId),
}

impl BodyId {
    /// Stands for a shooter that is no body. The last id is never given out.
    pub(crate) const NOBODY: Self = Self::Bystander(BystanderId(u32::MAX));

    /// The same body as a target, if it is one.
    pub fn target(self) -> Option<TargetId> {
        if let Self::Target(id) = self { Some(id) } else { None }
    }

    /// The same body as an agent, if it is one.
    #[inline]
    pub fn agent(self) -> Option<AgentId> {
        if let Self::Agent(id) = self { Some(id) } else { None }
    }

    /// Its number among the bodies of its kind.
    #[inline]
    pub fn number(self) -> u32 {
        match self {
            Self::Agent(AgentId(number))
            | Self::Bystander(BystanderId(number))
            | Self::Target(TargetId(number)) => number,
        }
    }
}

impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agent(id) => id.fmt(f),
            Self::Bystander(id) => id.fmt(f),
            Self::Target(id) => id.fmt(f),
        }
    }
}

impl From<AgentId> for BodyId {
    fn from(id: AgentId) -> Self {
        Self::Agent(id)
    }
}

impl From<BystanderId> for BodyId {
    fn from(id: BystanderId) -> Self {
        Self::Bystander(id)
    }
}

impl From<TargetId> for BodyId {
    fn from(id: TargetId) -> Self {
        Self::Target(id)
    }
}

/// Names a whole squad, or one body. Any of their ids converts into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Who {
    /// A squad.
    Squad(SquadId),
    /// One body.
    Body(BodyId),
}

impl From<SquadId> for Who {
    fn from(id: SquadId) -> Self {
        Self::Squad(id)
    }
}

impl<Id: Into<BodyId>> From<Id> for Who {
    fn from(id: Id) -> Self {
        Self::Body(id.into())
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Squad(id) => id.fmt(f),
            Self::Body(id) => id.fmt(f),
        }
    }
}

/// Who fired a bullet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Author {
    /// A body, which may have died since.
    Body(BodyId),
    /// No body: the host fired from a bare point.
    Turret,
}

impl Author {
    /// The body, unless it was a turret.
    #[inline]
    pub fn body(self) -> Option<BodyId> {
        if let Self::Body(id) = self { Some(id) } else { None }
    }

    /// The agent, if it was one.
    #[inline]
    pub fn agent(self) -> Option<AgentId> {
        self.body()?.agent()
    }
}

impl<Id: Into<BodyId>> From<Id> for Author {
    fn from(id: Id) -> Self {
        Self::Body(id.into())
    }
}

impl PartialEq<AgentId> for Author {
    fn eq(&self, agent: &AgentId) -> bool {
        self.agent() == Some(*agent)
    }
}

impl fmt::Display for Author {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Body(id) => id.fmt(f),
            Self::Turret => f.write_str("a turret"),
        }
    }
}

/// Where a shot that the host asks for comes from. Any body's id converts into it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Muzzle {
    /// A body, wherever it is once it has moved.
    Body(BodyId),
    /// A turret or a trap.
    Point {
        /// Where it is.
        pos: glam::Vec2,
        /// The team that it fires for. With none it spares only neutrals, as a target with no team does.
        team: Option<TeamId>,
    },
}

impl<Id: Into<BodyId>> From<Id> for Muzzle {
    fn from(id: Id) -> Self {
        Self::Body(id.into())
    }
}
