//! Configuring agent clients.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

const CLIENTS: [&str; 4] = ["claude", "cursor", "vscode", "codex"];

#[test]
fn setup_shows_its_files_and_writes_them_only_when_asked() {
    for client in CLIENTS {
        let repo = Repo::new("");
        assert_snapshot!(client, repo.run(&format!("setup {client}")));
        repo.assert_clean();

        for file in repo.json(&format!("setup {client} --write"))["files"].items() {
            let written = repo.read(file.text("file"));
            assert_eq!(written, file.text("content"));
            assert!(!written.contains(&*repo.root.to_string_lossy()), "{written}");
        }
        repo.commit("Set up");
        let again = repo.json(&format!("setup {client} --write"));
        assert_eq!(again["files"].column("action"), ["keep"; 3]);
        repo.assert_clean();
    }
}

#[test]
fn what_is_there_stays() {
    let repo = Repo::new(
        r#"
        --- .mcp.json
        {"mcpServers": {"shadowgraph": {"command": "npx", "env": {}}}}
        --- .claude/settings.json
        {"model": "x", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make lint"}]}]}}
        --- .codex/config.toml
        model = "x" # agreed

        [mcp_servers.docs]
        command = "docs"
        "#,
    );
    repo.write("CLAUDE.md", "# Rules\r\n\r\nBe brief.");
    repo.write(
        ".vscode/mcp.json",
        "\u{feff}{\r\n\t// Ours\r\n\t\"servers\": {\r\n\t\t\"docs\": {},\r\n\t},\r\n}\r\n",
    );
    let (servers, toml) = (repo.read(".mcp.json"), repo.read(".codex/config.toml"));
    CLIENTS.iter().for_each(|client| drop(repo.json(&format!("setup {client} --write"))));

    assert_eq!(repo.read(".mcp.json"), servers);
    let settings: Value = serde_json::from_str(&repo.read(".claude/settings.json")).unwrap();
    assert_eq!((&settings["model"], settings["hooks"]["Stop"].items().len()), (&json!("x"), 2));
    assert_eq!(settings["hooks"]["Stop"][0]["hooks"][0]["command"], "make lint");
    assert!(repo.read("CLAUDE.md").starts_with("# Rules\r\n\r\nBe brief.\r\n\r\n<!--"));
    let start = "\u{feff}{\r\n\t// Ours\r\n\t\"servers\": {\r\n\t\t\"docs\": {},\r\n\t\t\"shadowgraph\": {\r\n";
    assert!(repo.read(".vscode/mcp.json").starts_with(start));
    let server = "\n[mcp_servers.shadowgraph]\ncommand = \"shadowgraph\"\nargs = [\"mcp\"]\n";
    assert_eq!(repo.read(".codex/config.toml"), toml + server);
    assert_eq!(repo.read("AGENTS.md").matches("## ShadowGraph").count(), 1);
}

#[test]
fn a_file_that_cannot_take_the_addition_stops_all_writing() {
    for (client, file, text, reason) in [
        ("claude", ".claude/settings.json", "{\n  \"hooks\": ", "line 2"),
        ("claude", ".claude/settings.json", "{\"hooks\": []}", "`hooks` is not an object"),
        ("codex", ".codex/config.toml", "a = 1\nb =", "line 2"),
    ] {
        let repo = Repo::new("");
        repo.write(file, text);
        repo.commit("Break it");
        let error = repo.error(&format!("setup {client} --write"));
        assert_mentions(error.text("message"), file);
        assert_mentions(error.text("message"), reason);
        repo.assert_clean();
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_inside_the_workspace() {
    use std::os::unix::fs::symlink;

    let repo = Repo::new("--- AGENTS.md\nBe brief.");
    symlink("AGENTS.md", repo.root.join("CLAUDE.md")).unwrap();
    repo.json("setup claude --write");
    assert!(repo.root.join("CLAUDE.md").is_symlink());
    assert_mentions(&repo.read("AGENTS.md"), "get_context");

    symlink("..", repo.root.join(".cursor")).unwrap();
    assert_mentions(repo.error("setup cursor --write").text("message"), "out of the workspace");
    assert!(!repo.exists("../mcp.json"));
}
