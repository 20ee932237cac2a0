//! Weapons and bodies as data: what can be said of each, and the named lists that a simulation keeps of them.

pub(crate) mod body_def;
pub(crate) mod catalogue;
mod figures;
pub(crate) mod modifier;
pub(crate) mod weapon_def;

use core::ops::RangeInclusive;

/// The most weapons, and the most bodies, that a host may define in one simulation.
pub(super) const MAX_DEFINITIONS: usize = 256;
/// The longest name, in characters.
pub(super) const MAX_NAME: usize = 40;

/// Why a [`WeaponDef`](crate::WeaponDef), a [`BodyDef`](crate::BodyDef) or a [`Modifier`](crate::Modifier) was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DefError {
    /// A field is out of range, or is not a number.
    #[error("{field} must be from {min} to {max}, not {value}")]
    OutOfRange {
        /// The field's name.
        field: &'static str,
        /// The value that was refused.
        value: f32,
        /// The least that is allowed.
        min: f32,
        /// The most that is allowed.
        max: f32,
    },
    /// A blade has a field that only guns have, or a gun one that only blades have.
    #[error("{0} does not apply to this kind of weapon")]
    WrongKind(&'static str),
    /// The simulation holds as many definitions of this kind as it can.
    #[error("at most {MAX_DEFINITIONS} weapons and {MAX_DEFINITIONS} bodies can be defined")]
    TooMany,
    /// The name is empty or too long.
    #[error("a name has from 1 to {MAX_NAME} characters")]
    NameLength,
    /// Another definition of this kind has the name.
    #[error("the name is taken")]
    NameTaken,
    /// A shell was given `pierce`, `bounces` or `chains`.
    #[error("a shell has no further legs, so it takes no {0}")]
    ShellWithLegs(&'static str),
    /// A gun with no blast was given `lob`.
    #[error("only a shell can be lobbed, so lob needs a blast_radius")]
    LobWithoutBlast,
    /// The body or the squad holds as many modifiers as it can.
    #[error("a body or a squad holds at most {} modifiers", modifier::Modifier::MAX_HELD)]
    TooManyModifiers,
}

/// Checks a field, if it is set.
pub(crate) fn check(
    field: &'static str,
    value: Option<f32>,
    range: RangeInclusive<f32>,
) -> Result<(), DefError> {
    match value {
        Some(value) if !range.contains(&value) => {
            Err(DefError::OutOfRange { field, value, min: *range.start(), max: *range.end() })
        }
        _ => Ok(()),
    }
}

pub(super) fn check_name(name: &str) -> Result<(), DefError> {
    if (1..=MAX_NAME).contains(&name.chars().count()) { Ok(()) } else { Err(DefError::NameLength) }
}
