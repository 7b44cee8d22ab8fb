//! The command that writes for a pull request.
