//! The tests that reach a change, as a runner's arguments.

use super::{Doubt, requests, results};

requests! {
    pub struct TestsForRequest {
        /// Such as `pytest`.
        pub runner: String,
        /// As for an impact.
        pub base: Option<String>,
        #[serde(default)]
        pub hide_likely: bool,
    }
}

results! {
    pub struct TestSelection {
        pub runner: String,
        /// Not quoted. Paths start at the folder that the request came from. Empty if none of the
        /// runner's tests reaches the change.
        pub arguments: Vec<String>,
        /// How many of the runner's tests in that folder are known to reach the change.
        pub tests: u32,
        /// How many more are outside the folder, and so are not selected.
        pub tests_elsewhere: u32,
        /// If the arguments select the whole suite, why: "poetry.lock changed, and is not traced".
        pub widened: Option<String>,
        pub doubt: Vec<Doubt>,
    }
}

pub fn test_runners() -> impl Iterator<Item = &'static str> {
    shadowgraph_languages::RUNNERS.iter().map(|runner| runner.name)
}
