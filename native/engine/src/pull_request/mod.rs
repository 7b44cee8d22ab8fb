//! What a reviewer should know about a branch.
