//! Remakes rows of the Self-Cleaning paper's tables. Run again, it goes on from where it stopped.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use serde_json::Value;

use crate::cargo::{root, target};
use crate::process::Run;
use crate::tasks;

const SETS: [&str; 4] = ["wikigold", "conll03", "conll03-crowd", "ontonotes5"];
const FULL: &str = "self-cleaning-paper";
const UNGUIDED: [&str; 3] = ["fine-tune", "bond", "roster"];
/// More than any of the sets has, so that none is sampled.
const ALL_WORDS: &str = "10000000";
const NONE: f64 = f64::NAN;

/// A row's name, its method and options, and the paper's F1 on each of [`SETS`].
type Row = (&'static str, &'static str, &'static str, [f64; 4]);

const ROWS: &[Row] = &[
    ("fine-tune", "fine-tune", "", [0.566, 0.743, 0.805, 0.737]),
    ("bond", "bond", "", [0.595, 0.848, 0.787, 0.753]),
    ("roster", "roster", "", [0.637, 0.859, 0.804, 0.771]),
    ("guidance-only", "guidance-only", "", [0.509, 0.694, 0.694, 0.779]),
    ("roster-fine-tune", "roster-fine-tune", "", [0.675, 0.860, 0.802, 0.773]),
    ("needle", "needle", "", [0.738, 0.866, 0.842, 0.751]),
    ("glc", "glc", "", [0.679, 0.856, 0.790, NONE]),
    ("meta-reweight", "meta-reweight", "", [0.665, 0.851, 0.799, 0.755]),
    (FULL, FULL, "", [0.778, 0.882, 0.862, 0.826]),
    ("gold", "fine-tune", "--epochs 5", [0.839, 0.918, NONE, 0.897]),
    ("no-span", FULL, "--without span-prompts", conll(0.874)),
    ("no-category", FULL, "--without category-prompts", conll(0.877)),
    ("no-demonstrations", FULL, "--without demonstrations", conll(0.878)),
    ("no-co-training", FULL, "--without co-training", conll(0.878)),
    ("shared-encoder", FULL, "--shared-encoder", conll(NONE)),
    ("flan-t5-small", FULL, "--discriminator google/flan-t5-small", conll(0.875)),
    ("flan-t5-base", FULL, "--discriminator google/flan-t5-base", conll(0.878)),
    ("flan-t5-large", FULL, "--discriminator google/flan-t5-large", conll(0.881)),
    ("large-discriminator", FULL, "--discriminator FacebookAI/roberta-large", conll(0.884)),
    ("large", FULL, "--encoder FacebookAI/roberta-large", conll(NONE)),
    ("large-shared", FULL, "--encoder FacebookAI/roberta-large --shared-encoder", conll(NONE)),
];

const fn conll(f1: f64) -> [f64; 4] {
    [NONE, f1, NONE, NONE]
}

#[derive(clap::Args)]
pub(crate) struct Paper {
    /// The rows to make [default: all]
    #[arg(value_parser = PossibleValuesParser::new(ROWS.iter().map(|row| row.0)))]
    rows: Vec<String>,
    #[arg(long, default_value = SETS[0], value_parser = SETS)]
    set: String,
    /// How many seeds to average over. The paper has 3
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    seeds: u8,
    /// How many of the three guidance sets to average over
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=3))]
    guidance_sets: u8,
    /// The folder that holds `data` [default: `shared`, beside the checkout]
    #[arg(long, value_name = "DIR")]
    shared: Option<PathBuf>,
    /// Where results and checkpoints are kept [default: target/paper]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Use this `dateline`, and do not build one
    #[arg(long, value_name = "FILE")]
    dateline: Option<PathBuf>,
    /// Further options for every `dateline experiment`, such as `--ensemble 2`
    #[arg(last = true)]
    options: Vec<String>,
}

impl Paper {
    pub(crate) fn run(self) -> Result<()> {
        let binary = self.dateline.clone().map_or_else(tasks::build, Ok)?;
        let column = SETS.iter().position(|set| *set == self.set).unwrap_or_default();
        println!("| Row | Runs | F1 | After Stage I | After Stage II | The paper's F1 |");
        println!("| --- | --- | --- | --- | --- | --- |");
        let wanted = |row: &&Row| self.rows.is_empty() || self.rows.iter().any(|it| it == row.0);
        for row in ROWS.iter().filter(wanted) {
            let sets = if UNGUIDED.contains(&row.1) { 1 } else { self.guidance_sets };
            let repeats = (1..=self.seeds).flat_map(|seed| (1..=sets).map(move |set| (seed, set)));
            let results: Vec<Value> =
                repeats.map(|repeat| self.result(&binary, row, repeat)).collect::<Result<_>>()?;
            let mean = |f1: &dyn Fn(&Value) -> Option<f64>| {
                let sum: Option<f64> = results.iter().map(f1).sum();
                figure(sum.map_or(NONE, |sum| sum / results.len() as f64))
            };
            let [one, two] = ["demonstrative", "reweight"].map(|it| mean(&|run| f1_after(run, it)));
            let (ours, theirs) = (mean(&|run| run["f1"].as_f64()), figure(row.3[column]));
            println!("| {} | {} | {ours} | {one} | {two} | {theirs} |", row.0, results.len());
        }
        Ok(())
    }

    /// One experiment's JSON, from an earlier run if there was one.
    fn result(&self, binary: &Path, row: &Row, (seed, guidance): (u8, u8)) -> Result<Value> {
        let out = self.out.clone().unwrap_or_else(|| target().join("paper"));
        let options = self.options.concat().replace(|it: char| !it.is_alphanumeric(), "-");
        let name = format!("{}{options}-seed-{seed}-guidance-{guidance}", row.0);
        let folder = out.join(&self.set).join(name);
        let file = folder.join("result.json");
        if let Some(known) = fs::read(&file).ok().and_then(|it| serde_json::from_slice(&it).ok()) {
            return Ok(known);
        }
        let train = if row.0 == "gold" { "train.gold" } else { "train.noisy" };
        let mut command = Command::new(binary);
        command.args(["--json", "experiment", "--method", row.1, "--max-words", ALL_WORDS]);
        command.arg("--train").arg(self.data(&self.set, train)?);
        command.arg("--test").arg(self.data(self.set.trim_end_matches("-crowd"), "test")?);
        if !UNGUIDED.contains(&row.1) {
            command.arg("--guidance").arg(self.data(&self.set, &format!("guidance-{guidance}"))?);
        }
        command.args(["--seed", &seed.to_string()]).args(row.2.split_whitespace());
        command.arg("--warm-starts").arg(out.join("warm-starts")).arg("--out").arg(&folder);
        let result = command.args(&self.options).json()?;
        fs::write(&file, result.to_string())?;
        // The project and the predictions stay. Two copies of the weights for each run would not fit.
        for weights in ["model", "project.dateline.weights"] {
            fs::remove_dir_all(folder.join(weights))?;
        }
        Ok(result)
    }

    fn data(&self, set: &str, name: &str) -> Result<PathBuf> {
        let shared = self.shared.clone().unwrap_or_else(|| root().with_file_name("shared"));
        let folder = shared.join("data/noisy").join(set);
        let files = ["conll", "conll.gz"].map(|ending| folder.join(format!("{name}.{ending}")));
        let missing =
            || format!("{} has no {name}.conll. Name the data with --shared", folder.display());
        files.into_iter().find(|file| file.is_file()).with_context(missing)
    }
}

/// The test F1 after the last stage of a kind.
fn f1_after(run: &Value, kind: &str) -> Option<f64> {
    let stage = run["stages"].as_array()?.iter().rfind(|it| it["settings"]["stage"] == kind)?;
    stage["test"]["f1"].as_f64()
}

fn figure(f1: f64) -> String {
    if f1.is_nan() { String::new() } else { format!("{f1:.3}") }
}
