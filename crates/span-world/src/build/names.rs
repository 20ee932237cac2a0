//! Resolving references to the items of one list.

use alloc::{collections::BTreeMap, string::String};

use crate::{Fault, plan::Ref};

pub(super) struct Names {
    kind: &'static str,
    count: usize,
    indices: BTreeMap<String, usize>,
}

impl Names {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, count: 0, indices: BTreeMap::new() }
    }

    /// Takes in the next item.
    pub fn add(&mut self, name: Option<&str>) -> Result<(), Fault> {
        self.count += 1;
        match name {
            Some(name) if self.indices.insert(name.into(), self.count - 1).is_some() => {
                Err(Fault::Duplicate(name.into()))
            }
            _ => Ok(()),
        }
    }

    /// The index of one of the items so far.
    pub fn find(&self, reference: &Ref) -> Result<usize, Fault> {
        let index = match reference {
            Ref::Index(index) => Some(*index).filter(|&index| index < self.count),
            Ref::Name(name) => self.indices.get(name).copied(),
        };
        index.ok_or_else(|| Fault::Unknown { kind: self.kind, reference: reference.clone() })
    }
}
