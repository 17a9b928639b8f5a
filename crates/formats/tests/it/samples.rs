//! One small file of each format, written from its specification.

use std::io::{Cursor, Write};

pub(crate) const ALTO: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<a:alto xmlns:a="http://www.loc.gov/standards/alto/ns-v4#">
<a:Description><a:sourceImageInformation><a:fileName>D:\scans\0007.tif</a:fileName></a:sourceImageInformation></a:Description>
<a:Tags><a:NamedEntityTag ID="n1" TYPE="LOC" LABEL="Tarnby" URI="Q7"/><a:NamedEntityTag ID="n2" LABEL="Place"/></a:Tags>
<a:Layout><a:Page WIDTH="400" HEIGHT="600" PRINTED_IMG_NR="iv"><a:PrintSpace>
<a:TextBlock ID="b1"><a:TextLine>
<a:String CONTENT="To" HPOS="1" VPOS="1" WIDTH="9" HEIGHT="9"/><a:SP/>
<a:String CONTENT="Tarn" SUBS_TYPE="HypPart1" SUBS_CONTENT="Tarnby" TAGREFS="n1" HPOS="20" VPOS="1" WIDTH="30" HEIGHT="9"/><a:HYP CONTENT="-"/>
</a:TextLine><a:TextLine>
<a:String CONTENT="by," SUBS_TYPE="HypPart2" SUBS_CONTENT="Tarnby" TAGREFS="n1" HPOS="1" VPOS="12" WIDTH="15" HEIGHT="9"/>
<a:String CONTENT="Zoë &amp; I."/>
</a:TextLine></a:TextBlock>
<a:TextBlock ID="b2"><a:TextLine><a:String ID="w1" CONTENT="Port" TAGREFS="n2"/><a:String ID="w2" CONTENT="Elvan" TAGREFS="n2"/></a:TextLine></a:TextBlock>
</a:PrintSpace></a:Page></a:Layout></a:alto>"#;

pub(crate) const METS: &str = r##"<mets xmlns="http://www.loc.gov/METS/" xmlns:xlink="http://www.w3.org/1999/xlink">
<dmdSec ID="d"><mdWrap><xmlData><mods><titleInfo><title>Tarnby Gazette</title></titleInfo>
<originInfo><dateIssued>01.02.1904</dateIssued></originInfo></mods></xmlData></mdWrap></dmdSec>
<fileSec><fileGrp>
<file ID="f1"><FLocat xlink:href="file://./text/1.xml"/></file>
<file ID="f2"><FLocat xlink:href="text/2.xml"/></file></fileGrp></fileSec>
<structMap TYPE="PHYSICAL"><div>
<div TYPE="PAGE" ORDER="1" ORDERLABEL="3"><fptr><par><area FILEID="f1"/></par></fptr></div>
<div TYPE="PAGE" ORDER="2" ORDERLABEL="4"><fptr FILEID="f2"/>
<div ID="zone"><fptr><area FILEID="f2" BEGIN="w1" END="w2"/></fptr></div></div></div></structMap>
<structMap TYPE="LOGICAL"><div TYPE="ISSUE"><div ID="a1" TYPE="ARTICLE" LABEL="Ships"><div TYPE="BODY">
<fptr><area FILEID="f1" BEGIN="b2"/></fptr><fptr><area FILEID="f1" BEGIN="b1"/></fptr><fptr><area FILEID="f2" BEGIN="b1"/></fptr>
</div></div><div ID="a2" TYPE="ADVERTISEMENT"/></div></structMap>
<structLink><smLink xlink:from="a2" xlink:to="zone"/></structLink></mets>"##;

pub(crate) const PAGE: &str = r#"<PcGts><Page imageWidth="400" imageHeight="600">
<ReadingOrder><OrderedGroup><RegionRefIndexed index="1" regionRef="r1"/><RegionRefIndexed index="0" regionRef="r2"/></OrderedGroup></ReadingOrder>
<TextRegion id="r1">
<TextLine custom="readingOrder {index:1;} place {offset:0; length:3;continued:true;} textStyle {offset:4; length:2;}">
<Coords points="0,10 90,20"/><TextEquiv><Unicode>van is wet</Unicode></TextEquiv></TextLine>
<TextLine custom="readingOrder {index:0;} place {offset:4; length:8;continued:true;}">
<Coords points="0,0 90,9"/><TextEquiv index="2"><Unicode>no</Unicode></TextEquiv><TextEquiv index="1"><Unicode>📰  Port El¬</Unicode></TextEquiv></TextLine>
<TextEquiv><Unicode>repeated</Unicode></TextEquiv></TextRegion>
<TextRegion id="r2"><TextLine><Word><Coords points="5,5 9,9"/><TextEquiv><Unicode>News</Unicode></TextEquiv></Word></TextLine></TextRegion>
</Page></PcGts>"#;

pub(crate) const HOCR: &str = r#"<!DOCTYPE html><html><head><meta charset=utf-8><title>x</title></head><body>
<div class=ocr_page title='image "p.png"; bbox 0 0 400 600'><p class=ocr_par>
<span class=ocr_line title="bbox 0 0 90 9"><span class=ocrx_word title="bbox 0 0 20 9"><strong>Zo&euml;</strong></span>
<span class=ocrx_word title="bbox 30 0 50 9">left</span> <span class=ocrx_word title="bbox 60 0 90 9">New-</span></span><br>
<span class=ocr_line title="bbox 0 10 90 19">York for Tarn-</span><span class=ocr_line title="bbox 0 20 90 29">by today</span>
<p>The end</div></body></html>"#;

pub(crate) const ABBYY: &str = r#"<document xmlns="http://www.abbyy.com/FineReader_xml/FineReader10-schema-v1.xml">
<page width="400" height="600"><block><text><par><line><formatting>
<wordRecVariants><wordRecVariant><variantText>Zu<charParams>Z</charParams></variantText></wordRecVariant></wordRecVariants>
<charParams l="1" t="1" r="5" b="9">Z<charRecVariants><charRecVariant>2</charRecVariant></charRecVariants></charParams>
<charParams l="5" t="2" r="9" b="9">o</charParams><charParams l="9" t="1" r="11" b="9"> </charParams>
<charParams l="11" t="1" r="15" b="9">¬</charParams></formatting></line>
<line l="1" t="10" r="50" b="19"><formatting>ë left</formatting></line></par></text></block></page>
<page width="400" height="600"><block><row><cell><text><par><line><formatting>Tarnby</formatting></line></par></text></cell></row></block></page>
</document>"#;

pub(crate) const TEI: &str = r#"<!DOCTYPE TEI [<!ENTITY port "Port &#69;lvan">]>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><publicationStmt><date when="2015"/></publicationStmt>
<sourceDesc><bibl><title level="j">Herald</title><date when="1904-01-04"/><persName>Editor</persName></bibl></sourceDesc></fileDesc></teiHeader>
<text><body><head>News</head><fw>4</fw><p><persName ref="http://viaf.org/viaf/1"><forename>Zoë</forename>
   <surname>Orrin</surname></persName><note>Of <name type="SHIP">Marlet</name>.</note> joined the <orgName>Bank of
<placeName>Tarn-<lb break="no"/>by</placeName></orgName>&mdash;<choice><sic>nof</sic><corr>not</corr></choice> &port;.</p></body></text></TEI>"#;

pub(crate) const GATE: &str = r#"<GateDocument><TextWithNodes><Node id="0"/>Marlet<Node id="6"/> <Node id="7"/>left<Node id="11"/> <Node id="12"/>Tarnby<Node id="18"/></TextWithNodes>
<AnnotationSet><Annotation Type="Ship" StartNode="0" EndNode="6"/><Annotation Type="Token" StartNode="0" EndNode="6"/>
<Annotation Type="Verb" StartNode="7" EndNode="11"/><Annotation Type="Location" StartNode="12" EndNode="18"/></AnnotationSet>
<AnnotationSet Name="Original markups"><Annotation Type="B" StartNode="0" EndNode="6"/></AnnotationSet></GateDocument>"#;

pub(crate) const XMI: &str = r#"<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"
xmlns:n="http:///de/tudarmstadt/ukp/dkpro/core/api/ner/type.ecore" xmlns:p="http:///de/tudarmstadt/ukp/dkpro/core/api/lexmorph/type/pos.ecore"
xmlns:custom="http:///webanno/custom.ecore">
<p:POS sofa="1" begin="3" end="6" PosValue="NNP"/><custom:Span sofa="1" begin="3" end="6" label="PER"/>
<n:NamedEntity sofa="1" begin="12" end="18" value="LOC" identifier="Q7"/>
<cas:Sofa xmi:id="1" sofaNum="1" sofaString="📰 Zoë&#10;left Tarnby."/></xmi:XMI>"#;

pub(crate) const WEBANNO: &str = "#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value


#Text=📰 Bank of Tarnbybound
1-1\t0-2\t📰\tX\t_\t_\t
1-2\t3-7\tBank\tN\t*[1]\tORG\\_x[1]\t
1-3\t8-10\tof\tP\t*[1]\tORG\\_x[1]\t
1-4\t11-22\tTarnbybound\tN\t*[1]\tORG\\_x[1]\t
1-4.1\t11-17\tTarnby\t_\t*[1]|Q7[2]\tORG\\_x[1]|LOC[2]\t
";

pub(crate) const HIPE: &str = "TOKEN\tNE-COARSE-LIT\tNE-NESTED\tNEL-LIT\tMISC
# hipe2022:document_id = herald-1
# hipe2022:date = 1904-01-04
Pt\tB-org\tB-loc\tQ7\tNoSpaceAfter
.\tI-org\tI-loc\tQ7\tEndOfLine|EndOfSentence
Bank\tI-org\tO\tQ7\tEndOfSentence
#\tO\tO\t_\t_
";

pub(crate) const LABEL_STUDIO: &str = r#"[{"id": 1, "data": {"ref": "x", "story": "📰 Zoë left Tarnby."},
"annotations": [{"result": [{"value": {"start": 12, "end": 18, "text": "Tarnby", "labels": ["LOC"]}}, {"value": {"choices": ["a"]}}]},
{"was_cancelled": true, "result": []}],
"predictions": [{"result": [{"value": {"start": 2, "end": 5, "labels": ["ORG"]}}]}]}]"#;

pub(crate) const CSV: &str =
    "id,date,text,shelf\n7,1904-01-04,\"Zoë left,\nat last.\",A\n8,25/12/1904,Tarnby is calm.,\n";

pub(crate) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(crate) fn gzip(content: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    gzip.write_all(content).unwrap();
    gzip.finish().unwrap()
}

pub(crate) fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, name, *content).unwrap();
    }
    tar.into_inner().unwrap()
}

pub(crate) fn docx() -> Vec<u8> {
    let relations = r#"<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/></Relationships>"#;
    let body = r#"<w:document><w:body><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Tarn</w:t></w:r><w:ins><w:r><w:t>by</w:t></w:r></w:ins>
<w:del><w:r><w:delText>ham</w:delText></w:r></w:del></w:p><w:tbl><w:tr><w:tc><w:p><w:r><w:t>Zoë</w:t><w:tab/><w:t>left</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:body></w:document>"#;
    zip(&[("_rels/.rels", relations.as_bytes()), ("word/document.xml", body.as_bytes())])
}

/// A black square at the bottom left, and invisible text in two columns.
pub(crate) const PDF_TEXT: &str = "0 0 10 10 re f BT 3 Tr /F 10 Tf 12 TL 10 80 Td \
    [(Ships)-300(le)20(ft Tarn-)] TJ (by today.) ' 100 18 Td (Second column) Tj ET";

pub(crate) fn pdf(content: &[u8], filter: &str) -> Vec<u8> {
    let length = content.len();
    let head = format!(
        "%PDF-1.4\n1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj\n\
         2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj\n\
         3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents 4 0 R /Resources \
         <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj\n\
         4 0 obj <</Length {length} {filter}>> stream\n"
    );
    [head.as_bytes(), content, b"\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF"].concat()
}

pub(crate) fn xlsx() -> Vec<u8> {
    use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = book.add_worksheet().write(0, 1, "Articles of 1904").unwrap();
    sheet.write_row(2, 1, ["Date", "Page", "Text"]).unwrap();
    let day = ExcelDateTime::from_ymd(1904, 1, 2).unwrap();
    sheet.write_with_format(4, 1, day, &Format::new().set_num_format("dd/mm/yyyy")).unwrap();
    sheet.write(4, 2, 3).unwrap().write(4, 3, "Zoë left.").unwrap();
    book.save_to_buffer().unwrap()
}

/// Every sample, under a file name.
pub(crate) fn all() -> Vec<(&'static str, Vec<u8>)> {
    let texts = [
        ("a.xml", ALTO),
        ("a.xml", METS),
        ("a.xml", PAGE),
        ("a.html", HOCR),
        ("a.xml", ABBYY),
        ("a.xml", TEI),
        ("a.xml", GATE),
        ("a.xmi", XMI),
        ("a.tsv", WEBANNO),
        ("a.tsv", HIPE),
        ("a.json", LABEL_STUDIO),
        ("a.csv", CSV),
        ("a.conll", "-DOCSTART- -X- O\n\nZoë NNP B-PER\nleft VBD O\n"),
        (
            "a.jsonl",
            r#"{"text":"Zoë left","spans":[[0,3,"PER"]],"sentences":[[[0,3],[4,8]]],"date":"1904"}"#,
        ),
        ("page.ann", "T1\tPER 0 3;4 8\tZoë left\nN1\tReference T1 Wikidata:Q7\tZoë\n"),
    ];
    let member = [("a.txt", "Zoë left".as_bytes())];
    let packed = [
        ("a.pdf", pdf(PDF_TEXT.as_bytes(), "")),
        ("a.xlsx", xlsx()),
        ("a.docx", docx()),
        ("a.zip", zip(&member)),
        ("a.tar", tar(&member)),
        ("a.tgz", gzip(&tar(&member))),
    ];
    texts.map(|(name, text)| (name, text.into())).into_iter().chain(packed).collect()
}
