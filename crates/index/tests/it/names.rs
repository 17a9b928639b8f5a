use std::collections::BTreeMap;

use dateline_core::{Annotation, LabelId, Span};
use dateline_index::{
    Authority, AuthorityError, Entry, NameId, NameIndex, Page, Period, Printed, Sighting,
};

const PER: LabelId = LabelId(1);

/// One page of 5,000 words for each year given.
fn index(pages: &[(&str, &[&str])], entries: Vec<Entry>, pins: Vec<(i64, Span, u32)>) -> NameIndex {
    let mut index = NameIndex::default();
    let mut listed = Vec::new();
    for (id, (date, names)) in (0..).zip(pages) {
        let sighting = |(at, name): (u32, &&str)| Sighting {
            annotation: Annotation { span: Span::new(at, at + 1), label: PER },
            accepted: false,
            printed: Printed::new(name),
        };
        index.put(id, (0..).zip(*names).map(sighting).collect());
        listed.push(Page { id, date: date.parse().ok(), words: 5000 });
    }
    index.arrange(listed, (0..).zip(entries).collect::<BTreeMap<_, _>>(), pins);
    index
}

fn counts(index: &NameIndex) -> Vec<(&str, u32)> {
    index.counts().iter().map(|count| (index.name(count.id).0, count.mentions)).collect()
}

#[test]
fn line_breaks_and_capitals_make_no_new_name() {
    let names = [
        "GERMANY",
        "Ger\nmany",
        "Germany",
        "Ger-\nmany",
        "New\nYork",
        "New  York",
        "Bank\nof Tarnby",
        "Saxe-\nCoburg",
    ];
    let index = index(&[("1904", &names)], vec![], vec![]);
    assert_eq!(
        counts(&index),
        [("Germany", 4), ("New York", 2), ("Bank of Tarnby", 1), ("Saxe-Coburg", 1)]
    );
}

#[test]
fn one_spelling_splits_by_date_and_by_mention() {
    let rajah = || vec!["the Rajah".to_owned(), "the Raja".to_owned()];
    let period = Some(Period { from: None, to: "1917".parse().ok() });
    let entries = vec![
        Entry::new("Third", PER, rajah()),
        Entry { period, ..Entry::new("Second", PER, rajah()) },
        Entry::new("First", PER, vec![]),
    ];
    let pages: [(&str, &[&str]); 3] = [
        ("1917-12-31", &["the Rajah", "the Raja", "the Rajah"]),
        ("1918", &["The Rajah"; 3]),
        ("", &["the Raja"]),
    ];
    let index = index(&pages, entries, vec![(0, Span::new(2, 3), 2)]);
    assert_eq!(counts(&index), [("Third", 4), ("Second", 2), ("First", 1)]);
    assert_eq!(index.mentions(NameId::Entry(1)).len(), 2);
}

#[test]
fn the_timeline_tells_a_gap_from_a_silence() {
    let index = index(&[("1900", &["Orrin"]), ("1902", &[]), ("", &["Orrin"])], vec![], vec![]);
    let timeline = index.timeline(&index.mentions(index.counts()[0].id));
    assert_eq!(
        timeline.bins.iter().map(|bin| bin.rate()).collect::<Vec<_>>(),
        [Some(2.0), None, Some(0.0)]
    );
    assert_eq!(timeline.undated, 1);
}

#[test]
fn identifiers_are_read_as_typed_or_pasted() {
    let read = |text: &str| text.parse::<Authority>().map(|authority| authority.to_string());
    for (given, expected) in [
        (" q220445 ", "Wikidata Q220445"),
        ("https://www.wikidata.org/wiki/Q220445#sitelinks", "Wikidata Q220445"),
        ("https://www.geonames.org/1735634/kuching.html", "GeoNames 1735634"),
        ("VIAF: 64021397", "VIAF 64021397"),
        ("https://viaf.org/en/viaf/64021397/", "VIAF 64021397"),
    ] {
        assert_eq!(read(given).as_deref(), Ok(expected));
        assert_eq!(read(expected).as_deref(), Ok(expected));
    }
    assert_eq!(read("1735634"), Err(AuthorityError::BareNumber("1735634".into())));
    assert!(read("Kuching").is_err());
}
