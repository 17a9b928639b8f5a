//! WebAnno TSV 3.3, a file for each document. Offsets count UTF-16 units.

use super::folder::Folder;
use super::{DETAILS, Document, Format, Loss, Losses, Shape};
use crate::iob::Aligned;
use crate::offsets::{Offsets, Unit};
use crate::read::WIDEST_GAP;

const HEADER: &str = "#FORMAT=WebAnno TSV 3.3\n\
    #T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value\n\n";

pub(super) const FORMAT: Format = Format {
    name: "webanno",
    aliases: &["webanno-tsv"],
    title: "WebAnno TSV",
    purpose: "For INCEpTION and WebAnno, in their layer of named entities.",
    extension: "tsv",
    shape: Shape::Folder,
    lacks: &[DETAILS, &[Loss::Citations]],
    open: |path| Folder::open(path, |document, losses| vec![("tsv", render(document, losses))]),
};

fn render(document: &Document, losses: &mut Losses) -> String {
    let text = &document.source.text;
    let Aligned { tokens, names } = Aligned::new(&document.source, document.spans(), losses);
    let mut on_token = vec![Vec::new(); tokens.tokens.len()];
    for (run, index) in &names {
        on_token[run.clone()].iter_mut().for_each(|names| names.push(*index));
    }
    let mut tied = vec![false; document.mentions.len()];
    for (run, index) in &names {
        tied[*index] = run.len() > 1 || on_token[run.start].len() > 1;
    }
    let cell = |token: usize, value: fn(&super::Mention) -> Option<&String>| {
        let one = |&index: &usize| {
            let value = value(&document.mentions[index]).map_or("*".into(), |value| escape(value));
            if tied[index] { format!("{value}[{}]", index + 1) } else { value }
        };
        let values: Vec<String> = on_token[token].iter().map(one).collect();
        if values.is_empty() { "_".into() } else { values.join("|") }
    };

    // Readers fill the gap before a sentence with line feeds. Any other gap joins the sentence before.
    let is_implied =
        |gap: &str| gap.len() as u64 <= WIDEST_GAP && gap.bytes().all(|byte| byte == b'\n');
    let start_of = |token: usize| tokens.tokens.get(token).map(|span| span.start as usize);
    losses.add(Loss::Layout, usize::from(!is_implied(&text[..start_of(0).unwrap_or(text.len())])));
    let (offsets, mut tsv) = (Offsets::new(text, Unit::Utf16), String::from(HEADER));
    for (number, sentence) in (1..).zip(tokens.sentences()) {
        let own = tokens.span_of(sentence.clone()).range();
        let end = match start_of(sentence.end) {
            Some(next) if is_implied(&text[own.end..next]) => own.end,
            next => next.unwrap_or(text.len()),
        };
        for line in text[own.start..end].split('\n') {
            tsv += &format!("\n#Text={}", escape_controls(line));
        }
        for (place, token) in (1..).zip(sentence) {
            let ([start, end], word) =
                (offsets.pair(tokens.tokens[token]), escape(tokens.tokens[token].of(text)));
            let (identifier, label) =
                (cell(token, |m| m.identifier.as_ref()), cell(token, |m| Some(&m.label)));
            tsv += &format!("\n{number}-{place}\t{start}-{end}\t{word}\t{identifier}\t{label}\t");
        }
        tsv.push('\n');
    }
    tsv
}

fn escape_controls(text: &str) -> String {
    let controls = [("\\", "\\\\"), ("\t", "\\t"), ("\n", "\\n"), ("\r", "\\r"), ("\u{c}", "\\f")];
    controls.iter().fold(text.to_owned(), |text, (control, escaped)| text.replace(control, escaped))
}

fn escape(value: &str) -> String {
    if value.chars().all(char::is_alphanumeric) {
        return value.to_owned();
    }
    let reserved = ["[", "]", "|", "_", "->", ";", "*"];
    reserved
        .iter()
        .fold(escape_controls(value), |value, mark| value.replace(mark, &format!("\\{mark}")))
}
