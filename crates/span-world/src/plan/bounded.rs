//! Reading a list that stops at its limit, so that a huge file is refused before it is all in memory.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

pub(super) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>, const LIMIT: usize>(
    reader: D,
) -> Result<Vec<T>, D::Error> {
    reader.deserialize_seq(Bounded(LIMIT, PhantomData))
}

struct Bounded<T>(usize, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == self.0 {
                return Err(A::Error::custom(format_args!("is past the limit of {} items", self.0)));
            }
            list.push(item);
        }
        Ok(list)
    }
}
