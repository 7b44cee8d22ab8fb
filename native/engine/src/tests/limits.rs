//! Code that is cyclic or absurdly deep must end in an answer.

use shadowgraph_graph::{Heading, Walk};

use super::Project;
use crate::view::reach::walk_graph;
use crate::view::symbols::graph_symbol;

fn callees(files: &[(&str, &str)]) -> Vec<String> {
    let calls = Project::new(files).open().calls(Default::default()).unwrap();
    calls.into_iter().map(|call| call.target_symbol).collect()
}

#[test]
fn cycles_of_imports_bases_and_aliases_end() {
    let found = callees(&[
        (
            "a.py",
            "from b import *\nfrom b import x, B\nclass A(B): ...\nT = T[T]\ndef ok(t: T): x.y(); t.z(); A().w()\nok()\n",
        ),
        ("b.py", "from a import *\nfrom a import x, A\nclass B(A): ...\n"),
        (
            "c.ts",
            "export * from './c'; import { n } from './c'; type T = T | U; type U = T[] & U;\nfunction go<V extends V>(t: T, v: V) { t.a(); v.b(); n(); return go(t, v).c }",
        ),
        (
            "d.go",
            "package d\ntype A struct{ *B }\ntype B struct{ A }\ntype C C\nfunc f(a A, c C) { a.x(); c.y(); f(a, c) }\n",
        ),
    ]);
    assert_eq!(found, ["class:A", "function:ok", "function:go", "function:f"]);
}

#[test]
fn a_long_chain_of_inference_is_cut_short_without_losing_the_rest() {
    let links: String = (1..3000).map(|n| format!("def f{n}(): return f{}()\n", n - 1)).collect();
    let code = format!(
        "def use(): f2999().run()\nclass A:\n    def run(self): ...\ndef f0(): return A()\n{links}"
    );
    let found = callees(&[("a.py", &code)]);
    assert_eq!(found.iter().filter(|target| target.starts_with("function:f")).count(), 3000);
}

#[test]
fn generics_that_grow_with_each_call_stay_small() {
    let chain = ".wrap()".repeat(60);
    let code = format!(
        "class Box<T> {{ wrap(): Box<[T, T, Box<T>]> {{ return null! }} }}\nnew Box<string>(){chain};\n"
    );
    assert_eq!(
        callees(&[("a.ts", &code)]).iter().filter(|target| *target == "method:Box.wrap").count(),
        60
    );
}

#[test]
fn a_walk_that_reaches_its_limit_stops_and_says_so() {
    let callers: String = (0..9).map(|n| format!("def f{n}(): base()\n")).collect();
    let project = Project::new(&[("a.py", &format!("def base(): ...\n{callers}"))]);
    let mut workspace = project.open();
    let reached = workspace.query(|view, _| {
        let walk = Walk { limit: 5, ..Walk::new(Heading::Dependents, u32::MAX) };
        walk_graph(view, &[graph_symbol(view, "base")?], Vec::new(), &walk)
    });
    assert_eq!(reached.unwrap().len(), 5);
    assert!(workspace.take_warnings()[0].starts_with("only the nearest 5 symbols"));
}
