//! Java's frameworks, in the order in which they read a file.

mod spring;

use shadowgraph_syntax::wiring::Framework;

pub static ALL: &[&Framework] = &[&spring::SPRING, &crate::web::clients::CLIENTS];
