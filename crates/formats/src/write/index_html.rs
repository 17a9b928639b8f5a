//! The name index as one web page that needs nothing else.

use std::io::Write;

use super::index::{Index, IndexWriter, LACKS, TITLE};
use super::{Format, Losses, Out, Shape, close, create};
use crate::Result;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<style>
:root { color-scheme: light dark }
body { font: 17px/1.5 Georgia, serif; max-width: 46em; margin: 3em auto; padding: 0 1em }
h2 { margin-top: 2em; border-bottom: 1px solid }
nav p { margin: 0.3em 0 }
nav b { display: inline-block; min-width: 8em }
.entry { margin: 0.3em 0 0.3em 2em; text-indent: -2em }
</style>"#;

pub(super) const FORMAT: Format = Format {
    name: "html",
    aliases: &["index", "index-html"],
    title: "Name index (web page)",
    purpose: "Every name in alphabetical order, with the pages that mention it.",
    extension: "html",
    shape: Shape::List,
    lacks: &[LACKS],
    open: |path| Ok(Box::new(IndexWriter { index: Index::default(), out: create(path)?, lay_out })),
};

fn lay_out(index: &Index, mut out: Out, losses: &mut Losses) -> Result<()> {
    writeln!(
        out,
        "{HEAD}\n<title>{TITLE}</title></head><body>\n<h1>{TITLE}</h1>\n<p>{}</p>\n<nav>",
        index.preface()
    )?;
    for (section, (heading, letters)) in (1..).zip(index.contents()) {
        write!(out, "<p><a href=\"#type-{section}\"><b>{}</b></a>", losses.xml(heading))?;
        for letter in letters {
            write!(out, " <a href=\"#type-{section}-{letter}\">{letter}</a>")?;
        }
        writeln!(out, "</p>")?;
    }
    writeln!(out, "</nav>")?;
    let mut section = 0;
    for entry in index.entries() {
        if let Some(heading) = entry.opens_section {
            section += 1;
            writeln!(out, "<h2 id=\"type-{section}\">{}</h2>", losses.xml(heading))?;
        }
        if let Some(letter) = entry.opens_letter {
            writeln!(out, "<h3 id=\"type-{section}-{letter}\">{letter}</h3>")?;
        }
        write!(out, "<p class=\"entry\"><b><bdi>{}</bdi></b>", losses.xml(entry.name))?;
        if let Some(identifier) = entry.identifier {
            // An identifier from a file becomes a link only if it is a web address.
            let address = Some(identifier)
                .filter(|id| id.starts_with("http://") || id.starts_with("https://"));
            write!(
                out,
                " [<a{}>{}</a>]",
                losses.attribute("href", address),
                losses.xml(identifier)
            )?;
        }
        writeln!(out, "{}</p>", losses.xml(&entry.rest))?;
    }
    writeln!(out, "</body></html>")?;
    close(out)
}
