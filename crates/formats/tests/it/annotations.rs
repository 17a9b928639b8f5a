//! The files of other annotation tools.

use dateline_formats::ReadOptions;

use crate::samples::*;
use crate::support::*;

#[test]
fn gate_types_that_look_like_names_come_in_and_others_on_request() {
    check("a.xml", GATE, "Marlet left Tarnby", &["Marlet/Ship", "Tarnby/Location"]);
    let options = ReadOptions { types: vec!["Verb".into()], ..ReadOptions::default() };
    let (found, _) = import_with(folder(&[("a.xml", GATE.as_bytes())]).path(), options);
    assert_eq!(names(&found[0])[1], "left/Verb");
}

#[test]
fn xmi_counts_utf16() {
    let source = check("a.xmi", XMI, "📰 Zoë\nleft Tarnby.", &["Zoë/PER", "Tarnby/LOC"]);
    assert_eq!(source.identifiers[&source.names[1]], "Q7");
}

#[test]
fn webanno_has_stacked_names_and_parts_of_tokens() {
    check("a.tsv", WEBANNO, "📰 Bank of Tarnbybound", &["Bank of Tarnbybound/ORG_x", "Tarnby/LOC"]);
    check_refused("a.tsv", WEBANNO.replace("3-7", "4-8"), "line 8: the token does not fit");
}

#[test]
fn hipe_keeps_spacing_nesting_and_links() {
    let source = check("a.tsv", HIPE, "Pt.\nBank #", &["Pt./loc", "Pt.\nBank/org"]);
    assert_eq!(
        (source.name.as_str(), source.metadata.date),
        ("herald-1", "1904-01-04".parse().ok())
    );
    assert_eq!(read("a.tsv", format!("Herald\n{}", HIPE.replace("TOKEN", " Token")))[0], source);
    assert_eq!(source.tokens.unwrap().sentence_starts, [0, 3]);
    assert_eq!(Vec::from_iter(source.identifiers.keys()), [&source.names[1]]);
}

#[test]
fn label_studio_prefers_annotations_and_may_count_utf16() {
    check("a.json", LABEL_STUDIO, "📰 Zoë left Tarnby.", &["Tarnby/LOC"]);
    let short = r#"[{"text":"Tarnby","ner":[{"start":0,"end":6,"labels":["LOC"]}]}]"#;
    check("a.json", short, "Tarnby", &["Tarnby/LOC"]);
}

#[test]
fn doccano_and_prodigy_are_json_lines() {
    for spans in [
        r#""label":[[0,6,"LOC"]]"#,
        r#""ents":[{"start":0,"end":6,"label":"LOC"}]"#,
        r#""entities":[{"start_offset":0,"end_offset":6,"label":"LOC"}],"label":["news"]"#,
        r#""spans":[{"start":0,"end":6,"token_start":0,"label":"LOC"}],"answer":"accept""#,
    ] {
        check("a.jsonl", format!(r#"{{"text":"Tarnby",{spans}}}"#), "Tarnby", &["Tarnby/LOC"]);
    }
    check("a.jsonl", r#"{"text":"Tarnby","spans":[[0,6,"PER"]],"answer":"reject"}"#, "Tarnby", &[]);
}

#[test]
fn brat_offsets_survive_a_change_of_line_ends() {
    let pair = |ann: &str| {
        folder(&[("a.txt", b"Ships in.\r\nTarnby is calm."), ("a.ann", ann.as_bytes())])
    };
    for ann in ["T1\tLOC 11 17\tTarnby\r\n", "T1\tLOC 10 16\tTarnby\nA1\tSure T1\n"] {
        let found = import(pair(ann).path());
        assert_eq!((found.len(), names(&found[0])), (1, vec!["Tarnby/LOC".into()]));
    }
    let (_, refused) = import_with(pair("T1\tLOC 3 9\tTarnby\n").path(), ReadOptions::default());
    assert!(refused[0].contains("line 1: “Tarnby” is not at these offsets"), "{refused:?}");
    check_refused("a.ann", "", "its text, a.txt, is not beside it");
}
