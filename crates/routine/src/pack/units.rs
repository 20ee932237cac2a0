//! Converts a file's decimals to integers, so that one long step gives the same state as many short ones.

use crate::{
    Fault, TICKS_PER_MINUTE,
    time::{TICKS_PER_DAY, TICKS_PER_HOUR},
};

/// The level of a full need. A change of 0.0001 an hour is then 1 a tick.
pub(crate) const FULL: i64 = 6_000_000;
/// A weight, a share or a factor of 1.
pub(crate) const ONE: i64 = 1000;
/// One point of a skill.
pub(crate) const POINT: i64 = 1_000_000;

const MINUTES_PER_DAY: f64 = (TICKS_PER_DAY / TICKS_PER_MINUTE) as f64;

pub(super) fn scaled(key: &'static str, found: f64, [min, max]: [f64; 2], unit: i64) -> Result<i64, Fault> {
    if !(min..=max).contains(&found) {
        return Err(Fault::Range { key, min, max, found });
    }
    let scaled = found * unit as f64;
    Ok((scaled + 0.5f64.copysign(scaled)) as i64)
}

/// Two numbers, of which the second is not below the first.
pub(super) fn range(
    key: &'static str,
    [low, high]: [f64; 2],
    within: [f64; 2],
    unit: i64,
) -> Result<[i64; 2], Fault> {
    Ok([scaled(key, low, within, unit)?, scaled(key, high, [low, within[1]], unit)?])
}

/// Minutes, up to a day, as ticks.
pub(super) fn ticks(key: &'static str, minutes: f64, least: f64) -> Result<u64, Fault> {
    scaled(key, minutes, [least, MINUTES_PER_DAY], TICKS_PER_MINUTE as i64).map(i64::unsigned_abs)
}

pub(super) fn weight(key: &'static str, weight: f64) -> Result<i64, Fault> {
    scaled(key, weight, [0.0, 1000.0], ONE)
}

pub(super) fn factor(key: &'static str, factor: Option<f64>) -> Result<i64, Fault> {
    scaled(key, factor.unwrap_or(1.0), [0.0, 10.0], ONE)
}

/// A need's change in an hour, as its change in a tick.
pub(super) fn rate(key: &'static str, per_hour: f64) -> Result<i64, Fault> {
    scaled(key, per_hour, [0.0, 60.0], FULL / TICKS_PER_HOUR as i64)
}
