//! Makes plain prose read the same once it is shown as Markdown.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::base::prose::pattern;

/// A code span, a link in a doc comment, or a word that would turn into emphasis or a tag.
static SPECIAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?<kept>``.+?``|`[^`]+`|<?https?://\S+|\*\*\w[^*]*\w[.:!]?\*\*|\*\w+\*)",
        r"|\{@(?:link|code)\w* (?<link>[^}]+)\}",
        r"|[\w.]*\b__\w+__\b(?:\(\))?|\B\*{1,2}\w+|\w*</?\w[\w, ]*/?>",
    ))
});

pub(super) fn from_prose(text: &str) -> String {
    let marked = SPECIAL.replace_all(text, |found: &Captures| match found.name("kept") {
        Some(kept) => kept.as_str().to_owned(),
        None => format!("`{}`", found.name("link").map_or(&found[0], |link| link.as_str())),
    });
    marked.replace('\0', "")
}

#[cfg(test)]
mod tests {
    use super::from_prose;

    #[test]
    fn code_is_quoted_and_markup_is_left_alone() {
        assert_eq!(
            from_prose("Model.__init__() takes *args and **kwargs, as {@link of} a List<T>."),
            "`Model.__init__()` takes `*args` and `**kwargs`, as `of` a `List<T>`."
        );
        let marked_up =
            "*Never* call `a.__b__` or ``<c>``: **it hangs**. See <https://a.test/__x__>";
        assert_eq!(from_prose(marked_up), marked_up);
    }
}
