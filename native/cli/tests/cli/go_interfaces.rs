//! Many Go interfaces with one method, which are stored by kinds and not by pairs.

use rusqlite::Connection;

use crate::repo::Repo;
use crate::run::Json;

const PACKAGES: usize = 33;

const CLOSER: &str = "package p
type Closer interface { Close() error }
type File struct{}
func (File) Close() error { return nil }
func Finish(c Closer) { c.Close() }
";

const OTHERS: &str = r#"
    --- go.mod
    module m
    --- other/a.go
    package other

    import "m/p01"

    type Forced interface { Close(force bool) error }
    type Door struct{}
    func (Door) Close(force bool) error { return nil }
    type Named interface { p01.Closer }
"#;

fn implementations(repo: &Repo, target: &str) -> Vec<String> {
    let found = repo.json(&format!("implementations {target}"));
    found.items().iter().map(Json::target).collect()
}

fn count(repo: &Repo, rows: &str) -> usize {
    let (database, sql) =
        (Connection::open(repo.database()), format!("SELECT count(*) FROM {rows}"));
    database.unwrap().query_row(&sql, [], |row| row.get::<_, u32>(0)).unwrap() as usize
}

#[test]
fn every_type_implements_every_interface_of_its_kind_as_files_change() {
    let repo = Repo::new(OTHERS);
    (0..PACKAGES).for_each(|number| repo.write(&format!("p{number:02}/a.go"), CLOSER));
    let edges = repo.json("index")["edges"].take();
    assert_eq!(edges, count(&repo, "edges"));
    assert_eq!(count(&repo, "edges WHERE kind = 5"), 2 * PACKAGES * PACKAGES + PACKAGES + 2);
    assert!(count(&repo, "relations") + count(&repo, "fits") < 4 * PACKAGES);
    assert_eq!(implementations(&repo, "p07/a.go#Closer.Close").len(), PACKAGES);
    assert_eq!(implementations(&repo, "Named").len(), PACKAGES);
    assert_eq!(implementations(&repo, "Forced"), ["other/a.go#type:Door"]);
    let blast = repo.json("blast p07/a.go#File.Close --depth 1");
    assert_eq!(blast["dependents"].column("symbol"), ["function:Finish"; PACKAGES]);

    // Calls through each interface used to reach the method.
    repo.commit("Add the packages");
    repo.replace("p09/a.go", "func (File) Close", "func (File) Shut");
    let dependents = repo.json("impact")["dependents"].column("symbol");
    assert_eq!(dependents.iter().filter(|it| *it == "function:Finish").count(), PACKAGES);

    repo.replace("p05/a.go", "{ Close() error }", "{ Close(force bool) error }");
    assert_eq!(implementations(&repo, "p05/a.go#Closer"), ["other/a.go#type:Door"]);
    repo.replace("p06/a.go", "{ Close() error }", "{ Close(Mode) error }");
    repo.write("p06/mode.go", "package p\ntype Mode = int\n");
    assert!(implementations(&repo, "p06/a.go#Closer").is_empty());
    repo.replace("p06/mode.go", "int", "bool");
    assert_eq!(implementations(&repo, "p06/a.go#Closer"), ["other/a.go#type:Door"]);

    // First the file that stands for them all goes, and then too few are left to be grouped.
    for (gone, left) in [("p00", PACKAGES - 2), ("p02", PACKAGES - 3), ("p03", PACKAGES - 4)] {
        repo.delete(&format!("{gone}/a.go"));
        assert_eq!(implementations(&repo, "p07/a.go#Closer").len(), left);
    }
    assert_eq!(count(&repo, "fits") + count(&repo, "roles"), 0);
}
