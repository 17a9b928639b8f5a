-- Format 1 of the project file.
--
-- Nothing that a user made is updated in place. Each row names the action that added it and counts
-- only while that action is done; where rows describe one thing, the latest action's row wins.

PRAGMA application_id = 0x44544c4e; -- "DTLN"

CREATE TABLE project (
    uuid  TEXT NOT NULL,
    stamp INTEGER NOT NULL -- rises with every visible change
) STRICT;

CREATE TABLE action (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    title    TEXT NOT NULL,
    at       INTEGER NOT NULL, -- seconds since 1970
    state    TEXT NOT NULL CHECK (state IN ('draft', 'done', 'undone', 'discarded', 'swept')),
    position INTEGER           -- in the history, given on publication; 0 is the creation
) STRICT;
CREATE INDEX action_by_state ON action (state, position);

CREATE TABLE document (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    action INTEGER NOT NULL REFERENCES action,
    uuid   TEXT NOT NULL,
    name   TEXT NOT NULL -- unique among the documents that count
) STRICT;
CREATE INDEX document_by_name ON document (name);
CREATE INDEX document_by_action ON document (action);

CREATE TABLE description (
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    action   INTEGER NOT NULL REFERENCES action,
    metadata TEXT NOT NULL, -- JSON: newspaper, date, edition, page
    origin   TEXT NOT NULL, -- JSON: source file, scans, fields kept for export
    PRIMARY KEY (document, action)
) STRICT;

CREATE TABLE revision (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    document    INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    action      INTEGER NOT NULL REFERENCES action,
    parent      INTEGER,
    words       INTEGER NOT NULL,
    fingerprint BLOB -- of the text as imported; NULL for a reader's correction
) STRICT;
CREATE INDEX revision_by_document ON revision (document);
CREATE INDEX revision_by_fingerprint ON revision (fingerprint);

-- Apart from `revision`, so that listing documents reads no text. Blobs are laid out in pack.rs.
CREATE TABLE content (
    revision INTEGER PRIMARY KEY REFERENCES revision ON DELETE CASCADE,
    edits    BLOB, -- from the parent revision
    tokens   BLOB, -- only if the source gave them
    text     TEXT NOT NULL
) STRICT;

CREATE TABLE boxes (
    revision INTEGER PRIMARY KEY REFERENCES revision ON DELETE CASCADE,
    packed   BLOB NOT NULL
) STRICT;

-- Which revisions hold a word. It can be rebuilt from `content`; its rowid is the revision.
CREATE VIRTUAL TABLE word_index USING fts5 (
    text, content = '', contentless_delete = 1, detail = none,
    tokenize = 'unicode61 remove_diacritics 2'
);

CREATE TABLE label (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    origin TEXT UNIQUE -- its first name, by which rules and models go on finding it
) STRICT;

CREATE TABLE label_version (
    label       INTEGER NOT NULL REFERENCES label,
    action      INTEGER NOT NULL REFERENCES action,
    name        TEXT NOT NULL,
    colour      INTEGER NOT NULL,
    word        TEXT NOT NULL,
    guideline   TEXT NOT NULL,
    retired     INTEGER NOT NULL,
    merged_into INTEGER REFERENCES label,
    PRIMARY KEY (label, action)
) STRICT;

CREATE TABLE layer (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    action INTEGER NOT NULL REFERENCES action,
    name   TEXT NOT NULL, -- a later layer of the same name replaces this one
    kind   TEXT NOT NULL CHECK (kind IN ('rules', 'import', 'model', 'reader', 'run', 'removed')),
    source TEXT NOT NULL  -- what made it, in words
) STRICT;

-- A machine layer's names on one document. A row without names means that none were found.
CREATE TABLE findings (
    layer    INTEGER NOT NULL REFERENCES layer ON DELETE CASCADE,
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    action   INTEGER NOT NULL REFERENCES action,
    revision INTEGER NOT NULL,
    tally    BLOB NOT NULL,
    packed   BLOB NOT NULL,
    PRIMARY KEY (layer, document, action)
) STRICT;
CREATE INDEX findings_by_document ON findings (document);
CREATE INDEX findings_by_action ON findings (action);

-- A reader's log. A run's layer has one too: guidance is what it saw, test what it was tried on.
CREATE TABLE decision (
    id       INTEGER PRIMARY KEY,
    action   INTEGER NOT NULL REFERENCES action,
    layer    INTEGER NOT NULL REFERENCES layer ON DELETE CASCADE,
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    kind     TEXT NOT NULL CHECK (kind IN ('accept', 'reject', 'guidance', 'test', 'unreview')),
    start    INTEGER NOT NULL,
    end      INTEGER NOT NULL,
    label    INTEGER, -- of a name
    checked  TEXT     -- of a reviewed range: a JSON list of labels, or NULL if it is illegible
) STRICT;
CREATE INDEX decision_by_document ON decision (document, layer);
CREATE INDEX decision_by_layer ON decision (layer, document);

CREATE TABLE run (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    action INTEGER NOT NULL REFERENCES action,
    name   TEXT NOT NULL,
    layer  INTEGER NOT NULL REFERENCES layer ON DELETE CASCADE,
    record TEXT NOT NULL, -- JSON: method, settings, seed, data, versions, curves, scores
    model  BLOB           -- a small model; neural weights lie in a folder beside the file
) STRICT;

-- Small things that the user edits: rule packs, gazetteers, name entries, choices.
CREATE TABLE record (
    kind   TEXT NOT NULL,
    key    TEXT NOT NULL,
    action INTEGER NOT NULL REFERENCES action,
    value  TEXT, -- JSON; NULL removes the record
    PRIMARY KEY (kind, key, action)
) STRICT;

-- State outside the history, such as where the window was left.
CREATE TABLE preference (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
