//! ARFF for WEKA: a row for each token, with its neighbours and its IOB2 tag as the class.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Seek, Write};

use super::{Document, Format, Losses, Out, Shape, Writer, close, conll, create};
use crate::Result;

pub(super) const FORMAT: Format = Format {
    name: "arff",
    aliases: &[],
    title: "ARFF",
    purpose: "A row for each token with its neighbours and its IOB2 tag, for WEKA.",
    extension: "arff",
    shape: Shape::File,
    lacks: conll::FORMAT.lacks,
    open: |path| {
        let rows = BufWriter::new(tempfile::tempfile_in(path.with_file_name("."))?);
        Ok(Box::new(Arff { out: create(path)?, rows, classes: BTreeSet::from([quoted("O")]) }))
    },
};

struct Arff {
    out: Out,
    /// The rows wait here, because the header must list every class.
    rows: Out,
    classes: BTreeSet<String>,
}

/// In quotation marks even `?` is a value.
fn quoted(text: &str) -> String {
    let escapes = [('\\', "\\\\"), ('\'', "\\'"), ('\n', "\\n"), ('\r', "\\r")];
    format!(
        "'{}'",
        escapes.iter().fold(text.to_owned(), |text, (c, escape)| text.replace(*c, escape))
    )
}

impl Writer for Arff {
    fn write(&mut self, document: &Document, losses: &mut Losses) -> Result<()> {
        let ((tokens, tags), name) = (document.iob2(losses), quoted(&document.source.name));
        for (number, sentence) in (1..).zip(tokens.sentences()) {
            if !document.includes(tokens.span_of(sentence.clone())) {
                continue;
            }
            let words =
                tokens.tokens[sentence.clone()].iter().map(|token| token.of(&document.source.text));
            let words: Vec<String> =
                [""].into_iter().chain(words).chain([""]).map(quoted).collect();
            for ([previous, word, next], tag) in words.array_windows().zip(&tags[sentence]) {
                let class = quoted(tag);
                writeln!(self.rows, "{name},{number},{word},{previous},{next},{class}")?;
                self.classes.insert(class);
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &mut Losses) -> Result<()> {
        let Self { mut out, rows, classes } = *self;
        writeln!(
            out,
            "@relation names\n\n@attribute document string\n@attribute sentence numeric"
        )?;
        writeln!(
            out,
            "@attribute token string\n@attribute previous string\n@attribute next string"
        )?;
        writeln!(out, "@attribute class {{{}}}\n\n@data", Vec::from_iter(classes).join(","))?;
        let mut rows = rows.into_inner().map_err(io::IntoInnerError::into_error)?;
        rows.rewind()?;
        io::copy(&mut rows, &mut out)?;
        close(out)
    }
}
