-- Full-text search. Only the index is kept: the texts themselves are the caller's.

CREATE TABLE documents (
    id  INTEGER PRIMARY KEY, -- its row in `search`
    key INTEGER NOT NULL     -- a hash of all that it holds
);

CREATE VIRTUAL TABLE search USING fts5 (
    title, names, text, paths,
    content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);
