//! The long runs of the tests that kill, starve and fuzz Dateline.

use std::path::{PathBuf, absolute};

use anyhow::Result;

use crate::cargo::cargo;
use crate::process::Run;
use crate::tasks;

#[derive(clap::Args)]
pub(crate) struct Trust {
    /// The program to kill, with its worker beside it [default: a release build]
    #[arg(long, value_name = "PATH")]
    dateline: Option<PathBuf>,
    /// A folder on a file system of its own, with 8 to 64 MB free, which is filled to the brim
    #[arg(long, value_name = "FOLDER")]
    small_disk: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Fuzz {
    /// How many times as many cases as the tests try
    #[arg(long, value_name = "N", default_value_t = 50)]
    times: u64,
    /// The seed of the first case. Each further case has the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// Debug builds of the tests, in which an overflow is a fault too.
fn tests(options: &[&str]) -> std::process::Command {
    let mut tests = cargo("test");
    tests
        .args(["--workspace", "--test", "it", "--no-fail-fast", "--", "--nocapture"])
        .args(options);
    tests
}

impl Trust {
    pub(crate) fn run(self) -> Result<()> {
        let mut tests = tests(&["--ignored", "--test-threads", "1", "at_length_"]);
        tests.env("DATELINE_PROGRAM", absolute(self.dateline.map_or_else(tasks::build, Ok)?)?);
        if let Some(disk) = self.small_disk {
            tests.env("DATELINE_SMALL_DISK", absolute(disk)?);
        } else {
            eprintln!("No --small-disk is given, so no real disk is filled.");
        }
        tests.run()
    }
}

impl Fuzz {
    pub(crate) fn run(self) -> Result<()> {
        let settings = [("DATELINE_FUZZ_TIMES", self.times), ("DATELINE_FUZZ_SEED", self.seed)];
        tests(&["fuzz_"]).envs(settings.map(|(name, value)| (name, value.to_string()))).run()
    }
}
