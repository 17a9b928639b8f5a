//! The archive as a reader goes through it: its order, its outline and its search.

mod correct;
mod excerpt;
mod outline;
pub mod search;

use std::cmp::Ordering;
use std::sync::Arc;

use dateline_core::{Date, Metadata};
use dateline_formats::natural;
use dateline_store::View;

pub use correct::{Correction, correct};
pub use excerpt::{Excerpt, citation};
pub use outline::{Branch, Outline, outline};

use crate::progress::ProgressByDocument;
use crate::project::lock;
use crate::{DocumentInfo, Project, Result};

/// The documents in order, with the store's mark of the moment at which that was true.
pub(crate) type Ordered = Option<((i64, i64), Arc<Vec<DocumentInfo>>)>;

/// Every document, by newspaper, date, edition and page.
pub fn in_order(project: &Project) -> Result<Arc<Vec<DocumentInfo>>> {
    ordered(project, &project.view()?)
}

pub(crate) fn ordered(project: &Project, view: &View) -> Result<Arc<Vec<DocumentInfo>>> {
    let mark = view.catalogue_mark()?;
    let mut cache = lock(&project.caches.order);
    if let Some((_, documents)) = cache.as_ref().filter(|(at, _)| *at == mark) {
        return Ok(documents.clone());
    }
    let mut documents = view.documents()?;
    documents.sort_by(reading_order);
    Ok(cache.insert((mark, Arc::new(documents))).1.clone())
}

/// Pages with no newspaper or no date come last, and "page 2" comes before "page 10".
fn reading_order(a: &DocumentInfo, b: &DocumentInfo) -> Ordering {
    fn issue(m: &Metadata) -> (bool, Option<&str>, bool, Option<Date>) {
        (m.newspaper.is_none(), m.newspaper.as_deref(), m.date.is_none(), m.date)
    }
    fn numbers(DocumentInfo { metadata: m, name, .. }: &DocumentInfo) -> [&str; 3] {
        [m.edition.as_deref().unwrap_or_default(), m.page.as_deref().unwrap_or_default(), name]
    }
    let within = numbers(a).into_iter().zip(numbers(b));
    within.fold(issue(&a.metadata).cmp(&issue(&b.metadata)), |order, (a, b)| {
        order.then_with(|| natural(a, b))
    })
}

/// Which pages to list or search.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub newspaper: Option<String>,
    pub from: Option<Date>,
    pub to: Option<Date>,
    pub state: Option<State>,
}

/// How far a page has been reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Unread,
    Started,
    Finished,
}

impl Filter {
    fn admits(&self, info: &DocumentInfo, progress: &ProgressByDocument) -> bool {
        let period = dateline_index::Period { from: self.from, to: self.to };
        let state = match progress.get(&info.id).map_or(0.0, |progress| progress.share) {
            0.0 => State::Unread,
            1.0 => State::Finished,
            _ => State::Started,
        };
        (self.newspaper.is_none() || self.newspaper == info.metadata.newspaper)
            && period.admits(info.metadata.date)
            && self.state.is_none_or(|wanted| wanted == state)
    }
}
