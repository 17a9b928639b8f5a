//! ARFF for WEKA: a row for each token, with its neighbours and its IOB2 tag as the class.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, BufWriter, Seek, Write};

use super::{
    BUFFER, Document, Format, Losses, Out, Shape, Writer, close, conll, create, write_parts,
};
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
        let rows =
            BufWriter::with_capacity(BUFFER, tempfile::tempfile_in(path.with_file_name("."))?);
        Ok(Box::new(Arff { out: create(path)?, rows, classes: BTreeSet::from(["O".into()]) }))
    },
};

struct Arff {
    out: Out,
    /// The rows wait here, because the header must list every class.
    rows: Out,
    classes: BTreeSet<String>,
}

/// Text to go between quotation marks, in which even `?` is a value.
fn escaped(text: &str) -> Cow<'_, str> {
    const ESCAPES: [(char, &str); 4] =
        [('\\', "\\\\"), ('\'', "\\'"), ('\n', "\\n"), ('\r', "\\r")];
    if !text.contains(ESCAPES.map(|(c, _)| c)) {
        return text.into();
    }
    ESCAPES.iter().fold(text.to_owned(), |text, (c, escape)| text.replace(*c, escape)).into()
}

impl Writer for Arff {
    fn write(&mut self, document: &Document, losses: &mut Losses) -> Result<()> {
        let ((tokens, tags), name) = (document.iob2(losses), escaped(&document.source.name));
        for (number, sentence) in (1..).zip(tokens.sentences()) {
            if !document.includes(tokens.span_of(sentence.clone())) {
                continue;
            }
            let words =
                tokens.tokens[sentence.clone()].iter().map(|token| token.of(&document.source.text));
            let words: Vec<_> = [""].into_iter().chain(words).chain([""]).map(escaped).collect();
            let start = format!("'{name}',{number},'");
            for ([previous, word, next], tag) in words.array_windows().zip(&tags[sentence]) {
                let class = escaped(tag);
                write_parts(
                    &mut self.rows,
                    &[&start, word, "','", previous, "','", next, "','", &class, "'\n"],
                )?;
                if class != "O" && !self.classes.contains(&*class) {
                    self.classes.insert(class.into_owned());
                }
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
        writeln!(out, "@attribute class {{'{}'}}\n\n@data", Vec::from_iter(classes).join("','"))?;
        let mut rows = rows.into_inner().map_err(io::IntoInnerError::into_error)?;
        rows.rewind()?;
        io::copy(&mut rows, &mut out)?;
        close(out)
    }
}
