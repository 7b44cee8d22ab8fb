//! A first index that is interrupted goes on from its last commit.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use shadowgraph_languages::Languages;

use super::Project;
use super::incremental::dump;
use crate::Workspace;
use crate::api::{IndexRequest, Phase, Progress};
use crate::index::FILES_PER_COMMIT;

const FILES: u32 = FILES_PER_COMMIT + 100;

fn interrupt(project: &Project, phase: Phase) {
    let mut workspace = project.open();
    workspace.on_progress(Some(Arc::new(move |now: Progress| {
        assert!(now.phase != phase || now.done <= FILES_PER_COMMIT, "interrupted");
    })));
    catch_unwind(AssertUnwindSafe(|| workspace.index(IndexRequest::default()))).unwrap_err();
}

#[test]
fn an_interrupted_first_index_is_unseen_and_resumed_over_what_changed_meanwhile() {
    let project = Project::new(&[("a.py", "def pay(): pass\n"), ("b.py", "from a import ship\n")]);
    for number in 2..FILES {
        project.write(&format!("m{number}.py"), "from a import pay\npay()\n");
    }
    let shown = || {
        let look = |view: &crate::view::View, _: &_| {
            Ok((view.is_indexed(), view.graph.symbols_named("pay", |name| name == "pay")?.len()))
        };
        project.open().peek(look).unwrap()
    };
    interrupt(&project, Phase::Parsing);
    assert_eq!(shown(), (false, 0));
    interrupt(&project, Phase::Resolving);
    assert_eq!(shown(), (false, 0));

    // `b.py` was resolved before the interruption, when it imported nothing that existed.
    project.write("a.py", "def pay(): pass\ndef ship(): pass\n");
    let mut resumed = project.open();
    assert_eq!(resumed.index(IndexRequest::default()).unwrap().parsed, 1);
    assert_eq!(shown(), (true, 1));
    let mut cold = Workspace::ephemeral(project.root(), Languages::default()).unwrap();
    assert!(dump(&mut resumed) == dump(&mut cold));
}

#[test]
fn files_that_were_parsed_before_an_interruption_are_not_parsed_again() {
    let project = Project::new(&[]);
    (0..FILES).for_each(|number| project.write(&format!("m{number}.py"), ""));
    interrupt(&project, Phase::Parsing);
    let parsed = project.open().index(IndexRequest::default()).unwrap().parsed;
    assert_eq!(parsed, FILES - FILES_PER_COMMIT);
}
