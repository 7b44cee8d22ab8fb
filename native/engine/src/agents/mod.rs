//! What coding agents need beyond notes: replacing a symbol, client set-up and hooks.
