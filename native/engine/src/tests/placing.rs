//! Placing the notes of one file gives what placing all of them does.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shadowgraph_notes::RepoPath;

use super::Project;
use crate::api::{AddRequest, NewNote};
use crate::notes::anchors::placement::PlacedNote;
use crate::notes::anchors::{all_placed_notes, placed_in};

const FILES: usize = 4;

/// A function's file, name and body. There are few of each, so that they compete.
type Function = (usize, u8, u8);

fn functions() -> impl Strategy<Value = Vec<Function>> {
    prop::collection::vec((0..FILES, 0..7u8, 0..14u8), 4..10)
}

fn write(project: &Project, functions: &[Function]) {
    let code = |&(_, name, body): &Function| {
        let (kind, variant) = (body / 2, body % 2);
        format!(
            "def f{name}(a{kind}, b{kind}):\n    c{kind} = load{kind}(a{kind}, b{kind}.x{kind}) + {kind}\n    \
             return save{kind}(c{kind}, [d{kind} for d{kind} in b{kind}], {variant})\n"
        )
    };
    for file in 0..FILES {
        let text: String = functions.iter().filter(|each| each.0 == file).map(code).collect();
        project.write(&format!("m{file}.py"), &text);
    }
}

fn shown(placed: Vec<PlacedNote>, file: &RepoPath) -> Vec<String> {
    let here = placed.iter().filter(|each| each.anchors[0].place.path() == file);
    here.map(|PlacedNote { note, anchors }| {
        let suggested = anchors[0].suggestions.iter().map(|(target, _)| target.place().to_string());
        format!(
            "{} {:?} {} {:?}",
            note.id,
            anchors[0].status,
            anchors[0].place,
            Vec::from_iter(suggested)
        )
    })
    .collect()
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_files_notes_are_where_they_are_among_all(before in functions(), after in functions(), shift in 0..3u8) {
        let project = Project::new(&[]);
        let mut workspace = project.open();
        // Older notes saw other bodies.
        let older: Vec<Function> = before.iter().map(|&(file, name, body)| (file, name, body + 14 * shift)).collect();
        for functions in [&older, &before] {
            write(&project, functions);
            let symbols = workspace.symbols(Default::default()).unwrap().into_iter().enumerate();
            let notes = symbols.map(|(number, each)| NewNote {
                target: format!("{}#{}", each.file, each.symbol),
                text: "Why.".into(),
                private: number % 3 == 0,
                ..NewNote::default()
            });
            workspace.add(AddRequest { notes: notes.collect() }).unwrap();
        }
        write(&project, &after);
        for file in (0..FILES).map(|file| RepoPath::new(&format!("m{file}.py")).unwrap()) {
            let (near, all) = workspace
                .query(|view, notes| Ok((shown(placed_in(view, notes, [&file])?, &file), shown(all_placed_notes(view, notes)?, &file))))
                .unwrap();
            prop_assert_eq!(near, all);
        }
    }
}
