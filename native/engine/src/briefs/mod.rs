//! Recall, and the answers that gather everything about a target or the workspace.
