//! After any series of changes, the updated graph equals a cold one. The golden levels serve as
//! the projects, since between them they use every way in which one file can depend on another.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use shadowgraph_graph::{SymbolId, Use};
use shadowgraph_languages::Languages;

use super::{Project, golden_levels};
use crate::Workspace;

type Tree = BTreeMap<String, String>;

#[derive(Debug, Clone)]
enum Change {
    DeleteLine(Index),
    /// Puts one word of the file in place of another: a rename, a new type or a new callee.
    ReplaceWord(Index, Index),
    InsertLinesAtTop,
    Rename,
    MoveToFolderOf(Index),
    CopyLinesTo(Index, Index),
    Delete,
    /// Brings back the file as it was at the start, which is an addition if it has gone since.
    Restore,
}

fn change() -> impl Strategy<Value = Change> {
    let index = any::<Index>;
    prop_oneof![
        2 => index().prop_map(Change::DeleteLine),
        5 => (index(), index()).prop_map(|(word, with)| Change::ReplaceWord(word, with)),
        1 => Just(Change::InsertLinesAtTop),
        1 => Just(Change::Rename),
        1 => index().prop_map(Change::MoveToFolderOf),
        1 => (index(), index()).prop_map(|(line, file)| Change::CopyLinesTo(line, file)),
        2 => Just(Change::Delete),
        3 => Just(Change::Restore),
    ]
}

fn apply(tree: &mut Tree, original: &Tree, file: Index, change: &Change) {
    let paths: Vec<&String> = original.keys().collect();
    let path = (*file.get(&paths)).clone();
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
    let text = tree.remove(&path).unwrap_or_default();
    let mut lines: Vec<&str> = text.split_inclusive('\n').chain([""]).collect();
    let (path, text) = match change {
        Change::DeleteLine(line) => {
            lines.remove(line.index(lines.len()));
            (path, lines.concat())
        }
        Change::ReplaceWord(word, with) => {
            let words: Vec<&str> = text
                .split(|each: char| !each.is_alphanumeric())
                .filter(|word| word.len() > 2)
                .chain(["none"])
                .collect();
            (path, text.replacen(words[word.index(words.len())], words[with.index(words.len())], 1))
        }
        Change::InsertLinesAtTop => (path, format!("\n\n{text}")),
        Change::Rename => (format!("{folder}other_{name}"), text),
        Change::MoveToFolderOf(other) => {
            (Path::new(other.get(&paths)).with_file_name(name).to_str().unwrap().to_owned(), text)
        }
        Change::CopyLinesTo(line, other) => {
            tree.entry((*other.get(&paths)).clone())
                .or_default()
                .push_str(&lines[line.index(lines.len())..].concat());
            (path, text)
        }
        Change::Delete => return,
        Change::Restore => (path.clone(), original[&path].clone()),
    };
    tree.insert(path, text);
}

/// Those whose folders have this text in their names.
fn levels(named: &str) -> Vec<Tree> {
    let entries =
        ignore::WalkBuilder::new(golden_levels::folder()).standard_filters(false).build().flatten();
    let files: BTreeSet<_> =
        entries.filter(|entry| entry.path().is_file()).map(ignore::DirEntry::into_path).collect();
    let folders = files
        .iter()
        .filter(|path| path.ends_with("golden.json"))
        .map(|path| path.parent().unwrap())
        .filter(|folder| folder.file_name().unwrap().to_string_lossy().contains(named));
    let tree = |folder: &Path| -> Tree {
        let inside = files.iter().filter_map(|path| {
            Some((path.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"), path))
        });
        inside
            .filter(|(name, _)| name != "golden.json")
            .map(|(name, path)| (name, fs::read_to_string(path).unwrap()))
            .collect()
    };
    folders.map(tree).collect()
}

/// All that the graph holds, with names in place of ids.
pub(super) fn dump(workspace: &mut Workspace) -> BTreeSet<String> {
    let rows = workspace.query(|view, _| {
        let name = |id: SymbolId| view.table_of(id).unwrap().place(id.index());
        let edge = |edge: &Use| {
            format!(
                "{} -> {} {:?}",
                name(edge.source),
                name(edge.target),
                Use { source: SymbolId::NONE, target: SymbolId::NONE, ..edge.clone() }
            )
        };
        let mut rows = BTreeSet::new();
        for (path, file) in view.files.iter() {
            rows.insert(format!("{path} {} {:?}", file.package, file.problem_line));
            rows.extend(view.graph.uses_in(file.id)?.iter().map(edge));
            for (index, symbol) in view.graph.symbols(file.id)?.iter().enumerate() {
                rows.insert(format!(
                    "{path} {symbol:?} {}",
                    view.graph.unresolved_uses(symbol.name.simple(), true)?.len()
                ));
                rows.extend(
                    view.graph.relations_from(SymbolId::new(file.id, index))?.iter().map(edge),
                );
            }
        }
        for row in view.graph.imports()? {
            let target = row.import.file.map(|file| view.path_of(file).unwrap());
            rows.insert(format!(
                "{} imports at {} {} {:?} {target:?}",
                view.path_of(row.from)?,
                row.import.line,
                row.import.specifier,
                row.import.origin
            ));
        }
        Ok(rows)
    });
    rows.unwrap()
}

type Round = Vec<(Index, Change)>;

fn check_rounds(original: &Tree, rounds: Vec<Round>) -> Result<(), TestCaseError> {
    let files: Vec<_> = original.iter().map(|(path, text)| (&**path, &**text)).collect();
    let project = Project::new(&files);
    let mut warm = project.open();
    let mut cold = Workspace::ephemeral(project.root(), Languages::default()).unwrap();
    prop_assert!(dump(&mut warm).len() > original.len());
    let mut tree = original.clone();
    for round in rounds {
        let before = tree.clone();
        round.iter().for_each(|(file, change)| apply(&mut tree, original, *file, change));
        for path in before.keys().filter(|path| !tree.contains_key(*path)) {
            fs::remove_file(project.root().join(path)).unwrap();
        }
        for (path, text) in tree.iter().filter(|(path, text)| before.get(*path) != Some(text)) {
            project.write(path, text);
        }
        cold.rebuild(|_, _| Ok(())).unwrap();
        let (updated, rebuilt) = (dump(&mut warm), dump(&mut cold));
        let differing: Vec<_> = updated.symmetric_difference(&rebuilt).collect();
        prop_assert!(differing.is_empty(), "{differing:#?} in {tree:#?}");
    }
    Ok(())
}

fn check_trees(levels: Vec<Tree>, cases: u32) {
    assert!(!levels.is_empty());
    let round = prop::collection::vec((any::<Index>(), change()), 1..3);
    let rounds = prop::collection::vec(round, 5);
    for (seed, level) in (1..).zip(levels) {
        let mut runner = TestRunner::new(Config {
            cases,
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            max_shrink_iters: 50,
            ..Config::default()
        });
        runner.run(&rounds, |rounds| check_rounds(&level, rounds)).unwrap();
    }
}

#[test]
fn an_updated_graph_equals_a_cold_one_in_every_level() {
    check_trees(levels("level"), 1);
}

/// These edges lead against the imports, so the file that must be resolved again names no other.
#[test]
fn an_updated_graph_equals_a_cold_one_where_callers_say_what_a_parameter_holds() {
    check_trees(levels("what-callers-pass"), 16);
}

#[test]
fn a_change_of_an_inferred_type_reaches_files_that_did_not_change() {
    let project = Project::new(&[
        ("pets.py", "class Cat:\n    def feed(self): ...\nclass Dog:\n    def feed(self): ...\n"),
        ("shop.py", "from pets import Cat, Dog\ndef buy():\n    pet = Cat()\n    return pet\n"),
        ("home.py", "from shop import buy\ndef adopt():\n    return buy()\n"),
        ("day.py", "from home import adopt\nadopt().feed()\n"),
    ]);
    let mut workspace = project.open();
    let mut fed = || {
        workspace
            .calls(Default::default())
            .unwrap()
            .into_iter()
            .find(|call| call.name == "feed")
            .unwrap()
            .target_symbol
    };
    assert_eq!(fed(), "method:Cat.feed");
    project.write(
        "shop.py",
        "from pets import Cat, Dog\ndef buy():\n    pet = Dog()\n    return pet\n",
    );
    assert_eq!(fed(), "method:Dog.feed");
}

#[test]
fn a_change_of_an_argument_reaches_the_function_that_it_is_passed_to() {
    let caller = |body: &str| {
        format!("from pets import *\nfrom home import adopt\ndef day():\n    pet = {body}\n")
    };
    let project = Project::new(&[
        ("pets.py", "class Cat:\n    def feed(self): ...\nclass Dog:\n    def feed(self): ...\n"),
        ("care.py", "def care(pet):\n    pet.feed()\n"),
        ("home.py", "from care import care\ndef adopt(pet):\n    care(pet)\n"),
        ("day.py", &caller("None")),
    ]);
    let mut workspace = project.open();
    for (body, fed) in [
        ("Cat()", &[][..]),
        ("Cat()\n    adopt(pet)", &["method:Cat.feed"]),
        ("Dog()\n    adopt(pet)", &["method:Dog.feed"]),
        ("Dog()\n    adopt(pet)\n    adopt(Cat())", &["method:Dog.feed", "method:Cat.feed"]),
        ("Dog()", &[]),
    ] {
        project.write("day.py", &caller(body));
        let calls = workspace.calls(Default::default()).unwrap().into_iter();
        let found = calls.filter(|call| call.name == "feed").map(|call| call.target_symbol);
        assert_eq!(found.collect::<Vec<_>>(), fed, "{body}");
    }
}

/// Their users depend on a digest, and name none of the files that it stands for.
#[test]
fn an_updated_graph_equals_a_cold_one_behind_a_barrel_and_an_umbrella_header() {
    let each = |line: fn(usize) -> String| String::from_iter((0..9).map(line));
    let mut barrel = Tree::from([
        ("index.ts".into(), each(|n| format!("export * from './m{n}';\n"))),
        ("m0.ts".into(), "export * from './deep';\n".into()),
        ("deep.ts".into(), "export function f0() {}\n".into()),
        ("m1.js".into(), "export function f0() {}\n".into()),
    ]);
    let mut umbrella = Tree::from([
        ("all.h".into(), each(|n| format!("#include \"m{n}.h\"\n"))),
        ("m0.h".into(), "#include \"deep.h\"\n".into()),
        ("deep.h".into(), "#include \"all.h\"\nstatic int f0(void) { return 0; }\n".into()),
    ]);
    for n in 1..9 {
        barrel.insert(format!("m{n}.ts"), format!("export function f{n}() {{}}\n"));
        umbrella.insert(format!("m{n}.h"), format!("static int f{n}(void) {{ return 0; }}\n"));
    }
    barrel.insert("app.ts".into(), "import * as all from './index';\nall.f0();\n".into());
    umbrella.insert("app.c".into(), "#include \"all.h\"\nint main(void) { f0(); }\n".into());
    check_trees(vec![barrel, umbrella], 16);
}
