//! The card that travels with a saved model.

use std::path::Path;

use super::methods::{CITATIONS, in_words, training};
use crate::Result;
use crate::runs::{Model, RunRecord};

/// What the model in a folder is and how it scored, in a few paragraphs.
pub fn describe_model(folder: &Path) -> Result<Vec<String>> {
    Ok(description(&Model::in_folder(folder)?.0))
}

fn description(record: &RunRecord) -> Vec<String> {
    vec![
        format!("It finds names of the types {}.", record.data.types.join(", ")),
        training(record),
        format!("In the project where it was trained: {}", record.results().join(" ")),
    ]
}

/// The card as plain text, in which nobody's names can turn into markup.
pub(crate) fn model_card(name: &str, record: &RunRecord) -> String {
    let mut paragraphs = vec![format!("{name}: a Dateline model")];
    paragraphs.extend(description(record));
    paragraphs.extend([
        "USE\nDrop this folder on an open project in Dateline, or run:\n\n    \
         dateline tag PROJECT --model FOLDER --layer NAME"
            .to_owned(),
        "LIMITS\nIts scores hold for text like its own test text. Another newspaper, period or quality of OCR \
         may give lower ones: review a test sample of your own, and look in Compare. The model holds words \
         from the text that it learnt from, whose terms of use may apply."
            .to_owned(),
        format!(
            "SETTINGS\n{}\nDigest of the training data (SHA-256): {}",
            in_words(&record.settings),
            record.data.digest
        ),
        format!("REFERENCES\n{}", CITATIONS.join("\n")),
    ]);
    paragraphs.join("\n\n") + "\n"
}
