//! Works out the paths in a configuration that is written as code, without running it.

use std::collections::HashMap;

use tree_sitter::Node;

use crate::Manifest;
use crate::paths::{folder, join};

/// Stands for the workspace's root at the start of an absolute path.
const ROOT: &str = "\0";
/// Constants can be defined in a circle, or each by several others.
const MAX_DEPTH: u32 = 10;

pub struct Config<'t> {
    pub file: &'t str,
    text: &'t str,
    /// The folder in which the tool is run.
    project: &'t str,
    root: Node<'t>,
    /// The value of each variable, and each function, in whatever scope.
    declared: HashMap<&'t str, Node<'t>>,
}

/// The parameter of the function that is being followed, with its value.
type Argument<'a> = Option<(&'a str, &'a str)>;

impl<'t> Config<'t> {
    pub fn new(manifest: &'t Manifest, project: &'t str, root: Node<'t>) -> Self {
        let (file, text) = (&manifest.path, &manifest.text);
        let mut config = Self { file, text, project, root, declared: HashMap::new() };
        let declaration = |node: Node<'t>| {
            let value = match node.kind() {
                "variable_declarator" => node.child_by_field_name("value")?,
                "function_declaration" => node,
                _ => return None,
            };
            Some((config.text(node.child_by_field_name("name")?), value))
        };
        config.declared = config.nodes().filter_map(declaration).collect();
        config
    }

    /// In source order.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        let mut pending = vec![self.root];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(children(node).into_iter().rev());
            Some(node)
        })
    }

    pub fn text(&self, node: Node) -> &'t str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a property's name, or of a string.
    pub fn key(&self, node: Node) -> Option<&'t str> {
        let is_plain = node.kind() == "string" || node.kind().ends_with("property_identifier");
        is_plain.then(|| self.text(node).trim_matches(['"', '\'']))
    }

    /// What is in an object or an array, or in the variable that holds one, and in those it spreads.
    pub fn items(&self, list: Node<'t>) -> Vec<Node<'t>> {
        let (mut pending, mut seen, mut items) = (vec![list], Vec::new(), Vec::new());
        while let Some(node) = pending.pop() {
            if seen.contains(&node) {
                continue;
            }
            seen.push(node);
            match node.kind() {
                "object" | "array" => {
                    let is_spread = |item: &Node| item.kind() == "spread_element";
                    let (spreads, own): (Vec<_>, _) =
                        children(node).into_iter().partition(is_spread);
                    items.extend(own);
                    pending.extend(spreads);
                }
                "spread_element" | "as_expression" | "satisfies_expression" => {
                    pending.extend(node.named_child(0))
                }
                _ => pending.extend(self.declared.get(self.text(node))),
            }
        }
        items
    }

    /// From the workspace's root. A path that is not absolute is taken to be from the project.
    pub fn path(&self, node: Node) -> Option<String> {
        let value = self.value(node, None, 0)?;
        let value = value.trim_end_matches("$1").trim_end_matches('*');
        match value.strip_prefix(ROOT) {
            Some(absolute) => join("", absolute),
            None => join(self.project, value),
        }
    }

    fn value(&self, node: Node, argument: Argument, depth: u32) -> Option<String> {
        let value = |node| (depth < MAX_DEPTH).then(|| self.value(node, argument, depth + 1))?;
        let field = |name| node.child_by_field_name(name);
        let absolute = |path: &str| Some(format!("{ROOT}/{path}"));
        match (node.kind(), self.text(node)) {
            (_, "__dirname" | "import.meta.dirname") => absolute(folder(self.file)),
            (_, "__filename" | "import.meta.url" | "import.meta.filename") => absolute(self.file),
            (_, "process.cwd()") => absolute(self.project),
            ("string_fragment", text) => Some(text.to_owned()),
            ("identifier" | "shorthand_property_identifier", name) => match argument {
                Some((parameter, given)) if parameter == name => Some(given.to_owned()),
                _ => value(*self.declared.get(name)?),
            },
            (
                "string" | "template_string" | "template_substitution" | "parenthesized_expression",
                _,
            ) => children(node).into_iter().map(value).collect(),
            ("binary_expression", _) if self.text(field("operator")?) == "+" => {
                Some(value(field("left")?)? + &value(field("right")?)?)
            }
            ("member_expression", text) if text.ends_with(".pathname") => value(field("object")?),
            ("call_expression" | "new_expression", _) => {
                let arguments = children(field("arguments")?).into_iter().map(value);
                let callee = self.text(field("function").or(field("constructor"))?);
                self.result(callee, &arguments.collect::<Option<Vec<_>>>()?, depth)
            }
            _ => None,
        }
    }

    fn result(&self, callee: &str, arguments: &[String], depth: u32) -> Option<String> {
        // The file's own function of one path, as in `function resolve(dir) { return … }`.
        if let Some(function) = self.declared.get(callee)
            && let Some(body) = function.child_by_field_name("body")
        {
            let field = |name| function.child_by_field_name(name);
            let first = || field("parameters")?.named_child(0)?.child_by_field_name("pattern");
            let parameter = self.text(field("parameter").or_else(first)?);
            let returned = children(body).into_iter().find(|it| it.kind() == "return_statement");
            let result = returned.and_then(|it| it.named_child(0)).unwrap_or(body);
            return self.value(result, Some((parameter, arguments.first()?)), depth + 1);
        }
        match (callee.rsplit('.').next()?, arguments) {
            ("resolve", _) => {
                let start = arguments.iter().rposition(|each| each.starts_with(ROOT));
                Some(arguments[start.unwrap_or(0)..].join("/"))
            }
            ("join", _) => Some(arguments.join("/")),
            ("dirname", [path]) => Some(format!("{path}/..")),
            ("fileURLToPath" | "normalize" | "normalizePath", [path]) => Some(path.clone()),
            ("URL", [path, base]) => Some(format!("{}/{path}", folder(base))),
            _ => None,
        }
    }
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}
