//! Maven's Surefire and Gradle, which both take classes and their methods.

use shadowgraph_syntax::Symbol;

use crate::runner::{NO_SELECTION, Runner, Selection, TestFile};

pub static MAVEN: Runner = Runner {
    name: "maven",
    family: "java",
    can_run: |_| true,
    whole_suite: NO_SELECTION,
    arguments: |selection| {
        let tests = format!("-Dtest={}", patterns(selection, '#').join(","));
        // Or else a module that has none of them fails.
        vec![tests, "-Dsurefire.failIfNoSpecifiedTests=false".into()]
    },
};

pub static GRADLE: Runner = Runner {
    name: "gradle",
    arguments: |selection| {
        patterns(selection, '.').into_iter().flat_map(|each| ["--tests".into(), each]).collect()
    },
    ..MAVEN
};

fn patterns(selection: &Selection, before_method: char) -> Vec<String> {
    selection.each(|file, nesting| {
        let class = nesting.first().map_or(file.stem(), |class| class.name.simple());
        let class = match file.package {
            "." | "" => class.to_owned(),
            package => format!("{package}.{class}"),
        };
        match nesting {
            [_, method] if is_test(file, method) => {
                format!("{class}{before_method}{}", method.name.simple())
            }
            _ if has_nested_class(file) => class + "*",
            _ => class,
        }
    })
}

/// Any other method, such as one that runs before each test, stands for its class.
fn is_test(file: &TestFile, method: &Symbol) -> bool {
    let mut annotations = file.head(method).split_whitespace().filter(|it| it.starts_with('@'));
    method.name.kind.is_callable()
        && annotations.any(|it| it.split('(').next().is_some_and(|name| name.ends_with("Test")))
}

fn has_nested_class(file: &TestFile) -> bool {
    file.symbols.iter().any(|it| it.parent != 0 && it.name.kind.is_type())
}
