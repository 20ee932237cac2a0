//! Printing users' text so that it cannot drive a terminal, or turn the text around it.

use std::fmt::{self, Write};

/// Prints a user's text with its control characters and direction marks escaped.
#[derive(Clone, Copy, Debug)]
pub struct Printable<T>(pub T);

impl<T: fmt::Display> fmt::Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.to_string();
        text.chars()
            .try_for_each(|c| if is_unsafe(c) { write!(f, "{}", c.escape_debug()) } else { f.write_char(c) })
    }
}

/// As [`Printable`], keeping the line breaks.
#[derive(Clone, Copy, Debug)]
pub struct PrintableLines<T>(pub T);

impl<T: fmt::Display> fmt::Display for PrintableLines<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().split_terminator('\n').try_for_each(|line| writeln!(f, "{}", Printable(line)))
    }
}

/// Prints JSON text with the same characters escaped as JSON escapes them, so that it means what it did.
#[derive(Clone, Copy, Debug)]
pub struct PrintableJson<T>(pub T);

impl<T: fmt::Display> fmt::Display for PrintableJson<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // JSON itself escapes what comes before the space, so any such character here is its layout.
        self.0.to_string().chars().try_for_each(|c| {
            if c > ' ' && is_unsafe(c) { write!(f, "\\u{:04x}", u32::from(c)) } else { f.write_char(c) }
        })
    }
}

/// The controls, Unicode's `Bidi_Control` characters, and its line and paragraph separators.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_escaped_and_letters_of_any_direction_are_not() {
        assert_eq!(Printable("a\u{202e}b\u{1b}\u{2066} שלום").to_string(), r"a\u{202e}b\u{1b}\u{2066} שלום");
        let value = serde_json::json!({"name": "a\u{202e}\u{9b}\n"});
        let printed = PrintableJson(format_args!("{value:#}")).to_string();
        assert_eq!(printed, "{\n  \"name\": \"a\\u202e\\u009b\\n\"\n}");
        assert_eq!(serde_json::from_str::<serde_json::Value>(&printed).unwrap(), value);
    }
}
