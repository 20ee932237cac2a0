//! The modifiers that one body or squad holds, and what they come to.

use alloc::{sync::Arc, vec::Vec};
use core::ops::RangeInclusive;

use crate::{
    kinds::{
        DefError,
        modifier::{Modifier, Stat},
    },
    math::mix,
    time::{TICK, to_ticks},
};

/// A product of modifiers is capped here, which is beyond every range and keeps the arithmetic finite.
const LARGEST_PRODUCT: f64 = 1e20;

/// A modifier that has been given.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Held {
    pub name: Arc<str>,
    pub stat: Stat,
    pub add: f32,
    pub multiply: f32,
    /// The last tick in which it applies.
    pub until: Option<u64>,
}

impl Held {
    pub fn new(modifier: &Modifier, now: u64) -> Self {
        let Modifier { ref name, stat, add, multiply, seconds } = *modifier;
        let until = seconds.map(|seconds| now.saturating_add(to_ticks(seconds).into()));
        Self { name: name.clone(), stat, add, multiply, until }
    }

    /// The modifier with the time that it has left.
    pub fn as_of(&self, now: u64) -> Modifier {
        let Self { ref name, stat, add, multiply, until } = *self;
        let seconds = until.map(|until| until.saturating_sub(now) as f32 * TICK);
        Modifier { name: name.clone(), stat, add, multiply, seconds }
    }

    fn key(&self) -> (Stat, &str) {
        (self.stat, &self.name)
    }

    fn hash(&self) -> u64 {
        let numbers = [self.add, self.multiply].map(|number| u64::from((number + 0.0).to_bits()));
        let words = [self.stat as u64, self.until.unwrap_or(u64::MAX)].into_iter().chain(numbers);
        words.chain(self.name.bytes().map(u64::from)).fold(0, mix)
    }
}

/// Clones share the list, and its hash and its first end are kept beside it. So a tick costs the same however long it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Modifiers(Option<Arc<List>>);

#[derive(Clone, Debug, Default, PartialEq)]
struct List {
    /// In order of stat and name, so that sums round the same way whatever order they were given in.
    held: Vec<Held>,
    /// The exclusive or of each one's hash.
    hash: u64,
    first_end: Option<u64>,
}

impl Modifiers {
    pub fn held(&self) -> &[Held] {
        self.0.as_ref().map_or(&[], |list| &list.held)
    }

    pub fn hash(&self) -> u64 {
        self.0.as_ref().map_or(0, |list| list.hash)
    }

    /// The last tick of the first that ends by itself.
    pub fn first_end(&self) -> Option<u64> {
        self.0.as_ref()?.first_end
    }

    /// Adds a modifier that has been checked, in place of any with its name and stat.
    pub fn give(&mut self, new: Held) -> Result<(), DefError> {
        let place = self.held().binary_search_by(|held| held.key().cmp(&new.key()));
        if place.is_err() && self.held().len() == Modifier::MAX_HELD {
            return Err(DefError::TooManyModifiers);
        }
        let list = Arc::make_mut(self.0.get_or_insert_default());
        list.hash ^= new.hash();
        match place {
            Ok(index) => list.hash ^= core::mem::replace(&mut list.held[index], new).hash(),
            Err(index) => list.held.insert(index, new),
        }
        list.first_end = list.held.iter().filter_map(|held| held.until).min();
        Ok(())
    }

    pub fn remove(&mut self, is_removed: impl Fn(&Held) -> bool) {
        let Some(list) = self.0.as_mut().map(Arc::make_mut) else { return };
        list.hash ^=
            list.held.extract_if(.., |held| is_removed(held)).fold(0, |hash, held| hash ^ held.hash());
        list.first_end = list.held.iter().filter_map(|held| held.until).min();
        self.0.take_if(|list| list.held.is_empty());
    }

    /// Each that changes a stat.
    pub fn of(&self, stat: Stat) -> &[Held] {
        let held = self.held();
        &held[held.partition_point(|it| it.stat < stat)..held.partition_point(|it| it.stat <= stat)]
    }
}

/// What the modifiers of one stat come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Total {
    add: f32,
    multiply: f32,
}

impl Total {
    pub const NONE: Self = Self { add: 0.0, multiply: 1.0 };

    pub fn of<'a>(modifiers: impl Iterator<Item = &'a Held>) -> Self {
        // The product's exponent is kept apart, so that a long run of large factors can be undone by small ones.
        let (mut add, mut fraction, mut exponent) = (0.0, 1.0, 0);
        for held in modifiers {
            let (rest, shift) = libm::frexp(fraction * f64::from(held.multiply));
            (add, fraction, exponent) = (add + f64::from(held.add), rest, exponent + shift);
        }
        Self { add: add as f32, multiply: libm::scalbn(fraction, exponent).min(LARGEST_PRODUCT) as f32 }
    }

    pub fn apply(self, figure: f32, range: RangeInclusive<f32>) -> f32 {
        ((figure + self.add) * self.multiply).clamp(*range.start(), *range.end()) + 0.0
    }
}

/// All the modifiers that apply to one body.
#[derive(Clone, Copy)]
pub(crate) struct Applied<'a> {
    pub own: &'a Modifiers,
    pub of_squad: &'a Modifiers,
}

impl Applied<'_> {
    pub const NONE: Self = Self { own: &Modifiers(None), of_squad: &Modifiers(None) };

    pub fn total(self, stat: Stat) -> Total {
        Total::of(self.own.of(stat).iter().chain(self.of_squad.of(stat)))
    }

    pub fn is_empty(self) -> bool {
        self.own.0.is_none() && self.of_squad.0.is_none()
    }

    pub fn for_body(self) -> BodyTotals {
        let lasting = self.own.of(Stat::Speed).iter().filter(|held| held.until.is_none());
        BodyTotals {
            speed: self.total(Stat::Speed),
            usual_speed: Total::of(lasting.chain(self.of_squad.of(Stat::Speed))),
            hp: self.total(Stat::Hp),
        }
    }
}

/// What modifiers do to a body, apart from its weapon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyTotals {
    pub speed: Total,
    /// The same without the passing effects on this body alone.
    pub usual_speed: Total,
    pub hp: Total,
}

impl Default for BodyTotals {
    fn default() -> Self {
        Self { speed: Total::NONE, usual_speed: Total::NONE, hp: Total::NONE }
    }
}
