//! `impact --tests-for`: a runner's arguments on stdout, and all else on stderr.

use shadowgraph_engine::api::{TestSelection, TestsForRequest};
use shadowgraph_engine::{Result, Workspace};

use crate::engine::Engine;
use crate::output::{self, Exit, Output};
use crate::render::doubt::{self, DoubtFlag};
use crate::render::page::Page;
use crate::render::style::PLAIN;
use crate::render::wording::count;
use crate::render::{escape, problems};

pub fn run(
    request: TestsForRequest,
    flag: DoubtFlag,
    engine: Engine,
    output: Output,
) -> Result<Exit> {
    let selection = engine.ask(Workspace::tests_for, request)?;
    output.print(&selection, |page, selection| {
        output::to_stderr(|page| explain(page, selection, flag));
        let words: Vec<_> = selection.arguments.iter().map(|word| escape::shell(word)).collect();
        page.document(&words.join(" "));
    })
}

fn explain(page: &mut Page, selection: &TestSelection, flag: DoubtFlag) {
    let TestSelection { runner, arguments, tests_elsewhere, widened, .. } = selection;
    let widened = widened.as_ref().map(|reason| format!("all tests are selected: {reason}"));
    let elsewhere = (*tests_elsewhere > 0)
        .then(|| format!("left out {} outside this folder", count(*tests_elsewhere, "test")));
    problems::warnings(page, &Vec::from_iter(widened.into_iter().chain(elsewhere)));
    if arguments.is_empty() {
        page.say(
            PLAIN,
            format_args!("No {runner} test here reaches the change, so there are no arguments."),
        );
    }
    doubt::draw(page, &selection.doubt, flag);
}
