//! Importing what the earlier ShadowGraph wrote.
