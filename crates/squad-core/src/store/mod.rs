//! The stored form of the state, which snapshots and the hash both go through.

#[cfg(feature = "serde")]
mod check;
pub(crate) mod hash;
mod record;
mod schema;
#[cfg(feature = "serde")]
pub(crate) mod snapshot;
#[cfg(feature = "serde")]
mod version_1;
