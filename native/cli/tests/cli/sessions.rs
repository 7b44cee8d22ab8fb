//! The commands that record work.
