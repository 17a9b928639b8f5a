//! Makes gazetteers from a user's list of names: a text file, a CSV file or a spreadsheet.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use dateline_rules::{TextKind, outline};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::edit::put;
use super::shelf::{Origin, Shelf};
use crate::words::count;
use crate::{Error, Project, Result};

const TABLES: [&str; 4] = ["csv", "tsv", "xlsx", "xlsm"];
const NAME_HEADINGS: [&str; 14] = [
    "name",
    "entry",
    "entity",
    "term",
    "text",
    "place",
    "placename",
    "toponym",
    "person",
    "surname",
    "ship",
    "vessel",
    "firm",
    "organisation",
];
const TYPE_HEADINGS: [&str; 3] = ["type", "label", "entity-type"];
/// A column with more values than this holds something other than types.
const MOST_TYPES: usize = 12;

/// The cells of a file. A text file has one column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GazetteerFile {
    path: PathBuf,
    /// The file's name without its ending.
    pub title: String,
    pub rows: Vec<Vec<String>>,
    pub columns: usize,
    /// The type that a text file gives on a `type:` line.
    pub label: Option<String>,
}

/// How to read the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub column: usize,
    pub has_headings: bool,
    /// The column that gives each name its type.
    pub type_column: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Added {
    pub gazetteer: String,
    pub label: Option<String>,
    /// How many entries were new to it.
    pub entries: usize,
}

impl fmt::Display for Added {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Added {} to the gazetteer “{}”.", count(self.entries, "name"), self.gazetteer)
    }
}

fn unreadable(path: &Path) -> impl FnOnce(dateline_formats::Error) -> Error {
    move |cause| match cause {
        // Its own advice is to name the encoding, which only an import can do.
        dateline_formats::Error::NotUnicode => Error::unreadable(path)(
            "it is not UTF-8 text. Save it again as UTF-8; in Excel, as “CSV UTF-8” or XLSX"
                .to_owned(),
        ),
        cause => Error::unreadable(path)(cause),
    }
}

/// A text file, with its lines ended as the editor ends them.
pub(super) fn read_lines(path: &Path) -> Result<String> {
    let text = dateline_formats::read_text(path, None).map_err(unreadable(path))?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// A table's rows from its headings on. Without headings nothing goes: a short row may be a name.
fn read_rows(path: &Path) -> Result<Vec<Vec<String>>> {
    let table = dateline_formats::read_table(path, None).map_err(unreadable(path))?;
    let first_full = table.first_full_row();
    let mut rows: Vec<_> = table.rows.into_iter().map(|(_, row)| row).collect();
    let says_name = |cell: &String| matches!(&*outline::as_name(cell), "name" | "names");
    let headings = rows.iter().take(10).position(|row| row.iter().any(says_name));
    let is_headed = |&at: &usize| rows.get(at).is_some_and(|row| name_column(row).is_some());
    rows.drain(..headings.or(Some(first_full).filter(is_headed)).unwrap_or(0));
    Ok(rows)
}

/// Whether a file's name says that it could be a list of names.
pub fn is_gazetteer_file(path: &Path) -> bool {
    ends_in(path, &TABLES) || ends_in(path, &["txt", "lst"])
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

impl GazetteerFile {
    pub fn read(path: &Path) -> Result<Self> {
        let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (rows, label): (Vec<Vec<String>>, _) = if ends_in(path, &TABLES) {
            (read_rows(path)?, None)
        } else {
            let text = read_lines(path)?;
            let cells = |(_, line): (_, &str)| {
                line.split('\t').map(|cell| cell.trim().to_owned()).collect()
            };
            let label =
                outline::types(TextKind::Gazetteer, &text).first().map(|&label| label.to_owned());
            (outline::entries(&text).map(cells).collect(), label)
        };
        if rows.is_empty() {
            return Err(Error::refused(format!("{} has no names in it.", path.display())));
        }
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        Ok(Self {
            path: path.canonicalize().map_err(Error::at(path))?,
            title,
            rows,
            columns,
            label,
        })
    }

    /// The reading that the file's headings suggest, or else its first column of words.
    pub fn likely_reading(&self) -> Reading {
        let first = self.rows.first().map_or(&[][..], Vec::as_slice);
        let has_words = |row: &[String], column| cell(row, column).contains(char::is_alphabetic);
        let below = self.rows.get(1..self.rows.len().min(20)).unwrap_or_default();
        let worded = |column: &usize| below.iter().any(|row| has_words(row, *column));
        let named = name_column(first);
        let type_column = first.iter().position(|c| TYPE_HEADINGS.contains(&&*outline::as_name(c)));
        // A word above a column of figures is a heading, whatever it says.
        let heads_figures = |column: usize| {
            let filled = below.iter().any(|row| !cell(row, column).is_empty());
            has_words(first, column) && filled && !worded(&column)
        };
        let mut others = (0..self.columns).filter(|&column| Some(column) != type_column);
        Reading {
            column: named.or_else(|| others.find(worded)).unwrap_or(0),
            has_headings: named.or(type_column).is_some() || (0..first.len()).any(heads_figures),
            type_column,
        }
    }

    /// The names, each with the type in its row.
    pub fn names(&self, reading: Reading) -> impl Iterator<Item = (&str, &str)> {
        // Each sheet of a workbook may repeat the headings.
        let headings = self.rows.first().filter(|_| reading.has_headings);
        let rows = self.rows.iter().filter(move |row| Some(*row) != headings);
        let names = rows.map(move |row| {
            (cell(row, reading.column), reading.type_column.map_or("", |column| cell(row, column)))
        });
        names.filter(|(name, _)| !name.is_empty())
    }
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

/// The column with the likeliest heading, such as "Name", "Ships" or "Place name".
fn name_column(row: &[String]) -> Option<usize> {
    let names: Vec<_> = row.iter().map(|cell| outline::as_name(cell)).collect();
    NAME_HEADINGS.iter().find_map(|heading| {
        names.iter().map(|name| name.trim_end_matches('s')).position(|name| {
            name == *heading
                || *heading == "name" && (name.ends_with("-name") || name.starts_with("name-of-"))
        })
    })
}

/// Adds a file's names to the gazetteer `name`, or to one named after the file, in one step.
///
/// With `label` they all get that type. Otherwise a column of types gives a gazetteer for each.
pub fn add_gazetteer(
    project: &Project,
    file: &GazetteerFile,
    reading: Reading,
    name: Option<&str>,
    label: Option<&str>,
) -> Result<Vec<Added>> {
    let label = label.or(file.label.as_deref());
    let shouted = is_shouted(file.names(reading).map(|(name, _)| name));
    let mut by_type = BTreeMap::<_, Vec<_>>::new();
    for (entry, row_type) in file.names(reading) {
        let words = entry
            .split_whitespace()
            .map(|word| if shouted { capitalise(word) } else { word.into() });
        let row_type = label.or(Some(row_type).filter(|row_type| !row_type.is_empty()));
        by_type.entry(row_type).or_default().push(words.collect::<Vec<_>>().join(" "));
    }
    if !by_type.values().flatten().any(|entry| entry.contains(char::is_alphabetic)) {
        return Err(Error::refused(format!("Column {} has no names in it.", reading.column + 1)));
    }
    if by_type.len() > MOST_TYPES {
        return Err(Error::refused(format!(
            "The column of types has more than {MOST_TYPES} different values. Choose one type \
             for all the names."
        )));
    }
    crate::output::protect(project, [file.path.as_path()].into_iter())?;
    project.store.act(&format!("Add names from “{}”", file.title), |action| {
        let several = by_type.len() > 1;
        let add = |(label, entries): (Option<&str>, Vec<String>)| {
            let shelf = Shelf::read(action)?;
            let title = name.unwrap_or(&file.title);
            let title = if several {
                format!("{title} {}", label.unwrap_or("other"))
            } else {
                title.into()
            };
            let gazetteer = target(&shelf, &outline::as_name(&title), name.is_some());
            let old = shelf.find(TextKind::Gazetteer, &gazetteer).map(|old| &*old.text);
            let (text, added) = extend(gazetteer, old, label, &entries)?;
            put(action, TextKind::Gazetteer, &added.gazetteer, &text).map(|_| added)
        };
        by_type.into_iter().map(add).collect()
    })
}

/// A file called "town.csv" must not mix with the built-in towns unless the user says so.
fn target(shelf: &Shelf, name: &str, chosen: bool) -> String {
    let own = shelf.find(TextKind::Gazetteer, name).is_some_and(|old| old.origin == Origin::Own);
    let usable = own || chosen || !shelf.is_taken(name) && name.contains(char::is_alphabetic);
    if usable { name.to_owned() } else { outline::as_name(&format!("my {name}")) }
}

fn extend(
    gazetteer: String,
    old: Option<&str>,
    label: Option<&str>,
    entries: &[String],
) -> Result<(String, Added)> {
    let mut text = match old {
        Some(old) => format!("{}\n", old.trim_end()),
        None => label.map(|label| format!("type: {label}\n")).unwrap_or_default(),
    };
    let had = outline::types(TextKind::Gazetteer, &text).first().map(|&label| label.to_owned());
    if label.is_some() && label != had.as_deref() {
        let has = had.map_or("no type".into(), |had| format!("the type {had}"));
        return Err(Error::refused(format!(
            "The gazetteer “{gazetteer}” has {has}. Give these names another gazetteer."
        )));
    }
    let mut known: FxHashSet<_> =
        outline::entries(old.unwrap_or_default()).map(|(_, entry)| entry).collect();
    let new: Vec<_> = entries.iter().filter(|entry| known.insert(entry)).collect();
    text.extend(new.iter().flat_map(|entry| [entry.as_str(), "\n"]));
    Ok((text, Added { gazetteer, label: had, entries: new.len() }))
}

/// Whether a list is typed all in capitals. Its entries would then match only headlines.
fn is_shouted<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    let mut longest = 0;
    let capitals = names.all(|name| {
        longest = longest.max(name.chars().count());
        !name.contains(char::is_lowercase)
    });
    // A list of short words in capitals is a list of initials, such as UNESCO.
    capitals && longest > 6
}

fn capitalise(word: &str) -> String {
    let rest = word.ceil_char_boundary(1);
    format!("{}{}", &word[..rest], word[rest..].to_lowercase())
}
