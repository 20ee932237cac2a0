//! Weapons and bodies as data: what can be said of each, and the named lists that a simulation keeps of them.

pub(crate) mod body_def;
pub(crate) mod catalogue;
pub(crate) mod weapon_def;

use core::ops::RangeInclusive;

/// A field of a [`WeaponDef`](crate::WeaponDef) or a [`BodyDef`](crate::BodyDef) is out of range, or is not a number.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{field} must be from {min} to {max}, not {value}")]
#[non_exhaustive]
pub struct DefError {
    /// The field's name.
    pub field: &'static str,
    /// The value that was refused.
    pub value: f32,
    /// The least that is allowed.
    pub min: f32,
    /// The most that is allowed.
    pub max: f32,
}

/// Checks a field, if it is set.
fn check(field: &'static str, value: Option<f32>, range: RangeInclusive<f32>) -> Result<(), DefError> {
    match value {
        Some(value) if !range.contains(&value) => {
            Err(DefError { field, value, min: *range.start(), max: *range.end() })
        }
        _ => Ok(()),
    }
}
