//! What a project says about itself, in its manifests and its README.

use serde_json::Value;
use shadowgraph_notes::RepoPath;

use crate::api::EntryKind;
use crate::view::View;

const MAX_DESCRIPTION_BYTES: usize = 200;
const MIN_DESCRIPTION_WORDS: usize = 4;
const SCRIPT_EXTENSIONS: [&str; 7] = ["ts", "tsx", "mts", "js", "jsx", "mjs", "cjs"];

/// Its kind, its file, and the name of a symbol in that.
type Declared = (EntryKind, RepoPath, Option<String>);

impl View<'_> {
    pub(super) fn description(&self) -> Option<String> {
        let fields = [
            ("pyproject.toml", "/project/description"),
            ("pyproject.toml", "/tool/poetry/description"),
            ("package.json", "/description"),
            ("Cargo.toml", "/package/description"),
        ];
        let stated = fields.into_iter().find_map(|(file, pointer)| {
            let manifest = self.manifest(&RepoPath::new(file)?)?;
            Some(manifest.pointer(pointer)?.as_str()?.to_owned())
                .filter(|text| !text.trim().is_empty())
        });
        let readme = || {
            let mut files = self.listing.as_ref()?.all.iter();
            let path = files.find(|path| {
                let stem = path.as_str().split('.').next();
                stem.is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
            })?;
            first_prose(self.text(path).ok()?.as_str())
        };
        let package_comment = || {
            let text = self.text(&RepoPath::new("doc.go")?).ok()?;
            let above = text.as_str().split("\npackage ").next()?.rsplit("\n\n//").next()?;
            first_prose(
                &above.replace("\n//", "\n").trim_start_matches(['/', '*']).replace("*/", ""),
            )
        };
        Some(first_sentence(&stated.or_else(readme).or_else(package_comment)?))
    }

    /// Those of the outermost manifests first.
    pub(super) fn declared_entries(&self) -> Vec<Declared> {
        let mut files: Vec<&RepoPath> =
            self.listing.iter().flat_map(|listing| &listing.all).collect();
        files.sort_by_cached_key(|path| path.as_str().matches('/').count());
        let mut declared = Vec::new();
        for path in files {
            let (folder, name) = path.split();
            let read = match name {
                "package.json" => Self::node_entries,
                "pyproject.toml" => Self::python_entries,
                "go.mod" => Self::go_entries,
                _ => continue,
            };
            if self.is_product(path) {
                declared.extend(read(self, folder, &self.manifest(path).unwrap_or_default()));
            }
        }
        declared
    }

    fn node_entries(&self, folder: &str, manifest: &Value) -> Vec<Declared> {
        let fields = [
            (EntryKind::Program, "bin"),
            (EntryKind::Library, "exports"),
            (EntryKind::Library, "main"),
        ];
        let mut declared = Vec::new();
        for (kind, field) in fields {
            let sources = strings(&manifest[field]).into_iter();
            let sources = sources.filter_map(|built| self.source_of_script(folder, built));
            declared.extend(sources.map(|path| (kind, path, None)));
        }
        declared
    }

    /// `dist/esm/ajax/index.js` is taken to be built from `src/ajax/index.ts`.
    fn source_of_script(&self, folder: &str, built: &str) -> Option<RepoPath> {
        let stem = built.trim_start_matches("./");
        let stem = stem.rsplit_once('.').map_or(stem, |(stem, _)| stem).trim_end_matches(".d");
        let tails = std::iter::successors(Some(stem), |rest| Some(rest.split_once('/')?.1));
        let stems = tails.flat_map(|tail| [tail.to_owned(), format!("src/{tail}")]);
        let names =
            stems.flat_map(|stem| SCRIPT_EXTENSIONS.map(|ending| format!("{stem}.{ending}")));
        self.first_source(folder, names)
    }

    fn python_entries(&self, folder: &str, manifest: &Value) -> Vec<Declared> {
        let module = |name: &str| {
            let stem = name.trim().replace('.', "/");
            let files = [format!("{stem}.py"), format!("{stem}/__init__.py")].into_iter();
            self.first_source(folder, files.flat_map(|file| [format!("src/{file}"), file]))
        };
        let mut declared = Vec::new();
        for project in [&manifest["project"], &manifest["tool"]["poetry"]] {
            declared.extend(strings(&project["scripts"]).into_iter().filter_map(|script| {
                let (name, function) = script.split_once(':')?;
                Some((EntryKind::Program, module(name)?, Some(function.trim().to_owned())))
            }));
            let package =
                project["name"].as_str().map(|name| name.to_lowercase().replace('-', "_"));
            let package = package.and_then(|name| module(&name));
            declared.extend(package.map(|path| (EntryKind::Library, path, None)));
        }
        declared
    }

    /// A module's own package stands for it, by the file that exports the most functions.
    fn go_entries(&self, folder: &str, _: &Value) -> Vec<Declared> {
        let files = self.files.iter().filter(|(path, _)| {
            path.split().0 == folder && path.as_str().ends_with(".go") && self.is_product(path)
        });
        let tables: Vec<_> = files.filter_map(|(path, _)| self.table(path).ok()?).collect();
        let functions = |table: &crate::view::Table| {
            let free = table.symbols.iter().filter(|symbol| {
                symbol.name.kind == shadowgraph_syntax::SymbolKind::Function && symbol.parent == 0
            });
            free.map(|symbol| symbol.name.qualified.clone()).collect::<Vec<_>>()
        };
        if tables.iter().any(|table| functions(table).iter().any(|name| name == "main")) {
            return Vec::new();
        }
        let offered = |table: &crate::view::Table| {
            functions(table).iter().filter(|name| name.starts_with(char::is_uppercase)).count()
        };
        let widest = tables.iter().max_by_key(|table| offered(table));
        widest.map(|table| (EntryKind::Library, table.path.clone(), None)).into_iter().collect()
    }

    fn first_source(&self, folder: &str, names: impl Iterator<Item = String>) -> Option<RepoPath> {
        names
            .filter_map(|name| RepoPath::new(&format!("./{folder}/{name}")))
            .find(|path| self.files.at(path.as_str()).is_some() && self.is_product(path))
    }

    /// None if it is missing, or is neither JSON nor TOML.
    fn manifest(&self, path: &RepoPath) -> Option<Value> {
        let text = self.text(path).ok()?;
        serde_json::from_str(text.as_str()).ok().or_else(|| toml::from_str(text.as_str()).ok())
    }
}

/// At any depth, in order.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// The first paragraph that is not a heading, a badge, markup or code.
fn first_prose(text: &str) -> Option<String> {
    let is_rule = |line: &&str| line.len() > 2 && line.chars().all(|each| "=-~*".contains(each));
    let outside_fences: Vec<&str> = text.split("```").step_by(2).flat_map(str::lines).collect();
    let is_break = |line: &&str| line.trim().is_empty() || line.starts_with('#');
    let mut paragraphs = outside_fences.split(is_break).filter(|lines| !lines.iter().any(is_rule));
    paragraphs.find_map(|lines| {
        let text = lines.join(" ").replace("**", "");
        let is_prose = !text.starts_with("  ")
            && text.trim_start().starts_with(char::is_alphabetic)
            && text.split_whitespace().count() >= MIN_DESCRIPTION_WORDS;
        is_prose.then_some(text)
    })
}

fn first_sentence(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let sentence = text.split_inclusive(". ").next().unwrap_or_default().trim_end();
    match sentence.len() > MAX_DESCRIPTION_BYTES {
        true => format!("{}…", &sentence[..sentence.floor_char_boundary(MAX_DESCRIPTION_BYTES)]),
        false => sentence.to_owned(),
    }
}
