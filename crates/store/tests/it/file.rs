use std::fs;

use dateline_core::{Annotation, Span};
use dateline_store::{Error, LayerKind, Store};

use crate::Fixture;

#[test]
fn a_closed_project_is_one_file_that_keeps_its_history() {
    let Fixture { store, folder, .. } = Fixture::new();
    let path = store.path().to_owned();
    drop(store);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(Store::open(&path).unwrap().undo().unwrap().as_deref(), Some("Annotate"));
    assert_eq!(Store::open(&path).unwrap().redo().unwrap().as_deref(), Some("Annotate"));
}

#[test]
fn other_files_and_newer_projects_are_refused_untouched() {
    let Fixture { store, folder, .. } = Fixture::new();
    let newer = store.path().to_owned();
    drop(store);
    rusqlite::Connection::open(&newer).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let (notes, database) = (folder.path().join("notes.txt"), folder.path().join("other.db"));
    fs::write(&notes, "Three years of notes. ".repeat(50)).unwrap();
    rusqlite::Connection::open(&database).unwrap().execute_batch("CREATE TABLE t (a)").unwrap();
    let tiny = folder.path().join("tiny.txt");
    fs::write(&tiny, "x").unwrap();
    let ours = "not a Dateline project";
    for (path, message) in [(newer, "newer"), (notes, ours), (database, ours), (tiny, ours)] {
        let before = fs::read(&path).unwrap();
        let error = Store::open_or_create(&path).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(fs::read(&path).unwrap(), before);
    }
    assert!(matches!(Store::open(&folder.path().join("none")), Err(Error::Missing(_))));
}

#[test]
fn checking_finds_a_span_outside_the_text() {
    let f = Fixture::new();
    let fault = || f.store.view().unwrap().check_document(f.page.document).unwrap();
    assert_eq!(f.store.view().unwrap().check_file().unwrap(), [""; 0]);
    assert_eq!(fault(), None);
    let wild = Annotation { span: Span::new(30, 99), ..f.name("Ong", "PER") };
    f.store
        .act("Tag", |action| {
            let layer = action.new_layer("model", LayerKind::Model, "")?;
            action.put_findings(layer, f.page, &[wild.into()])
        })
        .unwrap();
    assert_eq!(fault().as_deref(), Some("p1: bytes 30 to 99 are not in its text"));
}
