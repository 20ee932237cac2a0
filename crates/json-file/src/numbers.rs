//! Numbers as other programs rewrite them. JavaScript and jq keep 53 bits, and many a writer spells 3 as `3.0`.

use serde_json::{Value, json};

const LARGEST_EXACT: u64 = 1 << 53;
/// The one key of an object that stands for a larger integer, which it holds as text.
const INTEGER: &str = "$integer";

/// Turns each integer that a float cannot hold into text.
pub(crate) fn wrap_large(value: &mut Value) {
    match value {
        Value::Number(number)
            if number.as_i128().is_some_and(|it| it.unsigned_abs() > LARGEST_EXACT.into()) =>
        {
            *value = json!({INTEGER: number.to_string()});
        }
        Value::Array(items) => items.iter_mut().for_each(wrap_large),
        Value::Object(fields) => fields.values_mut().for_each(wrap_large),
        _ => {}
    }
}

/// Undoes [`wrap_large`], and counts what it found.
pub(crate) fn unwrap_large(value: &mut Value) -> usize {
    if let Some(number) = value.get(INTEGER).and_then(|text| text.as_str()?.parse().ok()) {
        *value = Value::Number(number);
        return 1;
    }
    match value {
        Value::Array(items) => items.iter_mut().map(unwrap_large).sum(),
        Value::Object(fields) => fields.values_mut().map(unwrap_large).sum(),
        _ => 0,
    }
}

/// JSON text with each whole number spelt as an integer, and padded so that columns stay where they were.
pub(crate) fn respelt(text: &str) -> String {
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.find(|c: char| c == '"' || c == '-' || c.is_ascii_digit()) {
        let (before, token) = rest.split_at(start);
        let (token, after) = token.split_at(token_length(token));
        out += before;
        match token.parse::<f64>() {
            Ok(number) if token.contains(['.', 'e', 'E']) && is_whole(number) => {
                out += &format!("{:<1$}", number as i64, token.len());
            }
            _ => out += token,
        }
        rest = after;
    }
    out + rest
}

fn is_whole(number: f64) -> bool {
    number.fract() == 0.0 && number.abs() <= LARGEST_EXACT as f64 && number.to_bits() != (-0.0_f64).to_bits()
}

/// The length of the string or the number at the start of some text.
fn token_length(text: &str) -> usize {
    let Some(inside) = text.strip_prefix('"') else {
        return text.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(text.len());
    };
    let mut escaped = false;
    let closes = |byte: u8| {
        let was_escaped = escaped;
        escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    };
    inside.bytes().position(closes).map_or(text.len(), |end| end + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_numbers_outside_strings_are_respelt() {
        let text = r#"{"a\"3.0\\": [3.0, -2.00, 1e3, 2.5, -0.0, 1e300, true, "é 4.0"]}"#;
        assert_eq!(respelt(text), r#"{"a\"3.0\\": [3  , -2   , 1000, 2.5, -0.0, 1e300, true, "é 4.0"]}"#);
    }
}
