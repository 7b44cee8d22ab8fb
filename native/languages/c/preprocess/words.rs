//! What can be told of a word by its spelling.

pub fn is_builtin_type(word: &str) -> bool {
    matches!(
        word,
        "void" | "char" | "short" | "int" | "long" | "float" | "double" | "signed" | "unsigned"
    ) || matches!(word, "bool" | "auto")
}

/// The grammar takes these for keywords, though the languages do not.
pub fn is_standard_type(word: &str) -> bool {
    let stem = word.strip_suffix("_t").unwrap_or_default().trim_start_matches('u');
    let stem = stem.trim_end_matches(|each: char| each.is_ascii_digit());
    matches!(stem, "int" | "char" | "intptr" | "size" | "ssize" | "ptrdiff" | "max_align")
}

pub fn is_specifier(word: &str) -> bool {
    matches!(word, "const" | "volatile" | "static" | "extern" | "inline" | "register" | "mutable")
        || matches!(word, "constexpr" | "consteval" | "constinit" | "virtual" | "explicit")
        || matches!(word, "friend" | "typedef" | "typename" | "thread_local")
}

pub fn is_tag(word: &str) -> bool {
    matches!(word, "struct" | "class" | "union" | "enum")
}

pub fn starts_statement(word: &str) -> bool {
    matches!(word, "if" | "else" | "for" | "while" | "do" | "switch" | "case" | "default" | "goto")
        || matches!(word, "return" | "break" | "continue" | "try" | "catch" | "throw" | "using")
        || matches!(word, "co_return" | "co_yield")
}

pub fn is_access(word: &str) -> bool {
    matches!(word, "public" | "protected" | "private")
}

pub fn is_keyword(word: &str) -> bool {
    is_builtin_type(word)
        || is_specifier(word)
        || is_tag(word)
        || starts_statement(word)
        || is_access(word)
        || is_extension(word)
        || takes_attributes(word)
        || matches!(word, "sizeof" | "alignof" | "_Alignof" | "__alignof__" | "decltype" | "typeid")
        || matches!(word, "new" | "delete" | "operator" | "template" | "namespace" | "this")
        || matches!(word, "noexcept" | "requires" | "concept" | "static_assert" | "co_await")
        || matches!(word, "and" | "or" | "not" | "xor" | "defined" | "_Generic")
}

/// A keyword that says nothing about names or types, and that the grammar knows only in places.
pub fn is_extension(word: &str) -> bool {
    matches!(word, "restrict" | "__restrict" | "__restrict__" | "__extension__" | "_Noreturn")
        || matches!(word, "_Thread_local" | "__thread" | "_Complex" | "_Nullable" | "_Nonnull")
        || matches!(word, "__inline" | "__inline__" | "__forceinline" | "__volatile__" | "__const")
        || matches!(word, "__cdecl" | "__stdcall" | "__fastcall")
}

/// The same, with parentheses after it.
pub fn takes_attributes(word: &str) -> bool {
    matches!(word, "__attribute__" | "__attribute" | "__declspec" | "alignas" | "_Alignas")
        || matches!(word, "_Pragma" | "__pragma" | "asm" | "__asm" | "__asm__")
}

/// `EXPORT`, `Py_UNUSED` or `__init`. Some types are spelt so too.
pub fn looks_like_macro(word: &str) -> bool {
    let is_capitals = |part: &str| {
        part.bytes().any(|byte| byte.is_ascii_uppercase())
            && !part.bytes().any(|byte| byte.is_ascii_lowercase())
    };
    let has_short_prefix =
        |(prefix, rest): (&str, &str)| prefix.len() <= 5 && rest.len() > 3 && is_capitals(rest);
    word.len() > 1 && is_capitals(word)
        || word.starts_with("__") && !word.ends_with("_t")
        || word.split_once('_').is_some_and(has_short_prefix)
}

/// A macro that opens or closes a stretch of code, and so is no part of the declaration after it.
pub fn is_bracketing_macro(word: &str) -> bool {
    word.split('_').any(|part| matches!(part, "BEGIN" | "END" | "PUSH" | "POP" | "OBJECT"))
}
