//! Tables with an article in each row.

use dateline_formats::ReadOptions;

use crate::samples::{CSV, xlsx};
use crate::support::*;

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let clean = read("a.csv", CSV);
    assert_eq!([&clean[0].name, &clean[0].text], ["a.csv#7", "Zoë left,\nat last."]);
    assert_eq!(
        (clean[1].metadata.date, &clean[0].extra["shelf"]),
        ("1904-12-25".parse().ok(), &"A".into())
    );
    let semicolons = CSV.replace(',', ";").replace("left;", "left,");
    for variant in [
        format!("\u{feff}{}", CSV.replace('\n', "\r\n")).into_bytes(),
        utf16(&format!("\u{feff}{}", semicolons.replace(';', "\t"))),
        format!("Articles of 1904;;;\n\n{semicolons};;;\n").into_bytes(),
        format!("Herald, 1904\n{}", CSV.replace("\n8", "\n\n8")).into_bytes(),
    ] {
        assert_eq!(read("a.csv", variant), clean);
    }
}

#[test]
fn a_workbook_may_have_notes_a_title_and_real_dates() {
    let about = check("a.xlsx", xlsx(), "Zoë left.", &[]).metadata;
    assert_eq!((about.date, about.page.as_deref()), ("1904-01-02".parse().ok(), Some("3")));
}

#[test]
fn the_text_column_is_found_or_asked_for() {
    check(
        "a.csv",
        "nr,wording\n1,Tarnby is calm and Elvan is wet today.\n",
        "Tarnby is calm and Elvan is wet today.",
        &[],
    );
    check("a.csv", "Text\n\"Calm; dry, cold\"\n", "Calm; dry, cold", &[]);
    check_refused("a.csv", "from,to\nTarnby,Elvan\n", "the first row has “from”, “to”");
    let options = ReadOptions { text_column: Some("To".into()), ..ReadOptions::default() };
    let (found, _) = import_with(folder(&[("a.csv", b"from,to\nTarnby,Elvan\n")]).path(), options);
    assert_eq!(found[0].text, "Elvan");
}

#[test]
fn a_doubtful_cell_is_named() {
    check_refused("a.csv", "id,text\n1,\"He said\n2,Dry\n", "row 2: a quotation mark");
    check_refused(
        "a.csv",
        CSV.replace("25/12", "05/12"),
        "“05/12/1904” could have the day or the month",
    );
    check_refused("a.csv", "id,text\n1,Calm\n2,Dry\n3,Calm, and dry\n", "row 4: it has more cells");
}
