//! Why a plan or a change is refused.

use alloc::string::String;
use core::ops::RangeInclusive;

use crate::World;

/// A plan that cannot be built. It prints as `item: fault`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{item}: {fault}")]
#[non_exhaustive]
pub struct PlanError {
    /// The path to what is wrong, such as `cells[3].spans[1]`.
    pub item: String,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What is wrong with one item.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The plan is of a version that this build does not know.
    #[error("is {0}, and this build reads version {known}", known = crate::Plan::VERSION)]
    Version(u64),
    /// There are too many of something.
    #[error("is past the limit of {limit} {unit}")]
    Limit {
        /// The most that are allowed.
        limit: usize,
        /// What is counted.
        unit: &'static str,
    },
    /// A number is out of range, or is not a number.
    #[error("{field} must be from {} to {}", range.start(), range.end())]
    Range {
        /// Which number.
        field: &'static str,
        /// What it may be.
        range: RangeInclusive<f32>,
    },
    /// A name or an index refers to nothing.
    #[error("there is no {kind} {reference}")]
    Unknown {
        /// What was wanted.
        kind: &'static str,
        /// What was given.
        reference: crate::plan::Ref,
    },
    /// Two items of a kind have this name.
    #[error("the name {0:?} is used twice")]
    Duplicate(String),
    /// It shares some space with another item.
    #[error("overlaps {kind}[{index}]")]
    Overlap {
        /// The list that the other item is in.
        kind: &'static str,
        /// Its place there.
        index: usize,
    },
    /// It is not wholly above the one before it.
    #[error("overlaps or is below the one before it")]
    Order,
    /// A rule of the format is broken.
    #[error("{0}")]
    Rule(&'static str),
}

/// A change that was refused, and has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A handle names nothing in this world, or something that has been removed.
    #[error("there is no such thing in this world")]
    Gone,
    /// The pool has no free place.
    #[error("the pool of {limit} is full")]
    Full {
        /// Its size.
        limit: usize,
    },
    /// A value cannot be used.
    #[error(transparent)]
    Invalid(#[from] Fault),
}

/// Any coordinate or height.
pub(crate) const PLACE: RangeInclusive<f32> = -World::EXTENT..=World::EXTENT;
/// Any length that must not vanish.
pub(crate) const LENGTH: RangeInclusive<f32> = 0.01..=World::EXTENT;
/// Any brightness.
pub(crate) const GAIN: RangeInclusive<f32> = 0.0..=100.0;
pub(crate) const SHARE: RangeInclusive<f32> = 0.0..=1.0;

pub(crate) fn within(
    field: &'static str,
    values: impl IntoIterator<Item = f32>,
    range: RangeInclusive<f32>,
) -> Result<(), Fault> {
    if values.into_iter().all(|value| range.contains(&value)) {
        Ok(())
    } else {
        Err(Fault::Range { field, range })
    }
}

pub(crate) fn at_most(count: usize, limit: usize, unit: &'static str) -> Result<(), Fault> {
    if count <= limit { Ok(()) } else { Err(Fault::Limit { limit, unit }) }
}

pub(crate) fn rule(holds: bool, broken: &'static str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::Rule(broken)) }
}

/// Names the item that a fault is in, on its way out.
pub(crate) trait Locate<T> {
    fn at(self, item: impl core::fmt::Display) -> Result<T, PlanError>;
}

impl<T> Locate<T> for Result<T, Fault> {
    fn at(self, item: impl core::fmt::Display) -> Result<T, PlanError> {
        self.map_err(|fault| PlanError { item: alloc::format!("{item}"), fault })
    }
}
