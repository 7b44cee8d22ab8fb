//! The one error type: what went wrong, and what to do next.

use std::fmt::{self, Display};
use std::io::ErrorKind;

use shadowgraph_graph::Trouble;

use crate::api::{Clash, ErrorReport};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone)]
pub struct Error {
    code: &'static str,
    message: String,
    hint: String,
    candidates: Vec<String>,
    clash: Option<Box<Clash>>,
}

const DAMAGED_CACHE: &str = "damaged_cache";
const UNWRITABLE_CACHE: &str = "unwritable_cache";

impl Error {
    pub fn new(code: &'static str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            hint: hint.into(),
            candidates: Vec::new(),
            clash: None,
        }
    }

    pub fn report(&self) -> ErrorReport {
        let Self { code, message, hint, candidates, clash } = self.clone();
        ErrorReport { code: code.to_owned(), message, hint, candidates, clash }
    }

    pub(crate) fn with_candidates(self, candidates: Vec<String>) -> Self {
        Self { candidates, ..self }
    }

    pub(crate) fn with_clash(self, clash: Clash) -> Self {
        Self { clash: Some(Box::new(clash)), ..self }
    }

    pub(crate) fn in_context(self, context: impl Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    pub(crate) fn is_damaged_cache(&self) -> bool {
        self.code == DAMAGED_CACHE
    }

    pub(crate) fn is_unwritable_cache(&self) -> bool {
        self.code == UNWRITABLE_CACHE
    }

    pub(crate) fn is_missing_object(&self) -> bool {
        self.code == "missing_object"
    }

    /// For a failure of the file system that indexing in memory would get around.
    pub(crate) fn of_cache(self) -> Self {
        Self { code: UNWRITABLE_CACHE, ..self }
    }

    pub(crate) fn bad_request(method: &str, cause: impl Display) -> Self {
        Self::new(
            "bad_request",
            format!("bad request for `{method}`: {cause}"),
            "Send a request that matches the schema.",
        )
    }

    pub(crate) fn bad_value(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new("bad_value", message, hint)
    }

    /// `action` completes "could not …".
    pub(crate) fn io(action: impl Display, cause: &std::io::Error) -> Self {
        let hint = match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                "Free some disk space, then try again."
            }
            ErrorKind::ReadOnlyFilesystem => "Try again in a checkout that can be written to.",
            _ => "Check that the path exists and that you may use it, then try again.",
        };
        Self::new("io", format!("could not {action}: {cause}"), hint)
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<shadowgraph_graph::Error> for Error {
    fn from(cause: shadowgraph_graph::Error) -> Self {
        let (code, hint) = match cause.trouble() {
            Trouble::Damaged => {
                (DAMAGED_CACHE, "Delete .shadow/cache/ and try again. It holds no notes.")
            }
            Trouble::Unwritable => (UNWRITABLE_CACHE, "Free some disk space, then try again."),
            Trouble::Passing => ("cache", "Wait for other ShadowGraph processes, then try again."),
        };
        Self::new(code, format!("the cache failed: {cause}"), hint)
    }
}

impl From<shadowgraph_syntax::GrammarError> for Error {
    fn from(cause: shadowgraph_syntax::GrammarError) -> Self {
        Self::new(
            "bad_language",
            format!("a language definition is invalid: {cause}"),
            "Correct that file; docs/languages.md lists what it may hold.",
        )
    }
}
