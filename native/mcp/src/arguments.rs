//! The arguments that several tools share.

use schemars::JsonSchema;
use serde::Deserialize;
use shadowgraph_engine::api::{CheckKind, NewCheck};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(description = "")]
pub struct CheckArgument {
    kind: CheckKind,
    /// A path, a name such as `os.system`, a regex (grep) or a glob (only_called_by, never_imports).
    value: String,
    /// Globs of the files to check, instead of the note's own code.
    #[serde(default)]
    scope: Vec<String>,
    #[serde(default)]
    except: Vec<String>,
    /// Ignore calls made through other functions.
    #[serde(default)]
    direct: bool,
}

impl From<CheckArgument> for NewCheck {
    fn from(CheckArgument { kind, value, scope, except, direct }: CheckArgument) -> Self {
        Self { kind, value, scope, except, direct, summary: None }
    }
}

/// The engine's name for a symbol, a file or, with neither, the workspace.
pub fn target(file_path: Option<&str>, symbol_name: Option<&str>) -> String {
    match (file_path, symbol_name) {
        // Replies name symbols in this form, and models copy it.
        (Some(file), Some(symbol)) if symbol.starts_with(&format!("{file}#")) => symbol.to_owned(),
        (Some(file), Some(symbol)) => format!("{file}#{symbol}"),
        (Some(only), None) | (None, Some(only)) => only.to_owned(),
        (None, None) => ".".to_owned(),
    }
}
