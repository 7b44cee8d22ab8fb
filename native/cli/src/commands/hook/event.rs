//! What each client sends a hook.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;
use shadowgraph_engine::api::Client;

/// Parts of the names of tools; the first that fits counts. Copilot calls a hook for every tool.
const TOOLS: [(Tool, &[&str]); 3] = [
    (Tool::Shell, &["bash", "shell", "terminal"]),
    (Tool::Edit, &["edit", "write", "replace", "create", "patch", "insert", "delete"]),
    (Tool::Read, &["read", "view"]),
];
const PATH_KEYS: [&str; 5] = ["file_path", "filePath", "path", "notebook_path", "files"];
const PATCH_HEADERS: [&str; 3] = ["*** Update File: ", "*** Add File: ", "*** Delete File: "];
const QUOTES: [char; 2] = ['"', '\''];
const OPERATORS: [char; 7] = [';', '|', '&', '<', '>', '(', ')'];

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Read,
    /// Codex has no other way to read a file.
    Shell,
    Edit,
}

pub struct Event {
    json: Value,
    /// Where the agent works, then the client's other open folders. There is at least one.
    pub folders: Vec<PathBuf>,
}

impl Event {
    pub fn read(input: impl Read, started_in: &Path) -> io::Result<Self> {
        // PowerShell, through which Cursor pipes the event on Windows, adds byte order marks.
        let text = io::read_to_string(input)?;
        let json: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        let roots = json["workspace_roots"].as_array().into_iter().flatten();
        let named = [&json["cwd"]].into_iter().chain(roots).filter_map(Value::as_str);
        let mut folders: Vec<PathBuf> = named
            .filter(|folder| !folder.is_empty())
            .filter_map(|folder| std::path::absolute(resolve(started_in, folder)).ok())
            .filter(|folder| folder.is_dir())
            .collect();
        if folders.is_empty() {
            folders.push(std::path::absolute(started_in)?);
        }
        Ok(Self { json, folders })
    }

    /// Cursor and Copilot run the hooks in Claude Code's settings too. Each adds a field of its own.
    pub fn sender(&self, configured: Client) -> Client {
        match configured {
            Client::Claude if self.json.get("cursor_version").is_some() => Client::Cursor,
            Client::Claude if self.json.get("timestamp").is_some() => Client::Vscode,
            other => other,
        }
    }

    pub fn name(&self) -> &str {
        self.text(&["hook_event_name"])
    }

    pub fn conversation(&self) -> &str {
        self.text(&["session_id", "sessionId", "conversation_id"])
    }

    /// Empty for the main agent.
    pub fn agent(&self) -> &str {
        self.text(&["agent_id"])
    }

    /// Whether the turn was interrupted, or only went on because of a hook.
    pub fn must_end(&self) -> bool {
        self.json["stop_hook_active"] == true
            || self.json["loop_count"].as_u64() > Some(0)
            || self.json["status"].as_str().is_some_and(|status| status != "completed")
    }

    /// None for a tool that has no business with files.
    pub fn tool(&self) -> Option<Tool> {
        let name = self.text(&["tool_name"]).to_lowercase();
        let fitting = TOOLS.iter().find(|(_, parts)| parts.iter().any(|part| name.contains(part)));
        fitting.filter(|_| !name.starts_with("mcp")).map(|(tool, _)| *tool)
    }

    /// As absolute paths. Only an edit's need not exist.
    pub fn files(&self, tool: Tool) -> Vec<String> {
        let (input, folder) = (&self.json["tool_input"], &self.folders[0]);
        let mut named = Vec::new();
        collect_files(input, false, &mut named);
        let mut files: Vec<PathBuf> = named.iter().map(|file| resolve(folder, file)).collect();
        if tool == Tool::Shell {
            // It is a line for a shell, or a program's arguments, one of which may be such a line.
            let command = &input["command"];
            let parts = command.as_array().map_or(std::slice::from_ref(command), Vec::as_slice);
            for part in parts.iter().filter_map(Value::as_str) {
                files.extend(paths_in_command(part, folder));
            }
        }
        files.retain(|file| tool == Tool::Edit || file.is_file());
        files.sort();
        files.dedup();
        files.iter().map(|file| file.to_string_lossy().into_owned()).collect()
    }

    fn text(&self, keys: &[&str]) -> &str {
        let mut texts = keys.iter().filter_map(|key| self.json[key].as_str());
        texts.find(|text| !text.is_empty()).unwrap_or_default()
    }
}

/// Cursor spells a Windows path as in a URI: `/c:/Users`.
fn resolve(folder: &Path, path: &str) -> PathBuf {
    match path.as_bytes() {
        [b'/', drive, b':', ..] if drive.is_ascii_alphabetic() => folder.join(&path[1..]),
        _ => folder.join(path),
    }
}

/// Each word and each quotation, taken for a path. No one shell's grammar would do for all.
fn paths_in_command(command: &str, start: &Path) -> Vec<PathBuf> {
    let is_gap = |character: char| {
        character.is_whitespace() || QUOTES.contains(&character) || OPERATORS.contains(&character)
    };
    let words = command.split(is_gap).filter(|word| !word.is_empty());
    let (mut folder, mut previous, mut paths) = (start.to_owned(), "", Vec::new());
    for word in words.chain(command.split(QUOTES)) {
        let path = folder.join(word);
        if previous == "cd" && path.is_dir() {
            folder = path;
        } else {
            paths.push(path);
        }
        previous = word;
    }
    paths
}

fn collect_files(input: &Value, is_path: bool, files: &mut Vec<String>) {
    match input {
        Value::String(path) if is_path => files.push(path.clone()),
        Value::String(patch) if patch.contains("*** Begin Patch") => {
            let named = |line: &str| {
                PATCH_HEADERS
                    .iter()
                    .find_map(|header| Some(line.strip_prefix(header)?.trim().to_owned()))
            };
            files.extend(patch.lines().filter_map(named));
        }
        Value::Array(items) => items.iter().for_each(|item| collect_files(item, is_path, files)),
        Value::Object(fields) => {
            for (key, value) in fields {
                collect_files(value, PATH_KEYS.contains(&key.as_str()), files);
            }
        }
        _ => {}
    }
}
