//! The command that finds notes in the repository.
