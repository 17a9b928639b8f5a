//! Remakes rows of the Self-Cleaning paper's tables, and the default method's beside them. Run
//! again, it goes on from where it stopped.

mod sets;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use serde_json::Value;

use self::sets::{PAPERS, SETS, Set};
use crate::bench::{Context, shared_folder};
use crate::cargo::target;
use crate::process::Run;
use crate::tasks;

const DEFAULT: &str = "self-cleaning";
const FULL: &str = "self-cleaning-paper";
const UNGUIDED: [&str; 3] = ["fine-tune", "bond", "roster"];
/// More than any of the sets has, so that the paper's methods sample none.
const ALL_WORDS: &str = "10000000";
const NONE: f64 = f64::NAN;

/// A row's name, its method and options, and the paper's F1 on each of its sets.
type Row = (&'static str, &'static str, &'static str, [f64; PAPERS]);

const ROWS: &[Row] = &[
    (DEFAULT, DEFAULT, "", [0.778, 0.882, 0.862, 0.826]),
    ("no-discriminator", DEFAULT, "--without discriminator", conll(NONE)),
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

const fn conll(f1: f64) -> [f64; PAPERS] {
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
    /// Score the development text, and leave the test text alone
    #[arg(long)]
    dev: bool,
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
        let context = &Context {
            shared: shared_folder(self.shared.clone())?,
            scratch: self.out().join(&self.set),
            binary: self.dateline.clone().map_or_else(tasks::build, Ok)?,
            teacher: None,
        };
        fs::create_dir_all(&context.scratch)?;
        let set = Set { name: &self.set, context };
        let column = SETS.iter().position(|set| *set == self.set).unwrap_or_default();
        println!("| Row | Runs | F1 | After Stage I | After Stage II | The paper's F1 | Minutes |");
        println!("| --- | --- | --- | --- | --- | --- | --- |");
        let wanted = |row: &&Row| self.rows.is_empty() || self.rows.iter().any(|it| it == row.0);
        for row in ROWS.iter().filter(wanted) {
            let sets = if UNGUIDED.contains(&row.1) || set.is_newspaper() {
                1
            } else {
                self.guidance_sets
            };
            let repeats = (1..=self.seeds).flat_map(|seed| (1..=sets).map(move |set| (seed, set)));
            let results: Vec<Value> =
                repeats.map(|repeat| self.result(&set, row, repeat)).collect::<Result<_>>()?;
            let mean = |value: &dyn Fn(&Value) -> Option<f64>| {
                let sum: Option<f64> = results.iter().map(value).sum();
                sum.map_or(NONE, |sum| sum / results.len() as f64)
            };
            let [one, two] =
                ["demonstrative", "reweight"].map(|it| figure(mean(&|run| f1_after(run, it))));
            let ours = figure(mean(&|run| run["f1"].as_f64()));
            let theirs = figure(row.3.get(column).copied().unwrap_or(NONE));
            let (runs, minutes) = (results.len(), mean(&|run| run["seconds"].as_f64()) / 60.0);
            println!("| {} | {runs} | {ours} | {one} | {two} | {theirs} | {minutes:.1} |", row.0);
        }
        Ok(())
    }

    fn out(&self) -> PathBuf {
        self.out.clone().unwrap_or_else(|| target().join("paper"))
    }

    /// One experiment's JSON, from an earlier run if there was one.
    fn result(&self, set: &Set, row: &Row, (seed, guidance): (u8, u8)) -> Result<Value> {
        let options = self.options.concat().replace(|it: char| !it.is_alphanumeric(), "-");
        let dev = if self.dev { "-dev" } else { "" };
        let name = format!("{}{options}-seed-{seed}-guidance-{guidance}{dev}", row.0);
        let folder = set.context.scratch.join(name);
        let file = folder.join("result.json");
        if let Some(known) = fs::read(&file).ok().and_then(|it| serde_json::from_slice(&it).ok()) {
            return Ok(known);
        }
        let train = if row.0 == "gold" { set.file("train.gold") } else { set.noisy() };
        let mut command = set.context.experiment(row.1, [&train?, &set.scored(self.dev)?, &folder]);
        command.args(["--seed", &seed.to_string()]).args(set.options());
        if row.1 != DEFAULT && !self.options.iter().any(|it| it.starts_with("--max-words")) {
            command.args(["--max-words", ALL_WORDS]);
        }
        if !UNGUIDED.contains(&row.1) {
            command.arg("--guidance").arg(set.guidance(guidance)?);
        }
        command.arg("--warm-starts").arg(self.out().join("warm-starts"));
        let result = command.args(row.2.split_whitespace()).args(&self.options).json()?;
        fs::write(&file, result.to_string())?;
        // The project and the predictions stay. Only the default method's model does too, for size.
        fs::remove_dir_all(folder.join("project.dateline.weights"))?;
        if row.0 != DEFAULT {
            fs::remove_dir_all(folder.join("model"))?;
        }
        Ok(result)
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
