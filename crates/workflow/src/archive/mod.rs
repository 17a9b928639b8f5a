//! The archive as a reader goes through it: its order, its outline and its search.

mod correct;
mod excerpt;
mod outline;
pub mod search;

use std::sync::Arc;

use dateline_core::Date;
use dateline_store::View;

pub use correct::{Correction, correct};
pub use excerpt::{Excerpt, citation};
pub use outline::{Branch, Outline, outline};

use crate::overview::ProgressByDocument;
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
    documents.sort_by_cached_key(|DocumentInfo { metadata: m, name, .. }| {
        let [edition, page] =
            [&m.edition, &m.page].map(|text| natural(text.as_deref().unwrap_or_default()));
        (
            m.newspaper.is_none(),
            m.newspaper.clone(),
            m.date.is_none(),
            m.date,
            edition,
            page,
            natural(name),
        )
    });
    Ok(cache.insert((mark, Arc::new(documents))).1.clone())
}

/// A key by which "page 2" comes before "page 10".
fn natural(text: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(text.len());
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + 10_usize.saturating_sub(run.len()), b'0');
        }
        key.extend(run.to_ascii_lowercase());
    }
    key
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
            && (period == Default::default()
                || info.metadata.date.is_some_and(|date| period.contains(date)))
            && self.state.is_none_or(|wanted| wanted == state)
    }
}
