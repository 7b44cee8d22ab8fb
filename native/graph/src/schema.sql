-- Everything here can be worked out again from the working tree.
-- A symbol's id is its file's id shifted left by 20 bits, plus its index in the file. Index 0 is
-- the file's top level. So the rows of one file are one range of any table keyed by symbol.

CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value BLOB NOT NULL
);

CREATE TABLE files (
    id           INTEGER PRIMARY KEY,
    path         TEXT NOT NULL UNIQUE,
    language     TEXT NOT NULL,
    package      TEXT NOT NULL DEFAULT '',
    stamp        INTEGER NOT NULL, -- a hash of size, times and inode; 0 if too recent to trust
    content      INTEGER NOT NULL, -- a hash of the bytes
    interface    INTEGER NOT NULL, -- a hash of what other files can learn from it
    lines        INTEGER NOT NULL,
    generated    INTEGER NOT NULL, -- by its own header
    skipped      TEXT,             -- why it is not indexed
    problem_line INTEGER,          -- of the reason for the skip, or of the first syntax error
    unresolved   INTEGER NOT NULL DEFAULT 0, -- it has symbols, but its uses were too costly to resolve
    routes       INTEGER NOT NULL DEFAULT 0  -- a hash of the full names of its routes
);

CREATE VIEW packages AS
SELECT package AS import_path, language, count(*) AS files, sum(lines) AS lines
FROM files WHERE skipped IS NULL GROUP BY package, language;

-- Scopes, bindings, expressions and references, compressed. Only the resolver reads them.
CREATE TABLE facts (
    file     INTEGER PRIMARY KEY,
    provides BLOB NOT NULL,
    data     BLOB NOT NULL
);

-- How the resolver finds files by what they declare.
CREATE TABLE providers (
    key  INTEGER NOT NULL,
    file INTEGER NOT NULL,
    PRIMARY KEY (key, file)
) WITHOUT ROWID;

-- The keys that a file's edges depend on.
CREATE TABLE consulted (
    file INTEGER PRIMARY KEY,
    keys BLOB NOT NULL
);

-- A run of one file's symbols, compressed: their names, places, signatures and fingerprints.
CREATE TABLE declarations (
    first INTEGER PRIMARY KEY, -- the id of the first
    data  BLOB NOT NULL
);

-- These two repeat a little of that in one row a file, which is far quicker to read in bulk.
CREATE TABLE names (
    file  INTEGER PRIMARY KEY,
    names ANY NOT NULL -- each as `kind:qualified`, with NULs between them; compressed if very long
) STRICT;

CREATE TABLE nestings (
    file    INTEGER PRIMARY KEY,
    symbols INTEGER NOT NULL,
    data    BLOB NOT NULL -- each symbol's parent, kind and bases, and whether it is only built for tests
);

-- For people who look into the cache. It leaves out the files whose names are compressed.
CREATE VIEW symbols AS
SELECT (file << 20) + key AS id,
       substr(value, 1, instr(value, ':') - 1) AS kind,
       substr(value, instr(value, ':') + 1) AS name,
       row_number() OVER (PARTITION BY file, value ORDER BY key) AS ordinal
FROM names, json_each('[' || replace(json_quote(iif(typeof(names) = 'text', names, '')), '\u0000', '","') || ']')
WHERE typeof(names) = 'text';

CREATE TABLE imports (
    file      INTEGER NOT NULL,
    position  INTEGER NOT NULL,
    line      INTEGER NOT NULL,
    specifier TEXT NOT NULL,
    item      TEXT,             -- what is taken from a library
    alias     TEXT,
    origin    INTEGER NOT NULL, -- 0 local, 1 standard, 2 external
    target    INTEGER,          -- a file of the imported package
    PRIMARY KEY (file, position)
) WITHOUT ROWID;

-- Resolved references. Kinds: 0 calls, 1 instantiates, 2 references, 3 imports, 4 extends,
-- 5 implements, 6 overrides, 7 requests.
CREATE TABLE uses (
    source     INTEGER NOT NULL,
    position   INTEGER NOT NULL, -- among those of its source
    target     INTEGER NOT NULL,
    kind       INTEGER NOT NULL,
    exact      INTEGER NOT NULL,
    line       INTEGER NOT NULL,
    column     INTEGER NOT NULL,
    spelling   TEXT, -- the token, if it is not the target's name
    is_callee  INTEGER NOT NULL,
    dispatches INTEGER NOT NULL,
    PRIMARY KEY (source, position)
) WITHOUT ROWID;
-- It has all that a walk reads, and nothing that an edit further up in the file would change.
CREATE INDEX uses_by_target ON uses (target, kind, exact, dispatches);
-- Those that linking gives, rather than the file's own resolution.
CREATE INDEX linked_uses ON uses (source) WHERE position >= 16777216;

-- Routes, routers, requests and events, for the files that have any.
CREATE TABLE wires (
    file INTEGER PRIMARY KEY,
    data BLOB NOT NULL
);

-- Requests whose route is not known.
CREATE TABLE stray_requests (
    source      INTEGER NOT NULL,
    line        INTEGER NOT NULL,
    has_address INTEGER NOT NULL, -- it says where it goes, though no route is there
    PRIMARY KEY (source, line)
) WITHOUT ROWID;

-- Overrides and implementations, which no token spells out. `file` is the one that implies them.
CREATE TABLE relations (
    file   INTEGER NOT NULL,
    source INTEGER NOT NULL,
    target INTEGER NOT NULL,
    kind   INTEGER NOT NULL,
    exact  INTEGER NOT NULL,
    PRIMARY KEY (file, source, target, kind, exact)
) WITHOUT ROWID;
CREATE INDEX relations_by_source ON relations (source);
CREATE INDEX relations_by_target ON relations (target);

-- Where many interfaces ask for the same, a row for each pair would be too many. So they share a
-- role, as do their methods of one name. The source of a fit implements every target of its role.
CREATE TABLE fits (
    file   INTEGER NOT NULL,
    source INTEGER NOT NULL,
    exact  INTEGER NOT NULL,
    role   INTEGER NOT NULL,
    PRIMARY KEY (file, source, exact, role)
) WITHOUT ROWID;
CREATE INDEX fits_by_source ON fits (source);
CREATE INDEX fits_by_role ON fits (role);

CREATE TABLE roles (
    file   INTEGER NOT NULL, -- the one that records it
    role   INTEGER NOT NULL,
    target INTEGER NOT NULL,
    PRIMARY KEY (file, role, target)
) WITHOUT ROWID;
CREATE INDEX roles_by_role ON roles (role);
CREATE INDEX roles_by_target ON roles (target);

CREATE VIEW edges AS
SELECT source, target, kind, exact, line FROM uses
UNION ALL SELECT *, NULL FROM (
    SELECT source, target, kind, exact FROM relations
    UNION SELECT source, target, 5, exact FROM fits JOIN roles USING (role)
);

-- Calls into libraries, and calls whose target is not known, compressed.
CREATE TABLE loose_calls (
    file INTEGER PRIMARY KEY,
    data BLOB NOT NULL
);

-- The second sort again, by name.
CREATE TABLE unresolved_calls (
    name     TEXT NOT NULL,
    source   INTEGER NOT NULL,
    position INTEGER NOT NULL,
    line     INTEGER NOT NULL,
    handed   INTEGER NOT NULL, -- it is read or passed on, rather than called
    PRIMARY KEY (name, source, position)
) WITHOUT ROWID;

-- Full-text search. Only the index is kept: the texts themselves are the caller's.

CREATE TABLE documents (
    id  INTEGER PRIMARY KEY, -- its row in `search`
    key INTEGER NOT NULL     -- a hash of all that it holds
);

CREATE VIRTUAL TABLE search USING fts5 (
    title, names, text, paths,
    content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

-- What the repository itself says: comments, documents and commit messages. The first search fills these.

CREATE TABLE origins (
    name  TEXT PRIMARY KEY, -- a file that was read
    stamp INTEGER NOT NULL  -- a hash of that version of it
) WITHOUT ROWID;

CREATE TABLE passages (
    id      INTEGER PRIMARY KEY, -- its row in `passage_search`
    origin  TEXT NOT NULL,       -- a name in `origins`, or the id of a commit
    key     TEXT NOT NULL,       -- its key as a suggestion
    clarity REAL NOT NULL,       -- from 0 to 1: how clearly it gives a reason
    packed  BLOB NOT NULL
);
CREATE INDEX passages_by_origin ON passages (origin);
CREATE INDEX passages_by_key ON passages (key);
CREATE INDEX passages_by_clarity ON passages (clarity, key);

CREATE VIRTUAL TABLE passage_search USING fts5 (
    names, text,
    content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);
