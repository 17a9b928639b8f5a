//! Citations from the names of folders and files.

use dateline_core::Metadata;
use dateline_formats::{DateOrder, ReadOptions};

use crate::support::{check_refused, folder, import, import_with, read};

#[test]
fn names_of_folders_and_files_give_the_citation() {
    for (path, expected) in [
        ("newspapers/19160106/sn82014682-ed-2_seq-1.txt", "sn82014682|1916-01-06|2|1"),
        ("newspapers/19160101/2010218519-ed-1_seq-1.txt", "2010218519|1916-01-01|1|1"),
        ("sn83030214/1903/05/01/ed-1/seq-4/ocr.txt", "sn83030214|1903-05-01|1|4"),
        ("Tarnby Gazette/1904-01-04/page-02.txt", "Tarnby Gazette|1904-01-04||2"),
        ("Tarnby Gazette/1904-01-04/shipping.txt", "Tarnby Gazette|1904-01-04||"),
        ("Tarnby Gazette/1904-01-04/3.txt", "Tarnby Gazette|1904-01-04||3"),
        ("0002647/1824/0217/0002647_18240217_0003.txt", "0002647|1824-02-17||3"),
        ("Elvan_Times_4th January 1904 p3.txt", "Elvan Times|1904-01-04||3"),
        ("Herald/March 2, 1899.txt", "Herald|1899-03-02||"),
        ("1888-07-31-Courier.txt", "Courier|1888-07-31||"),
        ("Herald 25.12.1901.txt", "Herald|1901-12-25||"),
        ("Herald/1901/no-12/p7.txt", "Herald|1901|12|7"),
        ("1820_84_0220.txt", "|1820||"),
        ("page 1801.txt", "|||1801"),
        ("1801.txt", "|||"),
        ("notes/train.txt", "|||"),
    ] {
        let found = read(path, "Tarnby").remove(0).metadata;
        let parts = [found.newspaper, found.date.map(String::from), found.edition, found.page];
        assert_eq!(parts.map(Option::unwrap_or_default).join("|"), expected, "{path}");
    }
}

#[test]
fn the_chosen_folder_counts_only_with_a_date() {
    let folder = folder(&[
        ("Herald/1904-01-04/p1.txt", b"a"),
        ("batch p7/a.txt", b"a"),
        ("2024-05-06/a.txt", b"a"),
    ]);
    let about = |chosen: &str| import(&folder.path().join(chosen)).remove(0).metadata;
    assert_eq!(about("Herald").newspaper.as_deref(), Some("Herald"));
    assert_eq!(about("Herald/1904-01-04/p1.txt").date, "1904-01-04".parse().ok());
    assert_eq!(
        [about("batch p7"), about("2024-05-06")],
        [Metadata::default(), Metadata::default()]
    );
}

#[test]
fn an_ambiguous_date_is_asked_about() {
    check_refused(
        "Herald 01-02-1904.txt",
        "Tarnby",
        "“01-02-1904” could have the day or the month",
    );
    let folder = folder(&[("Herald 01-02-1904.txt", b"Tarnby")]);
    for (order, date) in
        [(DateOrder::DayFirst, "1904-02-01"), (DateOrder::MonthFirst, "1904-01-02")]
    {
        let options = ReadOptions { date_order: Some(order), ..ReadOptions::default() };
        assert_eq!(import_with(folder.path(), options).0[0].metadata.date, date.parse().ok());
    }
}
