//! The words that a declaration starts with. One is its type and one its name, so any others are
//! macros, such as `EXPORT` and `WINAPI`.

use std::ops::Range;

use super::draft::Draft;
use super::words::{self, looks_like_macro};
use crate::c::lexer::Kind;

pub struct Head {
    start: usize,
    /// Names that are not keywords, each with any arguments of a macro.
    names: Vec<Name>,
    /// The indexes of the names that are the type and the declared one.
    type_name: Option<usize>,
    declared: Option<usize>,
    has_builtin_type: bool,
    first_pointer: Option<usize>,
    /// The first token that is not part of it.
    pub end: usize,
}

struct Name {
    tokens: Range<usize>,
    /// Where its arguments start, or else its end.
    arguments: usize,
    looks_like_macro: bool,
    /// It follows `struct` or the like.
    is_tagged: bool,
}

impl Head {
    /// Whether it has both a type and a name.
    pub fn is_typed(&self) -> bool {
        self.declared.is_some() && (self.has_builtin_type || self.type_name.is_some())
    }

    /// `a * b(c);` may be a product.
    pub fn is_product(&self, draft: &Draft) -> bool {
        self.first_pointer.is_some() && draft.text(self.end) == "("
    }

    pub fn declared(&self) -> Option<Range<usize>> {
        self.declared.map(|index| self.names[index].tokens.clone())
    }
}

impl Draft<'_> {
    /// `class` is the name of the class that the declaration is a member of.
    pub fn head(&self, start: usize, class: Option<&str>) -> Head {
        let mut head = Head {
            start,
            names: Vec::new(),
            type_name: None,
            declared: None,
            has_builtin_type: false,
            first_pointer: None,
            end: start,
        };
        while let Some(next) = self.read_word(&mut head, class) {
            head.end = next;
        }
        self.assign_names(&mut head, class);
        head
    }

    /// Returns what follows, or None if the head has ended.
    fn read_word(&self, head: &mut Head, class: Option<&str>) -> Option<usize> {
        let (at, word) = (head.end, self.text(head.end));
        match word {
            _ if is_pointer(word) && at > head.start => drop(head.first_pointer.get_or_insert(at)),
            "decltype" | "explicit" => {
                head.has_builtin_type |= word == "decltype";
                let after = self.after_call(at);
                return Some(if self.text(after) == "::" && word == "decltype" {
                    self.after_name(after)
                } else {
                    after
                });
            }
            _ if words::is_builtin_type(word) => head.has_builtin_type = true,
            _ if words::is_tag(word) && self.body_of_type(at).is_some() => return None,
            _ if words::is_specifier(word) || words::is_tag(word) => {}
            _ if self.is_name(at) || word == "::" => {
                let arguments = self.after_name(at);
                let looks_like_macro =
                    arguments == at + 1 && looks_like_macro(word) && class != Some(word);
                let is_call = self.text(arguments) == "(" && arguments == at + 1;
                let is_macro_call = is_call && self.is_macro_call(head, looks_like_macro, class);
                let end = if is_macro_call { self.after(arguments) } else { arguments };
                head.names.push(Name {
                    tokens: at..end,
                    arguments,
                    looks_like_macro: looks_like_macro || is_macro_call,
                    is_tagged: words::is_tag(self.before(at)),
                });
                return Some(end);
            }
            _ => return None,
        }
        Some(at + 1)
    }

    /// For a word with parentheses at the end of the head so far: whether it declares no function.
    fn is_macro_call(&self, head: &Head, looks_like_macro: bool, class: Option<&str>) -> bool {
        let (at, after) = (head.end, self.after_call(head.end));
        let plain = head.names.iter().filter(|name| !name.looks_like_macro).count();
        let known = plain + usize::from(head.has_builtin_type);
        let goes_on = self.is_name(after) && !matches!(self.text(after), "override" | "final")
            || words::is_builtin_type(self.text(after))
            || words::is_tag(self.text(after))
            || words::is_specifier(self.text(after)) && self.text(after) != "const"
            || self.text(after) == "const" && self.is_type_after_const(after)
            || matches!(
                self.text(after),
                "*" | "}" | "" | "~" | "template" | "namespace" | "using" | "static_assert"
            )
            || words::is_access(self.text(after));
        match () {
            () if looks_like_macro
                && self.text(after + 1) == "*"
                && self.opens_declarator(after) =>
            {
                true
            }
            () if self.opens_declarator(at + 1) || class == Some(self.text(at)) => false,
            // No parameter starts so.
            () if goes_on && self.is(at + 2, Kind::Number) => true,
            () if looks_like_macro && known >= 2 => true,
            () if looks_like_macro && known == 1 => goes_on && !self.is_suffix(after),
            () => {
                goes_on
                    && known == 0
                    && (looks_like_macro
                        || head.names.iter().all(|name| name.arguments < name.tokens.end))
            }
        }
    }

    fn is_type_after_const(&self, at: usize) -> bool {
        words::is_builtin_type(self.text(at + 1)) || self.is_name(at + 1) && !self.is_suffix(at + 1)
    }

    /// Whether only macros come from here to the end of a function's head.
    fn is_suffix(&self, mut at: usize) -> bool {
        while looks_like_macro(self.text(at)) || matches!(self.text(at), "override" | "final") {
            at = self.after_call(at);
        }
        matches!(self.text(at), ";" | "{" | "=")
    }

    /// Whether these are the first parentheses of `(*name)(…)` or `(name)(…)`.
    pub fn opens_declarator(&self, open: usize) -> bool {
        self.text(open) == "(" && matches!(self.text(self.after(open)), "(" | "[")
    }

    fn assign_names(&self, head: &mut Head, class: Option<&str>) {
        let (names, ending) = (&head.names, self.text(head.end));
        let mut count = names.len();
        let is_named_later = matches!(ending, "operator" | "~") || self.opens_declarator(head.end);
        let is_declaration = matches!(ending, "(" | ";" | "=" | "," | "[" | ":" | "{" | ")");
        let is_qualifier = self.before(head.end) == "::";
        if is_qualifier || is_declaration && !is_named_later {
            // In `int count GUARDED_BY(lock);` and `Item *item UNUSED`, the name is not the last.
            let needed = 2 - usize::from(head.has_builtin_type);
            let last_plain = names.iter().rposition(|name| !name.looks_like_macro);
            let follows_type = |index: &usize| match head.first_pointer {
                Some(pointer) => names[*index].tokens.start > pointer,
                None => {
                    index + 1 >= needed
                        && (head.has_builtin_type || {
                            names[..*index].iter().any(|name| !name.looks_like_macro)
                                || names[count - 1].arguments < names[count - 1].tokens.end
                        })
                }
            };
            let named = last_plain.filter(|index| ending != "(" && follows_type(index));
            let is_nameless = |last: &usize| {
                let later = names[*last].tokens.end..head.end;
                let is_before_pointer = later.map(|at| self.text(at)).any(is_pointer);
                is_before_pointer || names[*last].is_tagged
            };
            head.declared = named.or(count.checked_sub(1).filter(|last| !is_nameless(last)));
            count = head.declared.unwrap_or(count);
        } else if !is_named_later {
            return;
        }
        let is_conversion = ending == "operator" && self.is_conversion(head.end);
        let is_constructor = ending == "("
            && head.declared().is_some_and(|name| self.names_constructor(name, class));
        if head.has_builtin_type || is_constructor || is_conversion || ending == "~" {
            return;
        }
        let likelihood = |index: &usize| {
            let (name, word) = (&names[*index], self.text(names[*index].tokens.start));
            let is_before_pointer = head.first_pointer.is_none_or(|at| name.tokens.start < at);
            let is_plain_capitals = !word.contains('_') && !word.ends_with("API");
            (name.is_tagged, is_before_pointer, !name.looks_like_macro, is_plain_capitals)
        };
        let is_apart = |name: &Name| name.looks_like_macro && self.stands_apart(&name.tokens);
        head.type_name =
            (0..count).filter(|&index| !is_apart(&names[index])).max_by_key(likelihood);
    }

    fn is_conversion(&self, operator: usize) -> bool {
        let next = self.text(operator + 1);
        self.is(operator + 1, Kind::Word) && !matches!(next, "new" | "delete")
    }

    /// `Name` inside that class, or `Name<T>::Name`.
    pub fn names_constructor(&self, name: Range<usize>, class: Option<&str>) -> bool {
        let last = self.text(name.end - 1);
        match name.len() {
            1 => class == Some(last),
            _ => (name.start..name.end - 1)
                .any(|at| self.text(at) == last && matches!(self.text(at + 1), "::" | "<")),
        }
    }

    /// Formatters move line breaks, but keep empty lines.
    fn stands_apart(&self, tokens: &Range<usize>) -> bool {
        self.code.get(tokens.end).is_none_or(|next| next.follows_gap)
    }

    pub fn hide_macros(&mut self, head: &Head) {
        for (index, name) in head.names.iter().enumerate() {
            let tokens = name.tokens.clone();

            if [head.type_name, head.declared].contains(&Some(index)) {
                self.hide(name.arguments..tokens.end);
            } else if words::is_bracketing_macro(self.text(tokens.start))
                || self.stands_apart(&tokens)
            {
                self.hide(tokens);
            } else {
                self.hide_prefix(tokens);
            }
        }
    }
}

fn is_pointer(text: &str) -> bool {
    matches!(text, "*" | "&" | "&&")
}
