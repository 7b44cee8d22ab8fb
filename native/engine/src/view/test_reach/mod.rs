//! Which tests may run a piece of code.
//!
//! Missing a test is the costly error, so this follows guesses as well as edges. What keeps the
//! answer short is that a guessed method counts only for the tests that also reach its class.
//! `ways.rs` and `registered.rs` have the rules, `network.rs` gathers all that leads to the code, and
//! `flow.rs` works out what each test reaches in that.

mod flow;
mod guess;
mod network;
mod registered;
mod ways;

use shadowgraph_graph::SymbolId;

pub use self::guess::Guess;
use self::network::{Network, Node};
use super::View;
use super::suites::is_runnable;
use crate::Result;

/// Each test that may run any of the `ends`, with the last guess on its way if there is one.
pub fn tests_reaching(view: &View, ends: &[SymbolId]) -> Result<Vec<(SymbolId, Option<Guess>)>> {
    let network = Network::leading_to(view, ends)?;
    let (mut numbers, mut tests) = (Vec::new(), Vec::new());
    for (number, node) in network.nodes.iter().enumerate() {
        if let Node::Symbol(id) = *node
            && is_runnable(view, id)?
        {
            numbers.push(number);
            tests.push(id);
        }
    }
    let found = flow::arrivals(&network, &numbers).into_iter();
    Ok(found.map(|(position, guess)| (tests[position], guess)).collect())
}
