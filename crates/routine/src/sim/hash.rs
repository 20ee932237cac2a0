//! A fingerprint of the state.

use core::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::Sim;

/// A field that version 1 saves lack. Its default is left out of the hash, so that those saves keep their hashes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Added<T>(pub T);

impl<T: Hash + Default + PartialEq> Hash for Added<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if self.0 != T::default() {
            self.0.hash(hasher);
        }
    }
}

impl Sim {
    /// A hash of the whole state. Two runs of one build that have the same pack and hash have the same future.
    pub fn hash(&self) -> u64 {
        let mut hasher = Fnv(0xCBF2_9CE4_8422_2325);
        self.state.hash(&mut hasher);
        hasher.finish()
    }
}

/// FNV-1a, with lengths and tags widened so that the size of a pointer does not matter.
struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        self.0 =
            bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
