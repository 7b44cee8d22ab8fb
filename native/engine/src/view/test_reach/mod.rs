//! Which tests may run a piece of code.
//!
//! Missing a test is the costly error, so this follows guesses as well as edges. What keeps the
//! answer short is that a guessed method counts only for the tests that also reach its class.
//! `ways.rs`, `registered.rs` and `loading.rs` have the rules. `network.rs` gathers all that leads to
//! the code, `circuit.rs` simplifies that, and `flow.rs` works out what each test reaches in it.

mod circuit;
mod flow;
mod guess;
mod loading;
mod network;
mod registered;
mod test_set;
mod ways;

use shadowgraph_graph::SymbolId;

pub use self::guess::Guess;
use self::network::Network;
use super::View;
use super::suites::is_runnable;
use crate::Result;

pub struct TestReach {
    /// Each test that may run any of the ends, with the last guess on its way if there is one.
    /// The nearest come first.
    pub tests: Vec<(SymbolId, Option<Guess>)>,
    /// The ends that none does.
    pub untested: Vec<SymbolId>,
}

pub fn tests_reaching(view: &View, ends: &[SymbolId]) -> Result<TestReach> {
    let network = Network::leading_to(view, ends)?;
    let mut tests = Vec::new();
    for (number, node) in (0..).zip(&network.nodes) {
        if let Some(id) = node.symbol()
            && is_runnable(view, id)?
        {
            tests.push((id, number));
        }
    }
    // Those of one file reach much the same code, so their sets are small if they stand together.
    tests.sort_unstable();
    let (tests, numbers): (Vec<SymbolId>, Vec<u32>) = tests.into_iter().unzip();
    let (mut found, is_tested) = flow::arrivals(&network, &numbers);
    found.sort_by_cached_key(|&(at, _)| {
        let distance = network.distances[numbers[at] as usize];
        (distance, view.files.rank(tests[at].file()), tests[at].index())
    });
    let ends = network.nodes[..network.ends].iter().zip(is_tested);
    Ok(TestReach {
        tests: found.into_iter().map(|(position, guess)| (tests[position], guess)).collect(),
        untested: ends.filter_map(|(end, is_tested)| end.symbol().filter(|_| !is_tested)).collect(),
    })
}
