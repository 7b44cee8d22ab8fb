//! The one error type: what went wrong, and what to do next.

use std::fmt::{self, Display};
use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};

use shadowgraph_graph::Trouble;

use crate::api::{Clash, ErrorCode, ErrorReport};
use crate::hint::{Hint, Wording};

pub type Result<T> = std::result::Result<T, Error>;

/// The slow part of a request. It needs no workspace, so any thread may run it.
pub type Errand<T> = Box<dyn FnOnce() -> Result<T> + Send>;

/// Boxed, since every `Result` is at least as large as its error.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    code: ErrorCode,
    message: String,
    hint: Hint,
    candidates: Vec<String>,
    clash: Option<Box<Clash>>,
    /// In the file that the message names.
    line: Option<u32>,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>, hint: impl Into<Hint>) -> Self {
        let (message, hint) = (message.into(), hint.into());
        Self(Box::new(Details {
            code,
            message,
            hint,
            candidates: Vec::new(),
            clash: None,
            line: None,
        }))
    }

    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    pub fn hint(&self) -> &Hint {
        &self.0.hint
    }

    pub fn report(&self, wording: Wording) -> ErrorReport {
        let Details { code, message, hint, candidates, clash, .. } = *self.0.clone();
        ErrorReport { code, message, hint: hint.worded(wording), candidates, clash }
    }

    pub(crate) fn has_candidates(&self) -> bool {
        !self.0.candidates.is_empty()
    }

    pub(crate) fn with_candidates(mut self, candidates: Vec<String>) -> Self {
        self.0.candidates = candidates;
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<Hint>) -> Self {
        self.0.hint = hint.into();
        self
    }

    pub(crate) fn clash(&self) -> Option<&Clash> {
        self.0.clash.as_deref()
    }

    pub(crate) fn with_clash(mut self, clash: Clash) -> Self {
        self.0.clash = Some(Box::new(clash));
        self
    }

    pub(crate) fn line(&self) -> Option<u32> {
        self.0.line
    }

    pub(crate) fn with_line(mut self, line: Option<u32>) -> Self {
        self.0.line = line;
        self
    }

    pub(crate) fn in_context(mut self, context: impl Display) -> Self {
        self.0.message = format!("{context}: {self}");
        self
    }

    /// For a failure of the file system that indexing in memory would get around.
    pub(crate) fn of_cache(mut self) -> Self {
        self.0.code = ErrorCode::UnwritableCache;
        self
    }

    pub(crate) fn bad_request(method: &str, cause: impl Display) -> Self {
        Self::new(
            ErrorCode::BadRequest,
            format!("bad request for `{method}`: {cause}"),
            "Send a request that matches the schema.",
        )
    }

    pub(crate) fn bad_value(message: impl Into<String>, hint: impl Into<Hint>) -> Self {
        Self::new(ErrorCode::BadValue, message, hint)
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
        Self::new(ErrorCode::Io, format!("could not {action}: {cause}"), hint)
    }
}

/// For a front end that outlives a request. A workspace that the work used must be dropped with it.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let cause = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or_else(|| payload.downcast_ref::<&str>().copied())
            .unwrap_or("no message");
        Err(Error::new(
            ErrorCode::Panic,
            format!("The engine failed unexpectedly: {cause}"),
            "This is a bug in ShadowGraph. Try again, and report it if it repeats.",
        ))
    })
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<shadowgraph_graph::Error> for Error {
    fn from(cause: shadowgraph_graph::Error) -> Self {
        let (code, hint) = match cause.trouble() {
            Trouble::Damaged => {
                (ErrorCode::DamagedCache, "Delete .shadow/cache/ and try again. It holds no notes.")
            }
            Trouble::Unwritable => {
                (ErrorCode::UnwritableCache, "Free some disk space, then try again.")
            }
            Trouble::Passing => {
                (ErrorCode::Cache, "Wait for other ShadowGraph processes, then try again.")
            }
        };
        Self::new(code, format!("the cache failed: {cause}"), hint)
    }
}

impl From<shadowgraph_syntax::GrammarError> for Error {
    fn from(cause: shadowgraph_syntax::GrammarError) -> Self {
        Self::new(
            ErrorCode::BadLanguage,
            format!("a language definition is invalid: {cause}"),
            "Correct that file; docs/contributing/adding-a-language.md lists what it may hold.",
        )
    }
}
