//! A training step of roberta-base on the CPU, beside tuned Hugging Face Transformers.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result};
use serde_json::{Value, json};

use super::{Context, python_with};
use crate::cargo::root;
use crate::process::Run;

const STEPS: usize = 20;
/// A shorter run would understate the peer, whose first steps of each shape are slow.
const PEER_SECONDS: &str = "20";
/// A machine's speed drifts, so the two sides take turns, and each one's median counts.
const ROUNDS: usize = 3;

pub(super) fn run(context: &Context) -> Result<()> {
    let python = python_with("transformers", &["torch==2.11.0", "transformers>=5.17"])?;
    let conll = context.shared.join("data/noisy/wikigold/train.noisy.conll");
    let sentences = context.scratch.join("sentences.jsonl");
    fs::write(&sentences, as_json_lines(&fs::read_to_string(&conll)?))?;
    // Both sides use the one libtorch, so the ratio is down to what each does with it.
    let torch =
        "import importlib.util as u; print(u.find_spec('torch').submodule_search_locations[0])";
    let libraries = Path::new(Command::new(&python).args(["-c", torch]).read()?.trim()).join("lib");

    println!(
        "| Subwords a second | Dateline | Transformers, tuned | Ratio |\n| --- | --- | --- | --- |"
    );
    for (title, frozen) in [("All trained", None), ("Embeddings frozen on both sides", Some(0))] {
        let mut peer = Command::new(&python);
        if frozen.is_some() {
            peer.arg(root().join("xtask/peers/freeze_embeddings.py"));
        }
        peer.arg(context.shared.join("baselines/hf_baseline.py")).arg(&conll);
        peer.args(["--mode", "train", "--variant", "tuned", "--seconds", PEER_SECONDS]);
        peer.env("HF_HUB_DISABLE_PROGRESS_BARS", "1");
        let task =
            json!({ "settings": { "frozen_layers": frozen }, "input": sentences, "steps": STEPS });
        let (mut ours, mut theirs) = ([0.0; ROUNDS], [0.0; ROUNDS]);
        for round in 0..ROUNDS {
            theirs[round] = speed(&peer.json()?).context("the peer gave no speed")?;
            ours[round] = time_worker(context, &libraries, &task)?;
        }
        eprintln!("Each round: Dateline {ours:.0?}, Transformers {theirs:.0?}");
        let [ours, theirs] = [ours, theirs].map(|mut speeds| {
            speeds.sort_by(f64::total_cmp);
            speeds[ROUNDS / 2]
        });
        println!("| {title} | {ours:.0} | {theirs:.0} | {:.2}× |", ours / theirs);
    }
    Ok(())
}

fn time_worker(context: &Context, libraries: &Path, task: &Value) -> Result<f64> {
    let job = json!({ "protocol": 1, "hardware": { "device": "cpu" }, "task": { "bench": task } });
    let file = context.scratch.join("job.json");
    fs::write(&file, job.to_string())?;
    let events = Command::new(context.binary.with_file_name("dateline-worker"))
        .arg(file)
        .env("LD_LIBRARY_PATH", libraries)
        // As Dateline itself starts the worker.
        .env("OMP_WAIT_POLICY", "PASSIVE")
        .env("GOMP_SPINCOUNT", "30000")
        .read()?;
    let mut events = events.lines().filter_map(|line| serde_json::from_str(line).ok());
    events.find_map(|event| speed(&event)).context("the worker gave no speed")
}

fn speed(result: &Value) -> Option<f64> {
    result["tokens_per_second"].as_f64()
}

/// The worker's form of a CoNLL file. Labels cost the same whatever they are, so each marked word
/// is a name of its own, of the last of four types.
fn as_json_lines(conll: &str) -> String {
    let convert = |sentence: &str| {
        let (words, tags): (Vec<_>, Vec<_>) =
            sentence.lines().filter_map(|line| line.split_once('\t')).unzip();
        let marked = tags.iter().enumerate().filter(|(_, tag)| **tag != "O");
        let names = marked.map(|(at, _)| json!({ "start": at, "end": at + 1, "class": 3 }));
        format!("{}\n", json!({ "words": words, "names": names.collect::<Vec<_>>() }))
    };
    conll.trim().split("\n\n").map(convert).collect()
}
