//! Turning the names by which definitions refer to each other into ids.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec::Vec,
};

use crate::{DefinitionId, Definitions, Fault, Kind, PackError, definitions::Named};

const MAX_LETTERS: usize = 64;
const MAX_PERSONAL_NAMES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Names(BTreeMap<Kind, List>);

#[derive(Clone, Debug, Default)]
struct List {
    names: Vec<String>,
    indices: BTreeMap<String, usize>,
}

impl Names {
    /// Also checks each list's length against its limit, before anything is built from it.
    pub fn new(defs: &Definitions) -> Result<Self, PackError> {
        let mut names = Self::default();
        names.define(&defs.holidays, 366)?;
        names.define(&defs.periods, 24)?;
        names.define(&defs.shifts, 64)?;
        names.define(&defs.meals, 64)?;
        names.define(&defs.needs, 16)?;
        // A person's traits are the bits of one word.
        names.define(&defs.traits, u32::BITS as usize)?;
        names.define(&defs.skills, 64)?;
        names.define(&defs.works, 256)?;
        names.define(&defs.rooms, 256)?;
        names.define(&defs.places, 1024)?;
        names.define(&defs.actions, 128)?;
        names.define(&defs.groups, 1024)?;
        names.define(&defs.bookings, 10_000)?;
        names.add(Kind::Role, defs.roles.iter().map(|role| &**role), 64)?;
        let things: BTreeSet<&String> = defs.rooms.iter().flat_map(|room| room.things.keys()).collect();
        names.add(Kind::Thing, things.into_iter().map(|thing| &**thing), 256)?;
        for list in [&defs.first_names, &defs.last_names] {
            if list.len() > MAX_PERSONAL_NAMES {
                return Err(Fault::Limit(MAX_PERSONAL_NAMES, "names in a list").in_kind(Kind::Name));
            }
            for name in list {
                check_definition_name(Kind::Name, name)?;
            }
        }
        Ok(names)
    }

    fn define<D: Named>(&mut self, defs: &[D], limit: usize) -> Result<(), PackError> {
        self.add(D::KIND, defs.iter().map(D::name), limit)
    }

    fn add<'a>(
        &mut self,
        kind: Kind,
        names: impl ExactSizeIterator<Item = &'a str>,
        limit: usize,
    ) -> Result<(), PackError> {
        if names.len() > limit {
            return Err(Fault::Limit(limit, "definitions").in_kind(kind));
        }
        let list = self.0.entry(kind).or_default();
        for (index, name) in names.enumerate() {
            check_definition_name(kind, name)?;
            if list.indices.insert(name.into(), index).is_some() {
                return Err(Fault::Duplicate.in_definition(kind, name));
            }
            list.names.push(name.into());
        }
        Ok(())
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.0.get(&kind).map_or(0, |list| list.names.len())
    }

    pub fn name<I: DefinitionId>(&self, id: I) -> &str {
        self.0.get(&I::KIND).and_then(|list| list.names.get(id.number())).map_or("", |name| name)
    }

    pub fn id<I: DefinitionId>(&self, name: &str) -> Result<I, Fault> {
        let index = self.0.get(&I::KIND).and_then(|list| list.indices.get(name));
        index.map(|&index| I::nth(index)).ok_or_else(|| Fault::Unknown(I::KIND, shortened(name)))
    }

    pub fn optional<I: DefinitionId>(&self, name: &Option<String>) -> Result<Option<I>, Fault> {
        name.as_deref().map(|name| self.id(name)).transpose()
    }

    /// In the order given, each once.
    pub fn all<I: DefinitionId>(&self, names: &[String]) -> Result<Vec<I>, Fault> {
        let mut seen = BTreeSet::new();
        names.iter().filter(|&name| seen.insert(name)).map(|name| self.id(name)).collect()
    }
}

/// Builds something from each definition, and puts the definition's name on any fault.
pub(super) fn each<D: Named, T>(
    defs: &[D],
    mut build: impl FnMut(&D) -> Result<T, Fault>,
) -> Result<Vec<T>, PackError> {
    defs.iter().map(|def| build(def).map_err(|fault| fault.in_definition(D::KIND, def.name()))).collect()
}

/// Names are shown as they are, so none may hold anything that could drive a terminal.
pub(crate) fn check_name(name: &str) -> Result<(), Fault> {
    if name.trim().is_empty() || name.chars().any(char::is_control) {
        return Err(Fault::Rule("a name may not be blank, or hold a control character"));
    }
    Ok(())
}

fn check_definition_name(kind: Kind, name: &str) -> Result<(), PackError> {
    let short =
        name.chars().nth(MAX_LETTERS).map_or(Ok(()), |_| Err(Fault::Limit(MAX_LETTERS, "characters")));
    short.and_then(|()| check_name(name)).map_err(|fault| fault.in_definition(kind, &shortened(name)))
}

pub(super) fn shortened(text: &str) -> String {
    text.chars().take(MAX_LETTERS + 1).collect()
}
