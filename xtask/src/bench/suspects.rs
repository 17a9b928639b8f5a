//! How often the suspects in the rules' layer are real mistakes, by the gold names of development text.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::Context;
use crate::process::Run;

const SETS: [(&str, &str); 3] = [
    ("Wikigold", "noisy/wikigold/dev.conll"),
    ("CoNLL03", "noisy/conll03/dev.conll"),
    ("hipe2020-en", "historical/hipe2020-en/dev.docs.conll"),
];
const TYPES: [&str; 3] = ["PER", "LOC", "ORG"];
const TOP: usize = 50;

/// A document, a start and an end.
type Place = (String, u64, u64);

fn place(document: &Value, span: &Value) -> Place {
    let offset = |edge: &str| span[edge].as_u64().unwrap_or_default();
    (document.to_string(), offset("start"), offset("end"))
}

fn is_scored(label: &Value) -> bool {
    label.as_str().is_none_or(|label| TYPES.contains(&label))
}

fn names(context: &Context, project: &Path, layer: &str) -> Result<HashMap<Place, Value>> {
    let file = project.with_extension(format!("{layer}.jsonl"));
    context
        .dateline("export")
        .arg(project)
        .args(["--format", "jsonl", "--layer", layer, "--out"])
        .arg(&file)
        .quietly()?;
    let mut names = HashMap::new();
    for line in fs::read_to_string(file)?.lines() {
        let page: Value = serde_json::from_str(line)?;
        let spans =
            page["spans"].as_array().into_iter().flatten().filter(|span| is_scored(&span["label"]));
        names.extend(spans.map(|span| (place(&page["name"], span), span["label"].clone())));
    }
    Ok(names)
}

pub(super) fn run(context: &Context) -> Result<()> {
    println!(
        "| Set | Wrong among all names | Mistakes in the first {TOP} suspects | Fix exactly right |\n| --- | --- | --- | --- |"
    );
    for (set, file) in SETS {
        let project = context.scratch.join(format!("{set}.dateline"));
        context
            .dateline("import")
            .arg(&project)
            .arg(context.shared.join("data").join(file))
            .quietly()?;
        context.dateline("annotate").arg(&project).quietly()?;
        let (gold, found) =
            (names(context, &project, "imported")?, names(context, &project, "rules")?);
        let wrong = found.iter().filter(|(place, label)| gold.get(place) != Some(label)).count();
        let suspects =
            context.dateline("suspects").arg(&project).args(["--layer", "rules"]).json()?;
        let suspects = suspects.as_array().into_iter().flatten();
        let (mut mistakes, mut fixed) = (0, 0);
        for suspect in suspects
            .filter(|row| is_scored(&row["label"]) && is_scored(&row["suggestion"]["label"]))
            .take(TOP)
        {
            let (here, fix) = (place(&suspect["document"], suspect), &suspect["suggestion"]);
            let touches_gold =
                gold.keys().any(|name| name.0 == here.0 && name.1 < here.2 && here.1 < name.2);
            mistakes += usize::from(if suspect["label"].is_null() {
                touches_gold
            } else {
                gold.get(&here) != Some(&suspect["label"])
            });
            fixed += usize::from(if fix.is_null() {
                !touches_gold
            } else {
                gold.get(&place(&suspect["document"], fix)) == Some(&fix["label"])
            });
        }
        println!(
            "| {set} | {}% | {}% | {}% |",
            (100 * wrong + found.len() / 2) / found.len().max(1),
            100 * mistakes / TOP,
            100 * fixed / TOP
        );
    }
    Ok(())
}
