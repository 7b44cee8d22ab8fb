//! What to do next. The engine names no flag, tool or button: a front end words those.

use crate::api::Action;

/// A front end's sentence for an action.
pub type Wording = fn(&Action) -> String;

/// Text that suits every front end, and then perhaps an action.
#[derive(Debug, Clone, Default)]
pub struct Hint {
    pub text: String,
    pub action: Option<Action>,
}

impl Hint {
    pub fn new(text: impl Into<String>, action: Action) -> Self {
        Self { text: text.into(), action: Some(action) }
    }

    pub fn worded(&self, wording: Wording) -> String {
        let step = self.action.as_ref().map(wording).unwrap_or_default();
        format!("{} {step}", self.text).trim().to_owned()
    }
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        Self { text, action: None }
    }
}

impl From<&str> for Hint {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Action> for Hint {
    fn from(action: Action) -> Self {
        Self::new("", action)
    }
}
