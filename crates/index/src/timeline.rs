//! How often a name appears over time, for every 10,000 words that the archive has.

use dateline_core::Date;

use crate::Page;

/// A run of up to so many months is shown month by month, and a longer one by years.
const MOST_MONTHS: u32 = 72;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bin {
    /// A month or a year.
    pub period: Date,
    pub words: u64,
    pub mentions: u32,
}

impl Bin {
    /// Mentions in 10,000 words, or `None` for a gap in the run, where silence means nothing.
    pub fn rate(&self) -> Option<f64> {
        (self.words > 0).then(|| f64::from(self.mentions) * 10_000.0 / self.words as f64)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    pub bins: Vec<Bin>,
    /// Mentions on pages that have no date.
    pub undated: u32,
}

impl Timeline {
    pub(crate) fn new(pages: &[Page], mentions: impl Iterator<Item = Option<Date>>) -> Self {
        let dates = pages.iter().filter_map(|page| page.date);
        let (Some(first), Some(last)) = (dates.clone().min(), dates.clone().max()) else {
            return Self { bins: Vec::new(), undated: mentions.count() as u32 };
        };
        let month =
            |date: Date| u32::from(date.year()) * 12 + u32::from(date.month().unwrap_or(1)) - 1;
        let monthly = month(last) - month(first) < MOST_MONTHS
            && dates.clone().all(|date| date.month().is_some());
        let step = |date: Date| if monthly { month(date) } else { u32::from(date.year()) };
        let period = |step: u32| match monthly {
            true => Date::new((step / 12) as u16, Some((step % 12) as u8 + 1), None),
            false => Date::new(step as u16, None, None),
        };
        let empty = |step| Bin { period: period(step).unwrap_or(first), words: 0, mentions: 0 };
        let mut timeline =
            Self { bins: (step(first)..=step(last)).map(empty).collect(), undated: 0 };
        let place = |date| (step(date) - step(first)) as usize;
        for page in pages {
            if let Some(date) = page.date {
                timeline.bins[place(date)].words += u64::from(page.words);
            }
        }
        for date in mentions {
            match date {
                Some(date) => timeline.bins[place(date)].mentions += 1,
                None => timeline.undated += 1,
            }
        }
        timeline
    }
}
