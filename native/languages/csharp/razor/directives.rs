//! Razor's directives, which describe the class.

use shadowgraph_syntax::Transcript;

use super::{Razor, folders};
use crate::brackets::split_while;
use crate::markup::record_words;

/// What comes before the class's members.
pub(super) struct Head<'t> {
    usings: Transcript<'t>,
    namespace: Option<&'t str>,
    attributes: Transcript<'t>,
    /// The base class comes first.
    bases: Vec<&'t str>,
    fields: Transcript<'t>,
}

impl<'t> Head<'t> {
    pub fn new(out: &Transcript<'t>) -> Self {
        let [usings, attributes, fields] = [(); 3].map(|()| out.section());
        Self { usings, namespace: None, attributes, bases: Vec::new(), fields }
    }

    pub fn open_class(self, out: &mut Transcript<'t>) {
        let (start, path) = (&out.source()[..0], out.path());
        out.append(self.usings);
        match self.namespace {
            Some(namespace) => {
                out.markup(namespace);
                out.write("namespace …;\n", &[namespace]);
            }
            None => out.write(&format!("namespace {};\n", folders::namespace_of(path)), &[]),
        }
        // The class is the whole file, so it must start there, before any directive.
        out.spell("[CompilerGenerated]\n", start);
        out.append(self.attributes);
        out.spell(&format!("public partial class {}", folders::class_of(path)), start);
        for (index, base) in self.bases.into_iter().enumerate() {
            out.write(if index == 0 { " : …" } else { ", …" }, &[base]);
        }
        out.glue(" {\n");
        out.append(self.fields);
    }
}

impl<'t> Razor<'t> {
    /// Whether the word, which starts the rest and has `after` after it, was a directive.
    pub(super) fn directive(&mut self, word: &'t str, after: &'t str) -> bool {
        if let ("code" | "functions", Some(members)) = (word, after.trim_start().strip_prefix('{'))
        {
            self.rest = members;
            self.among_members(Self::block);
            return true;
        }
        let (line, _) = split_while(after, |each| each != '\n');
        let (line, _) = line.split_once("@*").unwrap_or((line, ""));
        let value = line.trim().trim_end_matches(';');
        let source = self.out.source();
        let before = source[..source.len() - self.rest.len() - 1].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with(['\n', '@']);
        let is_statement = value.starts_with(['(', '<']);
        if !starts_line || line.starts_with(|it: char| !it.is_whitespace()) || is_statement {
            return false;
        }
        let head = &mut self.head;
        match word {
            "page" if value.is_empty() => self.out.markup(word),
            _ if value.is_empty() => return false,
            "using" => head.usings.write("using …;\n", &[value]),
            "namespace" => {
                self.out.markup(value);
                head.namespace = Some(value);
            }
            "page" => head.attributes.write("[Route(…)]\n", &[value]),
            "layout" => head.attributes.write("[Layout(typeof(…))]\n", &[value]),
            "attribute" => head.attributes.write("…\n", &[value]),
            "inherits" => head.bases.insert(0, value),
            "implements" => head.bases.push(value),
            "inject" => head.fields.write("…;\n", &[value]),
            "model" => head.fields.write("… Model;\n", &[value]),
            "helper" => {
                self.rest = after;
                self.among_members(|this| {
                    this.out.spell("void ", &word[..0]);
                    this.statement();
                });
                return true;
            }
            // What is in its braces is markup like any other.
            "section" => {
                self.rest = after;
                self.out.markup(word);
                return true;
            }
            "typeparam" | "rendermode" | "preservewhitespace" | "addTagHelper"
            | "removeTagHelper" | "tagHelperPrefix" => {
                self.out.markup(word);
                record_words(&mut self.out, value);
            }
            _ => return false,
        }
        self.rest = &after[line.len()..];
        true
    }

    fn among_members(&mut self, read: impl FnOnce(&mut Self)) {
        std::mem::swap(&mut self.out, &mut self.aside);
        read(self);
        std::mem::swap(&mut self.out, &mut self.aside);
    }
}
