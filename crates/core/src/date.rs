//! Dates that may be known only to the month or the year.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A day, a month or a year, written `1904-01-04`, `1904-01` or `1904`. Dates sort in time order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

#[derive(Debug, thiserror::Error)]
#[error("“{0}” is not a date. Write it as 1904-01-31, 1904-01 or 1904.")]
pub struct DateError(String);

impl Date {
    /// The date, if the calendar has it.
    pub fn new(year: u16, month: Option<u8>, day: Option<u8>) -> Option<Self> {
        let exists = match (month, day) {
            (None, day) => day.is_none(),
            (Some(month), day) => {
                (1..=12).contains(&month)
                    && day.is_none_or(|day| (1..=Self::days_in_month(year, month)).contains(&day))
            }
        };
        (exists && (1..=9999).contains(&year)).then_some(Self { year, month, day })
    }

    /// The length of a month in the Gregorian calendar.
    pub fn days_in_month(year: u16, month: u8) -> u8 {
        let leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        match month {
            2 => 28 + u8::from(leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }

    pub fn year(self) -> u16 {
        self.year
    }

    pub fn month(self) -> Option<u8> {
        self.month
    }

    pub fn day(self) -> Option<u8> {
        self.day
    }

    /// The date as a citation gives it, such as "4 January 1904".
    pub fn in_words(self) -> String {
        #[rustfmt::skip]
        const MONTHS: [&str; 12] = [
            "January", "February", "March", "April", "May", "June",
            "July", "August", "September", "October", "November", "December",
        ];
        let day = self.day.map(|day| format!("{day} "));
        let month = self.month.map(|month| format!("{} ", MONTHS[usize::from(month) - 1]));
        format!("{}{}{}", day.unwrap_or_default(), month.unwrap_or_default(), self.year)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        self.month.into_iter().chain(self.day).try_for_each(|part| write!(f, "-{part:02}"))
    }
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let parse = || {
            let mut parts = text.trim().splitn(3, '-');
            // Four digits, so that 04-01-05 is refused and not read as the year 4.
            let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
            let mut part = || parts.next().map(str::parse).transpose().ok();
            Self::new(year, part()?, part()?)
        };
        parse().ok_or_else(|| DateError(text.to_owned()))
    }
}

impl TryFrom<String> for Date {
    type Error = DateError;

    fn try_from(text: String) -> Result<Self, DateError> {
        text.parse()
    }
}

impl From<Date> for String {
    fn from(date: Date) -> Self {
        date.to_string()
    }
}
