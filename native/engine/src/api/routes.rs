//! The routes that an application serves.

use super::{requests, results};

requests! {
    pub struct RoutesRequest {
        /// Only those that are declared in this file or folder.
        pub path: Option<String>,
        /// Only those whose method, path or name holds this text, in any case.
        pub matching: Option<String>,
        /// Also those that tests declare.
        #[serde(default)]
        pub tests: bool,
    }
}

results! {
    pub struct Routes {
        /// By path, and then by method.
        pub routes: Vec<Route>,
        pub total: u32,
    }

    pub struct Route {
        /// In capitals, or `ANY`.
        pub method: String,
        /// In full. A parameter is `{id}`, an optional one `{id?}`, and one that takes the rest `{rest*}`.
        pub path: String,
        /// What code can ask for it by, with any namespace.
        pub name: Option<String>,
        /// Of the route's own symbol.
        pub target: String,
        pub file: String,
        pub line: u32,
        /// Their targets. Empty if the handler is written in place, or is a library's.
        pub handlers: Vec<String>,
        /// Middleware, dependencies and permissions, outermost first.
        pub guards: Vec<Guard>,
        pub framework: String,
        pub test: bool,
    }

    pub struct Guard {
        /// As it is written.
        pub name: String,
        /// Empty unless its code is in the workspace.
        pub targets: Vec<String>,
        /// It is added under a condition, so it may not be in force.
        pub conditional: bool,
    }
}
