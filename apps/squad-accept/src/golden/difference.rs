//! Where two JSON values differ, in words.

use serde_json::Value;

/// Goldens hold three decimal places, so two roundings of one number may be this far apart.
const TOLERANCE: f64 = 0.0015;

/// Adds a line for each leaf that differs, named by its path.
pub fn list(path: &str, golden: &Value, actual: &Value, lines: &mut Vec<String>) {
    match (golden, actual) {
        (Value::Object(ours), Value::Object(theirs)) => {
            for key in ours.keys().chain(theirs.keys().filter(|key| !ours.contains_key(*key))) {
                list(&format!("{path}.{key}"), &golden[key], &actual[key], lines);
            }
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            for index in 0..ours.len().max(theirs.len()) {
                list(&format!("{path}[{index}]"), &golden[index], &actual[index], lines);
            }
        }
        _ if golden == actual => {}
        _ if golden.as_f64().zip(actual.as_f64()).is_some_and(|(a, b)| (a - b).abs() < TOLERANCE) => {}
        _ => lines.push(format!("{path}: the golden has {golden}, and the code gives {actual}")),
    }
}
