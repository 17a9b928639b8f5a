//! Commands that look into the archive and its names.

use std::path::PathBuf;

use dateline_workflow::archive::search::{self, Effort};
use dateline_workflow::names::{self, Listing};
use dateline_workflow::words::{count, number};
use dateline_workflow::{Job, Result, history, second_reader, suspects, types};
use serde_json::json;

use super::project::ProjectFile;
use crate::output::Output;

/// Lists for people stop here. `--json` gives them whole.
const LINES: usize = 40;

fn listing(heading: String, lines: impl ExactSizeIterator<Item = String>) -> String {
    let more = lines
        .len()
        .checked_sub(LINES + 1)
        .map(|more| format!("… and {} more. --json lists them all.", number(more + 1)));
    let lines = lines.take(LINES).map(|line| line.replace(char::is_control, " "));
    [heading].into_iter().chain(lines).chain(more).collect::<Vec<_>>().join("\n")
}

#[derive(clap::Args)]
pub(crate) struct Search {
    #[command(flatten)]
    project: ProjectFile,
    /// A word or a phrase
    #[arg(required = true)]
    words: Vec<String>,
    /// Leave out likely OCR errors
    #[arg(long)]
    exact: bool,
}

impl Search {
    pub(crate) fn run(self, _: &Job) -> Result<Output> {
        let wanted =
            search::Search { text: self.words.join(" "), exact: self.exact, ..Default::default() };
        if !wanted.text.contains(char::is_alphanumeric) {
            return Err(dateline_workflow::Error::Refused(
                "Give a word or a number to search for.".into(),
            ));
        }
        let found = search::search(&self.project.open()?, &wanted, Effort::LIST)?;
        let spellings: Vec<_> = found
            .spellings
            .iter()
            .filter(|spelling| spelling.used)
            .map(|spelling| spelling.text.as_str())
            .collect();
        let first = if found.is_complete { "" } else { "The first " };
        let heading = format!(
            "{first}{} on {}. Spellings: {}.",
            count(found.hits.len(), "result"),
            count(found.pages, "page"),
            spellings.join(", ")
        );
        let lines = found.hits.iter().map(|hit| {
            format!("{}: {}[{}]{}", hit.citation, hit.text[0], hit.text[1], hit.text[2])
        });
        let hits = found.hits.iter().map(|hit| json!({ "citation": hit.citation, "before": hit.text[0], "text": hit.text[1], "after": hit.text[2] }));
        let json = json!({ "results": hits.collect::<Vec<_>>(), "spellings": found.spellings, "complete": found.is_complete });
        Ok(Output::new(json, listing(heading, lines)))
    }
}

#[derive(clap::Args)]
pub(crate) struct Names {
    #[command(flatten)]
    project: ProjectFile,
    /// Only the names that hold this text
    #[arg(default_value = "")]
    text: String,
    /// Only the names of this type
    #[arg(long = "type", value_name = "TYPE")]
    label: Option<String>,
}

/// An archive has up to a million, which as `json!` maps would fill the memory.
#[derive(serde::Serialize)]
struct NameRow<'a> {
    name: &'a str,
    label: &'a str,
    mentions: u32,
    accepted: u32,
}

impl Names {
    pub(crate) fn run(self, _: &Job) -> Result<Output> {
        let project = self.project.open()?;
        let (labels, label) =
            (project.labels()?, self.label.map(|name| types::named(&project, &name)).transpose()?);
        let list = names::list(
            &project,
            &Listing { text: self.text, label, alphabetical: false },
            0..usize::MAX,
        )?;
        let heading =
            format!("{}, {}.", count(list.names, "name"), count(list.mentions, "mention"));
        let lines = list.rows.iter().map(|row| {
            format!("{:>9}  {:<6}{}", number(row.mentions), labels.name(row.label), row.name)
        });
        let rows = list.rows.iter().map(|row| NameRow {
            name: &row.name,
            label: labels.name(row.label),
            mentions: row.mentions,
            accepted: row.accepted,
        });
        Ok(Output::new(rows.collect::<Vec<_>>(), listing(heading, lines)))
    }
}

#[derive(clap::Args)]
pub(crate) struct Suspects {
    #[command(flatten)]
    project: ProjectFile,
    /// The layer to check [default: the one that most pages follow]
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// Ask only the classifiers, in seconds. Otherwise, if guidance has been reviewed, a RoBERTa
    /// discriminator is trained on it, which takes minutes and is downloaded the first time
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    neural: super::neural::Choices,
}

impl Suspects {
    pub(crate) fn run(self, job: &Job) -> Result<Output> {
        let project = self.project.open()?;
        let layer = self.layer.as_deref();
        let found = match self.quick {
            true => suspects::find(&project, layer, job)?,
            false => suspects::find_thoroughly(&project, layer, &self.neural.options(), job)?,
        };
        let rows = suspects::report(&project, &found)?;
        let lines = rows.iter().map(|row| {
            format!(
                "{:.2}  {}: “{}” {}. {}",
                row.score,
                row.document,
                row.text,
                row.label.as_deref().unwrap_or("unmarked"),
                row.reason
            )
        });
        let text = listing(format!("{}, worst first.", count(rows.len(), "suspect")), lines);
        Ok(Output::new(rows, text))
    }
}

#[derive(clap::Args)]
pub(crate) struct Types {
    #[command(flatten)]
    project: ProjectFile,
    #[command(subcommand)]
    change: Option<TypeChange>,
}

#[derive(clap::Subcommand)]
enum TypeChange {
    /// Add a type
    Add { name: String },
    /// Give a type another name
    Rename { name: String, new_name: String },
    /// Give a type's names to another type, and end it
    Merge { name: String, into: String },
    /// End a type, whose names are then no longer marked
    Delete { name: String },
}

impl Types {
    pub(crate) fn run(self, _: &Job) -> Result<Output> {
        let project = self.project.open()?;
        let named = |name: String| types::named(&project, &name);
        match self.change {
            Some(TypeChange::Add { name }) => drop(types::add(&project, &name)?),
            Some(TypeChange::Rename { name, new_name }) => {
                types::rename(&project, named(name)?, &new_name)?
            }
            Some(TypeChange::Merge { name, into }) => {
                types::delete(&project, named(name)?, Some(named(into)?))?
            }
            Some(TypeChange::Delete { name }) => types::delete(&project, named(name)?, None)?,
            None => {}
        }
        let (labels, mentions) = (project.labels()?, names::mentions_by_type(&project)?);
        let mentions = |id| mentions.get(&id).copied().unwrap_or(0);
        let lines = labels
            .iter()
            .map(|label| format!("{:<12}{}", label.name, count(mentions(label.id), "mention")));
        let rows = labels.iter().map(|label| json!({ "name": label.name, "mentions": mentions(label.id), "guideline": label.guideline }));
        Ok(Output::new(
            rows.collect::<Vec<_>>(),
            listing(format!("{}.", count(labels.len(), "type")), lines),
        ))
    }
}

#[derive(clap::Args)]
pub(crate) struct AddReader {
    #[command(flatten)]
    project: ProjectFile,
    /// The colleague's copy of the project
    copy: PathBuf,
    /// The colleague's name, which the layer takes
    #[arg(long)]
    name: String,
}

impl AddReader {
    pub(crate) fn run(self, _: &Job) -> Result<Output> {
        let brought = second_reader::bring_in(&self.project.open()?, &self.copy, &self.name)?;
        let text = brought.summary();
        Ok(Output::new(brought, text))
    }
}

#[derive(clap::Args)]
pub(crate) struct History {
    #[command(flatten)]
    project: ProjectFile,
}

impl History {
    pub(crate) fn run(self, _: &Job) -> Result<Output> {
        let steps = history::steps(&self.project.open()?, u32::MAX)?;
        let lines = steps
            .iter()
            .map(|step| format!("{}{}", step.title, if step.undone { " (undone)" } else { "" }));
        let rows = steps
            .iter()
            .map(|step| json!({ "title": step.title, "at": step.at, "undone": step.undone }));
        Ok(Output::new(
            rows.collect::<Vec<_>>(),
            listing(format!("{}, newest first.", count(steps.len(), "step")), lines),
        ))
    }
}
