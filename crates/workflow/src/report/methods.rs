//! The methods text, made from what the runs recorded.

use dateline_eval::Matching;
use dateline_figures::Table;
use serde_json::Value;

use crate::compare::{Comparison, Reference, Standing};
use crate::local_paths::without_folders;
use crate::runs::RunRecord;
use crate::train::Method;
use crate::words::count;
use crate::{Project, Result};

pub const CITATIONS: [&str; 2] = [
    "Chu, Z., Zhang, R., Yu, T., Jain, R., Morariu, V., Gu, J., and Nenkova, A. (2024). Self-Cleaning: \
     Improving a Named Entity Recognizer Trained on Noisy Data with a Few Clean Instances. Findings of \
     the Association for Computational Linguistics: NAACL 2024, 196–210.",
    "Wan Tamlikha, W. M. F., Ranaivo-Malançon, B., and Chua, S. (2017). Minimizing Human Labelling \
     Effort for Annotating Named Entities in Historical Newspaper. Journal of Telecommunication, \
     Electronic and Computer Engineering, 9(2-10), 41–46.",
];

/// Paragraphs for an article: the data, each run and layer with its score, and how scoring was done.
pub fn methods(project: &Project, all: &Comparison) -> Result<Vec<String>> {
    let (documents, words) = project.view()?.size()?;
    let types: Vec<_> = all.labels.iter().map(|label| label.name.as_str()).collect();
    let types = if types.is_empty() {
        String::new()
    } else {
        format!(" of the types {}", types.join(", "))
    };
    let mut paragraphs = vec![format!(
        "Named entities{types} were annotated with Dateline {} in an archive of {} ({}). Dateline follows \
         Wan Tamlikha et al. (2017) in pre-annotating by rules and training classifiers on the result, and \
         Chu et al. (2024) in training a language model on noisy labels with a small reviewed guidance set.",
        env!("CARGO_PKG_VERSION"),
        count(documents, "document"),
        count(words, "word"),
    )];
    paragraphs.push(match &all.reference {
        Reference::Reviewed => format!(
            "Scores are micro-averaged precision, recall and F1 on {}. A name counts as right only if its \
             start, end and type all match; of nested names the outermost is scored. The test text, and \
             reprints of it, were kept out of the training of every ranked run. {} Differences were tested \
             on the same resamples, with no correction for the number of comparisons.",
            all.test_text(),
            all.resampling(),
        ),
        _ => "No text was reviewed for testing. The figures therefore measure agreement with uncorrected \
              labels, and say nothing of how many names are right."
            .to_owned(),
    });
    let standings = all.standings(Matching::Strict);
    for (at, entry) in all.entries.iter().enumerate() {
        let mut text = match &entry.run {
            Some(run) => format!("“{}”: {}", entry.name, training(&run.record)),
            None => format!("“{}” is a layer of names ({}).", entry.name, entry.source),
        };
        if let Some(Standing { precision, recall, f1, .. }) =
            standings.iter().find(|standing| standing.entry == at)
        {
            text += &format!(
                " {} precision {:.3}, recall {:.3} and F1 {:.3} (95% interval {:.3} to {:.3}).",
                if all.is_reviewed() { "It reached" } else { "Its agreement with the rules had" },
                precision.value,
                recall.value,
                f1.value,
                f1.low,
                f1.high,
            );
        }
        paragraphs.push(text);
    }
    Ok(paragraphs)
}

/// How a run was trained, in a sentence or two.
pub(super) fn training(record: &RunRecord) -> String {
    let data = &record.data;
    let noisy = data
        .layer
        .as_ref()
        .map(|layer| format!("the unchecked layer “{layer}” ({})", data.noisy.in_words()));
    let guidance = (data.guidance.sentences > 0)
        .then(|| format!("reviewed guidance ({})", data.guidance.in_words()));
    let teacher = record.teacher().map(|teacher| {
        let method = record.settings["teacher_method"].as_str().unwrap_or_default();
        let words = count(data.noisy.words, "word");
        format!("the predictions of “{teacher}” ({method}) on {words} of the archive")
    });
    let sources: Vec<_> = noisy.into_iter().chain(guidance).chain(teacher).collect();
    let model = record.settings.get("model").and_then(Value::as_str).map(without_folders);
    let start = model.map(|model| format!(", starting from {model},")).unwrap_or_default();
    format!(
        "{}{start} was trained on {}, with seed {}. This took {} with Dateline {} ({}).",
        Method::title_of(&record.method),
        sources.join(" and "),
        record.seed,
        record.time_taken(),
        record.version,
        record.device,
    )
}

/// Every run's settings in full.
pub(super) fn settings(all: &Comparison) -> Option<Table> {
    let basis = "Runs with the same digest learnt from the same text and labels.";
    let mut table = Table::new("Settings", basis, &["Run", "Settings", "Digest of the data"]);
    for run in all.entries.iter().filter_map(|entry| entry.run.as_ref()) {
        let digest: String = run.record.data.digest.chars().take(12).collect();
        table.rows.push(vec![
            run.name.as_str().into(),
            in_words(&run.record.settings).into(),
            digest.into(),
        ]);
    }
    (!table.rows.is_empty()).then_some(table)
}

/// JSON without its punctuation.
pub(super) fn in_words(value: &Value) -> String {
    let nested = |value: &Value| match value {
        Value::Object(_) | Value::Array(_) => format!("({})", in_words(value)),
        _ => in_words(value),
    };
    match value {
        Value::Object(fields) => {
            let set = fields.iter().filter(|(_, value)| !value.is_null());
            set.map(|(name, value)| format!("{} {}", name.replace('_', " "), nested(value)))
                .collect::<Vec<_>>()
                .join("; ")
        }
        Value::Array(items) => items.iter().map(nested).collect::<Vec<_>>().join(", "),
        Value::String(text) => without_folders(text).to_owned(),
        Value::Bool(on) => if *on { "yes" } else { "no" }.to_owned(),
        // Settings kept as f32 would otherwise show their rounding error.
        Value::Number(number) if number.is_f64() => {
            (number.as_f64().unwrap_or_default() as f32).to_string()
        }
        Value::Number(_) | Value::Null => value.to_string(),
    }
}
