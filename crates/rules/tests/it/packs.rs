//! The built-in packs.

use dateline_rules::{Annotator, Sources, Titles};

#[test]
fn every_example_holds_with_and_without_the_optional_pack() {
    for sources in [Sources::standard(), Sources::all()] {
        let annotator = Annotator::new(&sources, Titles::Include).unwrap_or_else(|e| panic!("{e}"));
        let failed: Vec<_> = annotator.failed_examples().iter().map(|m| m.to_string()).collect();
        assert!(failed.is_empty(), "{}", failed.join("\n"));
    }
}
