//! Works out the day that a date in the text stands for.

use std::sync::LazyLock;

use dateline_core::{Date, ResolvedDate};
use rustc_hash::FxHashMap;

use crate::words::fold::{Key, key};
use crate::words::{Class, Word};

#[derive(Clone, Copy)]
enum Term {
    Month(u8),
    /// 0 is Monday.
    Weekday(u8),
    Day(u8),
    /// "ult.", "inst." and "prox.".
    MonthsAhead(i32),
    /// "yesterday", "to-day" and "to-morrow".
    DaysAhead(i32),
    /// "last" and "next".
    Direction(i32),
}

static TERMS: LazyLock<FxHashMap<Key, Term>> = LazyLock::new(|| {
    let months = "january/jan/jany february/feb/feby march/mar/mch april/apr/apl may june/jun \
        july/jul august/aug september/sep/sept/septr october/oct/octr november/nov/novr \
        december/dec/decr";
    let weekdays = "monday tuesday wednesday thursday friday saturday sunday";
    let days = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth \
        thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth/twenty";
    let mut terms = FxHashMap::default();
    let mut add = |words: &str, term: fn(u8) -> Term| {
        for (spellings, index) in words.split(' ').zip(0..) {
            terms.extend(spellings.split('/').map(|word| (key(word.as_bytes()), term(index))));
        }
    };
    add(months, |index| Term::Month(index + 1));
    add(weekdays, Term::Weekday);
    add(days, |index| Term::Day(index + 1));
    add("thirtieth/thirty", |_| Term::Day(30));
    add("ult/ulto/ultimo inst/instant prox/proximo", |i| Term::MonthsAhead(i32::from(i) - 1));
    add("yesterday today/tonight tomorrow/morrow", |i| Term::DaysAhead(i32::from(i) - 1));
    add("last/past this/present next/ensuing", |i| Term::Direction(i32::from(i) - 1));
    terms
});

/// What the words of a date say.
#[derive(Default)]
struct Parts {
    year: Option<u16>,
    month: Option<u8>,
    /// The numbers that could be a day or, in 1904-01-31, a month.
    numbers: Vec<u8>,
    weekday: Option<u8>,
    months_ahead: Option<i32>,
    days_ahead: Option<i32>,
    direction: i32,
}

/// The date that the words stand for, if they and the edition's date settle it.
pub(crate) fn resolve(text: &str, words: &[Word], edition: Option<Date>) -> Option<ResolvedDate> {
    let parts = Parts::read(text, words)?;
    let (month, day) = match (parts.month, &parts.numbers[..]) {
        (month, []) => (month, None),
        (month, &[day]) => (month, Some(day)),
        (None, &[month, day]) if words[0].is(Class::Year) => (Some(month), Some(day)),
        // 3/4/1904 is March in New York and April in London.
        (None, &[a, b]) if a.max(b) > 12 || a == b => (Some(a.min(b)), Some(a.max(b))),
        _ => return None,
    };
    match parts.year {
        Some(year) => Some(ResolvedDate { date: Date::new(year, month, day)?, inferred: false }),
        None => Some(ResolvedDate { date: parts.infer(month, day, edition?)?, inferred: true }),
    }
}

impl Parts {
    /// Nothing if a number is too damaged to read, since a guess would be a wrong date.
    fn read(text: &str, words: &[Word]) -> Option<Self> {
        let (mut parts, mut tens) = (Self::default(), 0);
        for word in words {
            let written = word.span.of(text);
            let figure = written.trim_end_matches(|c: char| !c.is_ascii_digit());
            match TERMS.get(&word.key).copied() {
                Some(Term::Month(month)) => parts.month = Some(month),
                Some(Term::Weekday(weekday)) => parts.weekday = Some(weekday),
                Some(Term::Day(day)) if tens > 0 && day < 10 => *parts.numbers.last_mut()? += day,
                Some(Term::Day(day)) => {
                    parts.numbers.push(day);
                    tens = day / 20;
                }
                Some(Term::MonthsAhead(months)) => parts.months_ahead = Some(months),
                Some(Term::DaysAhead(days)) => parts.days_ahead = Some(days),
                Some(Term::Direction(direction)) => parts.direction = direction,
                None if word.is(Class::Year) && parts.year.is_none() => {
                    parts.year = figure.parse().ok()
                }
                None if word.is(Class::Day) => parts.numbers.push(figure.parse().ok()?),
                None if !figure.is_empty() => return None,
                None => {}
            }
        }
        Some(parts)
    }

    fn infer(&self, month: Option<u8>, day: Option<u8>, edition: Date) -> Option<Date> {
        let now = i32::from(edition.year()) * 12 + i32::from(edition.month()?) - 1;
        let in_month = |months: i32| {
            Date::new(u16::try_from(months / 12).ok()?, Some((months % 12) as u8 + 1), day)
        };
        if let Some(month) = month {
            let ahead = (i32::from(month) - 1 - now).rem_euclid(12);
            let to_come = day.zip(edition.day()).map(|(day, today)| day > today);
            let is_past = match self.direction {
                -1 => ahead > 0 || to_come != Some(false),
                1 if ahead == 0 && to_come != Some(true) => return in_month(now + 12),
                1 => false,
                // News looks back further than notices look ahead.
                _ => ahead > 4,
            };
            return in_month(now + ahead - if is_past { 12 } else { 0 });
        }
        if let Some(ahead) = self.months_ahead {
            return in_month(now + ahead);
        }
        let days = match (self.days_ahead, self.weekday, self.direction) {
            _ if day.is_some() => return None,
            (Some(days), ..) => days,
            (None, Some(weekday), direction @ (-1 | 1)) => {
                let apart = (i32::from(weekday) - weekday_of(edition)?) * direction;
                ((apart - 1).rem_euclid(7) + 1) * direction
            }
            _ => return None,
        };
        add_days(edition, days)
    }
}

/// 0 is Monday, by Zeller's congruence for the Gregorian calendar.
fn weekday_of(date: Date) -> Option<i32> {
    let (month, day) = (i32::from(date.month()?), i32::from(date.day()?));
    let year = i32::from(date.year()) - i32::from(month < 3);
    let month = (month + 9) % 12 + 3;
    Some((day + 13 * (month + 1) / 5 + year + year / 4 - year / 100 + year / 400 + 5) % 7)
}

/// The date up to a week before or after.
fn add_days(date: Date, days: i32) -> Option<Date> {
    let (mut year, mut month) = (date.year(), date.month()?);
    let mut day = i32::from(date.day()?) + days;
    let length = i32::from(Date::days_in_month(year, month));
    if day > length {
        (year, month, day) = (year + u16::from(month == 12), month % 12 + 1, day - length);
    } else if day < 1 {
        (year, month) = (year - u16::from(month == 1), (month + 10) % 12 + 1);
        day += i32::from(Date::days_in_month(year, month));
    }
    Date::new(year, Some(month), u8::try_from(day).ok())
}
