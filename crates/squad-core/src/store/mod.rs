//! The stored form of the world, which snapshots and the hash both go through, and the frozen forms of older versions.

#[cfg(feature = "serde")]
mod check;
pub(crate) mod hash;
#[cfg(feature = "serde")]
mod input;
mod record;
mod schema;
#[cfg(feature = "serde")]
pub(crate) mod snapshot;
#[cfg(feature = "serde")]
mod version_1;
#[cfg(feature = "serde")]
mod version_2;
