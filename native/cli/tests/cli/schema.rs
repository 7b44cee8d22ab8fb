//! docs/contributing/schema.md describes the real database, and its queries give what it says.

use std::fs;

use regex::Regex;
use rusqlite::Connection;
use rusqlite::types::Value;

use crate::repo::{Repo, project_path};

fn rows(database: &Connection, sql: &str) -> String {
    let mut statement = database.prepare(sql).unwrap();
    let columns = statement.column_count();
    let line = |row: &rusqlite::Row| {
        let cell = |column| match row.get_unwrap(column) {
            Value::Text(text) => text,
            Value::Integer(number) => number.to_string(),
            other => panic!("{other:?} cannot be shown"),
        };
        Ok(Vec::from_iter((0..columns).map(cell)).join("|") + "\n")
    };
    statement.query_map([], line).unwrap().map(Result::unwrap).collect()
}

#[test]
fn the_manual_names_every_table_and_its_queries_run() {
    let manual = fs::read_to_string(project_path("docs/contributing/schema.md")).unwrap();
    let repo = Repo::copy_of("sample/bookshop");
    repo.json("index");
    let database = Connection::open(repo.database()).unwrap();

    let own =
        "SELECT name FROM pragma_table_list WHERE type != 'shadow' AND name NOT LIKE 'sqlite%'";
    for table in rows(&database, own).lines() {
        assert!(manual.contains(&format!("`{table}`")), "the page lacks `{table}`");
    }
    let example = Regex::new("(?s)```sql\n(.*?)```\n\n```\n(.*?)```").unwrap();
    let examples: Vec<_> = example.captures_iter(&manual).collect();
    assert_eq!(examples.len(), manual.matches("```sql").count());
    for found in examples {
        assert_eq!(rows(&database, &found[1]), found[2], "{}", &found[1]);
    }
}
