//! The readers that need no workspace, and so can be given far more inputs.

use std::sync::LazyLock;

use shadowgraph_languages::documents::reader_for;
use shadowgraph_languages::stylesheets::style_imports;
use shadowgraph_languages::traces::Trace;
use shadowgraph_languages::unread::UnreadLanguage;
use shadowgraph_languages::{Languages, Manifest};
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{SymbolName, parts};

use crate::scratch::files;

static LANGUAGES: LazyLock<Languages> = LazyLock::new(Languages::default);

/// Any of the [`files`] can be read as a manifest, a stack trace and a template. The parts of a
/// document lie in its text, come after their parents, and have names that read back.
pub fn readers(input: &[u8]) {
    for (path, bytes) in files(input) {
        let source = SourceText::new(&String::from_utf8_lossy(&bytes));
        let (name, text) = (path.rsplit('/').next().unwrap_or(&path), source.as_str());
        for language in LANGUAGES.iter().filter(|it| (it.definition.is_manifest)(name)) {
            (language.definition.rules)(&[Manifest { path: path.clone(), text: text.to_owned() }]);
        }
        if !name.contains('.') {
            Trace::read(text);
        }
        style_imports(&path, text);
        for code in UnreadLanguage::of(&path).into_iter().flat_map(|it| it.code_in(text)) {
            assert!(text.get(code.clone()).is_some(), "{code:?} is not in the text");
        }
        let Some(Ok(outline)) = reader_for(name).map(|read| read(text)) else { continue };
        for (index, part) in outline.parts.iter().enumerate() {
            let is_inside = text.get(part.range.clone()).is_some();
            assert!(is_inside && text.is_char_boundary(part.name_start), "{}", part.qualified);
            assert!(part.parent as usize <= index, "{} is before its parent", part.qualified);
        }
        let mut symbols = Vec::new();
        parts::append(&mut symbols, &source, outline.parts);
        for symbol in symbols.iter().skip(1) {
            let read: Option<SymbolName> = symbol.name.to_string().parse().ok();
            assert_eq!(read.as_ref(), Some(&symbol.name));
        }
    }
}
