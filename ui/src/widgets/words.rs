//! Numbers and times as a person would write them.

use std::fmt::Display;
use std::time::Duration;

/// `12,345`
pub fn number(n: impl Display) -> String {
    let digits = n.to_string();
    let mut grouped = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if (digits.len() - i).is_multiple_of(3) && grouped.ends_with(|c: char| c.is_ascii_digit()) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 page`, `2,000 pages`, for nouns that take a plain s.
pub fn count(n: impl Display, noun: &str) -> String {
    let n = number(n);
    format!("{n} {noun}{}", if n == "1" { "" } else { "s" })
}

/// `40 s`, `12 min`, `2 h 5 min`
pub fn duration(time: Duration) -> String {
    let minutes = time.as_secs().saturating_add(30) / 60;
    match time.as_secs() {
        seconds @ 0..90 => format!("{} s", seconds.max(1)),
        _ if minutes < 60 => format!("{minutes} min"),
        _ => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_naturally() {
        assert_eq!(
            [number(0), number(999), number(-123_456), number(1_234_567)],
            ["0", "999", "-123,456", "1,234,567"]
        );
        assert_eq!([count(1, "page"), count(2000, "page")], ["1 page", "2,000 pages"]);
        assert_eq!(
            [0, 89, 700, 7500].map(|s| duration(Duration::from_secs(s))),
            ["1 s", "89 s", "12 min", "2 h 5 min"]
        );
    }
}
