//! The engine as an MCP server. It translates and holds no rules.
