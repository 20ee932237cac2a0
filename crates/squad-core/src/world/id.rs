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
}

/// Names any body that must never be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum AllyId {
    /// An agent of any squad.
    Agent(AgentId),
    /// A bystander.
    Bystander(BystanderId),
}

impl fmt::Display for AllyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agent(id) => id.fmt(f),
            Self::Bystander(id) => id.fmt(f),
        }
    }
}
