//! The neural methods. The work is done by the worker, which never opens the project: these
//! modules write sentences out for it, follow what it says, and read its names back in.

mod monitor;
mod sentences;
mod tag;
mod train;
mod unfinished;
mod worker;

pub use dateline_engine::{DEFAULT_MODEL, Device, Hardware, Settings};
use serde::{Deserialize, Serialize};
pub use unfinished::{Unfinished, unfinished};

use crate::train::Method;

/// The choices that only neural methods have. The run's own seed replaces the one in `settings`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub settings: Settings,
    pub hardware: Hardware,
}

pub(crate) fn methods() -> Vec<Method> {
    let describe = |method: dateline_engine::Method| Method {
        name: method.name(),
        title: method.paper_name(),
        summary: method.summary(),
        is_neural: true,
        train: train::train,
        tag: tag::tag,
    };
    dateline_engine::Method::ALL.map(describe).into()
}
