//! A list of named definitions, in which a definition's place is its id.

use alloc::{string::String, sync::Arc};

use super::{DefError, MAX_DEFINITIONS, check_name};

pub(crate) trait Definition: Copy + Default + 'static {
    /// The first ids, which every simulation has.
    const BUILT_IN: &[(&str, Self)];

    fn check(&self) -> Result<(), DefError>;
}

/// The definitions that a host added. Clones of a simulation share them.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub(crate) struct Catalogue<T>(pub Arc<[(String, T)]>);

impl<T: Definition> Catalogue<T> {
    /// Every definition with its name, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (&str, T)> {
        let built_in = T::BUILT_IN.iter().copied();
        built_in.chain(self.0.iter().map(|(name, def)| (&**name, *def)))
    }

    pub fn get(&self, id: u16) -> Option<(&str, T)> {
        match usize::from(id).checked_sub(T::BUILT_IN.len()) {
            Some(index) => self.0.get(index).map(|(name, def)| (&**name, *def)),
            None => Some(T::BUILT_IN[usize::from(id)]),
        }
    }

    /// Checks a definition, adds it, and returns its id.
    pub fn add(&mut self, name: &str, def: T) -> Result<u16, DefError> {
        def.check()?;
        if self.0.len() == MAX_DEFINITIONS {
            return Err(DefError::TooMany);
        }
        check_name(name)?;
        if self.iter().any(|(taken, _)| taken == name) {
            return Err(DefError::NameTaken);
        }
        self.0 = self.0.iter().cloned().chain([(name.into(), def)]).collect();
        Ok((T::BUILT_IN.len() + self.0.len() - 1) as u16)
    }
}

/// What is read back is checked as what a host adds is.
#[cfg(feature = "serde")]
impl<'de, T: Definition + serde::Deserialize<'de>> serde::Deserialize<'de> for Catalogue<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut catalogue = Self::default();
        for (name, def) in alloc::vec::Vec::<(String, T)>::deserialize(deserializer)? {
            catalogue.add(&name, def).map_err(serde::de::Error::custom)?;
        }
        Ok(catalogue)
    }
}
