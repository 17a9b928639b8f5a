//! The commands. Each reads its arguments, calls one use case and prints the result.

mod commands;
mod output;
mod progress;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

/// Finds the people, places, organisations and dates in a newspaper archive.
///
/// With no command, Dateline opens its window.
#[derive(Parser)]
#[command(name = "dateline", version)]
struct Arguments {
    /// Print the result as one JSON value
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Request>,
}

#[derive(clap::Subcommand)]
enum Request {
    /// Open a project in the window
    Open { project: Option<PathBuf> },
    #[command(flatten)]
    Command(Box<Command>),
}

/// Runs the process's command line. `window` opens the window, on a project if one is named.
pub fn main(window: impl FnOnce(Option<PathBuf>) -> Result<(), String>) -> ExitCode {
    let Arguments { json, command } = Arguments::parse();
    let open = |project| match window(project) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => output::fail(&message, json),
    };
    match command {
        None => open(None),
        Some(Request::Open { project }) => open(project),
        Some(Request::Command(command)) => match progress::watch(|job| command.run(job)) {
            Ok(output) => output.print(json),
            Err(error) => output::fail(&error.to_string(), json),
        },
    }
}
