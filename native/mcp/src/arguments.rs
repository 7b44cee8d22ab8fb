//! The arguments that several tools share.

/// The engine's name for a symbol, a file or, with neither, the workspace.
pub fn target(file_path: Option<&str>, symbol_name: Option<&str>) -> String {
    match (file_path, symbol_name) {
        (Some(file), Some(symbol)) => format!("{file}#{symbol}"),
        (Some(only), None) | (None, Some(only)) => only.to_owned(),
        (None, None) => ".".to_owned(),
    }
}
