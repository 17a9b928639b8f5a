//! The gazette paper's attributes of a token. They know nothing of its neighbours.

use super::{Instance, Slot, Value};
use crate::page::Setting;

pub(super) const SLOTS: [Slot; 6] = [
    Slot::Number("id"),
    Slot::Word("string"),
    Slot::Word("pos"),
    Slot::Word("orth"),
    Slot::Word("kind"),
    Slot::Number("length"),
];

pub(super) fn describe(setting: &Setting, at: usize) -> Instance {
    let word = |word: Option<&str>| word.map_or(Value::Missing, |word| Value::Word(word.into()));
    let facts = &setting.facts[at];
    let values: [Value; SLOTS.len()] = [
        Value::Number(setting.offset + at),
        word(setting.token(at)),
        word(Some(facts.pos)),
        word(facts.orth.map(|orth| orth.name())),
        word(Some(facts.kind.name())),
        Value::Number(facts.length),
    ];
    Instance { values: values.into(), flags: Vec::new() }
}
