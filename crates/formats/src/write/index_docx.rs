//! The name index as a Word document, in styles that a publisher can restyle.

use std::io::{BufWriter, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::index::{Index, IndexWriter, LACKS, TITLE};
use super::markup::DECLARATION;
use super::{Format, Losses, Out, Shape, close, create};
use crate::Result;

const WORD: &str = "xmlns:w=\"http://schemas.openxmlformats.org/wordprocessingml/2006/main\"";

const CONTENT_TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>
<Override PartName="/word/styles.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.styles+xml"/>
</Types>"#;

const STYLES: &str = r#"<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:rPr><w:sz w:val="22"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/><w:basedOn w:val="Normal"/><w:pPr><w:spacing w:after="240"/></w:pPr><w:rPr><w:sz w:val="44"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:pPr><w:keepNext/><w:spacing w:before="360" w:after="120"/><w:outlineLvl w:val="0"/></w:pPr><w:rPr><w:b/><w:sz w:val="28"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Index1"><w:name w:val="index 1"/><w:basedOn w:val="Normal"/><w:pPr><w:spacing w:after="40"/><w:ind w:left="440" w:hanging="440"/></w:pPr></w:style>"#;

pub(super) const FORMAT: Format = Format {
    name: "docx",
    aliases: &["index-docx"],
    title: "Name index (Word)",
    purpose: "The same index, to edit for a book or a finding aid.",
    extension: "docx",
    shape: Shape::List,
    lacks: &[LACKS],
    open: |path| Ok(Box::new(IndexWriter { index: Index::default(), out: create(path)?, lay_out })),
};

fn relation(kind: &str, target: &str) -> String {
    format!(
        "<Relationships xmlns=\"http://schemas.openxmlformats.org/package/2006/relationships\">\
         <Relationship Id=\"rId1\" Target=\"{target}\" \
         Type=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}\"/>\
         </Relationships>"
    )
}

fn lay_out(index: &Index, out: Out, losses: &mut Losses) -> Result<()> {
    let (mut zip, options) = (ZipWriter::new(out), SimpleFileOptions::default());
    for (name, content) in [
        ("[Content_Types].xml", CONTENT_TYPES.to_owned()),
        ("_rels/.rels", relation("officeDocument", "word/document.xml")),
        ("word/_rels/document.xml.rels", relation("styles", "styles.xml")),
        ("word/styles.xml", format!("<w:styles {WORD}>{STYLES}</w:styles>")),
    ] {
        zip.start_file(name, options)?;
        write!(zip, "{DECLARATION}{content}")?;
    }
    zip.start_file("word/document.xml", options)?;
    let mut body = BufWriter::new(&mut zip);
    let mut paragraph = |style: &str, bold: &str, plain: &str| {
        let runs = [("<w:rPr><w:b/></w:rPr>", bold), ("", plain)]
            .into_iter()
            .filter(|run| !run.1.is_empty());
        let run = |(look, text)| {
            format!("<w:r>{look}<w:t xml:space=\"preserve\">{}</w:t></w:r>", losses.xml(text))
        };
        format!(
            "<w:p><w:pPr><w:pStyle w:val=\"{style}\"/></w:pPr>{}</w:p>",
            runs.map(run).collect::<String>()
        )
    };
    write!(body, "{DECLARATION}<w:document {WORD}><w:body>{}", paragraph("Title", "", TITLE))?;
    writeln!(body, "{}", paragraph("Normal", "", &index.preface()))?;
    for entry in index.entries() {
        if let Some(heading) = entry.opens_section {
            writeln!(body, "{}", paragraph("Heading1", "", heading))?;
        }
        let identifier = entry.identifier.map(|id| format!(" [{id}]")).unwrap_or_default();
        writeln!(body, "{}", paragraph("Index1", entry.name, &(identifier + &entry.rest)))?;
    }
    write!(body, "</w:body></w:document>")?;
    body.flush()?;
    drop(body);
    close(zip.finish()?)
}
