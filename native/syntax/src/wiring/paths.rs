//! One spelling for the paths of all frameworks: `/books/{id}`, `{id?}` and `{rest*}`.

/// With one slash between the two.
pub fn join(prefix: &str, rest: &str) -> String {
    match rest {
        "" => prefix.to_owned(),
        _ => format!("{}/{}", prefix.trim_end_matches('/'), rest.trim_start_matches('/')),
    }
}

/// As a route is shown: with a slash first, and perhaps without one last.
pub fn finished(path: &str, trims_slash: bool) -> String {
    let path = path.trim_start_matches('/');
    format!("/{}", if trims_slash { path.trim_end_matches('/') } else { path })
}

/// What a route's symbol is called. The end of a name can be `~2`, so a path must not end so.
pub fn route_name(method: Option<&str>, path: &str) -> String {
    format!("{} {}", method.unwrap_or("ANY"), path.replace('~', "%7E"))
}

/// By the words in it, so `latest/` and `inspect.py` are no tests.
pub fn is_test_path(path: &str) -> bool {
    path.split(|each: char| !each.is_alphanumeric()).any(|word| {
        let lowered = word.to_ascii_lowercase();
        lowered.starts_with("test")
            || ["spec", "specs", "e2e", "conftest", "cypress"].contains(&lowered.as_str())
            || ["Test", "Tests", "TestCase", "IT"].iter().any(|ending| word.ends_with(ending))
    })
}

/// Given the names of two routes: whether one request can fit both.
pub fn may_overlap(one: &str, other: &str) -> bool {
    let (mut one, mut other) = (one.split([' ', '/']), other.split([' ', '/']));
    let is_open = |part: &str| part == "ANY" || part.contains('{');
    loop {
        match (one.next(), other.next()) {
            (None, None) => return true,
            (Some(part), _) | (_, Some(part)) if part.ends_with("*}") => return true,
            (Some(left), Some(right)) if left == right || is_open(left) || is_open(right) => {}
            _ => return false,
        }
    }
}

/// Reads `:id`, `<int:id>`, `{id:[0-9]+}`, `*rest` and their like.
pub fn canonical(written: &str) -> String {
    let (mut path, mut rest) = (String::new(), written.trim());
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let starts_word = path.is_empty() || path.ends_with(['/', '.', '-', '@', '(', '~', '+']);
        rest = match first {
            '{' | '<' => {
                let (inside, after) = bracketed(after, first, if first == '{' { '}' } else { '>' });
                path += &parameter(inside, first == '<');
                after
            }
            ':' if starts_word && after.starts_with(is_name_char) => {
                let (name, after) = word(after);
                let pattern = after.strip_prefix('(').filter(|it| !it.starts_with(['/', '.']));
                let after = pattern.map_or(after, |it| bracketed(it, '(', ')').1);
                let mark = after.chars().next().filter(|mark| "?*+".contains(*mark));
                path += &spelt(name, mark.is_some_and(|mark| mark != '?'), mark == Some('?'));
                &after[usize::from(mark.is_some())..]
            }
            '*' => {
                let (name, after) = word(after.trim_start_matches('*'));
                path += &spelt(name, true, false);
                after
            }
            // What may be left out: a format, or one last parameter.
            '(' if after.starts_with(['/', '.', ':']) => {
                let (inside, after) = bracketed(after, '(', ')');
                if !inside.starts_with('.') {
                    path += &canonical(&inside.replace(['(', ')'], "")).replace('}', "?}");
                }
                after
            }
            '/' if path.ends_with('/') => after,
            _ => {
                path.extend((!first.is_control()).then_some(first));
                after
            }
        };
    }
    path.replace("*?}", "*}")
}

/// What stands between braces, or between angle brackets, where the type comes first.
fn parameter(inside: &str, has_type_first: bool) -> String {
    if inside == "$" {
        return String::new();
    }
    let (name, kind) = match inside.rsplit_once(':').filter(|_| has_type_first) {
        Some((kind, name)) => (name, kind),
        None => inside.split_once([':', '<']).unwrap_or((inside, "")),
    };
    let takes_rest = name.contains('*')
        || name.ends_with("...")
        || matches!(kind.trim().trim_end_matches('>'), "path" | ".*" | ".+");
    let is_optional = name.contains(['?', '=']) || inside.ends_with('?') && !kind.contains('[');
    spelt(word(name.trim_start_matches(|each| !is_name_char(each))).0, takes_rest, is_optional)
}

fn spelt(name: &str, takes_rest: bool, is_optional: bool) -> String {
    let name = if name.is_empty() { "rest" } else { name };
    let mark = match (takes_rest, is_optional) {
        (true, _) => "*",
        (_, true) => "?",
        _ => "",
    };
    format!("{{{name}{mark}}}")
}

/// Given what follows an opening bracket: what is inside, and what comes after.
pub fn bracketed(text: &str, open: char, close: char) -> (&str, &str) {
    let (mut depth, mut is_escaped) = (1, false);
    for (at, each) in text.char_indices() {
        if !std::mem::replace(&mut is_escaped, false) {
            is_escaped = each == '\\';
            depth += i32::from(each == open) - i32::from(each == close);
        }
        if depth == 0 {
            return (&text[..at], &text[at + close.len_utf8()..]);
        }
    }
    (text, "")
}

fn word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|each| !is_name_char(each)).unwrap_or(text.len()))
}

fn is_name_char(each: char) -> bool {
    each.is_alphanumeric() || each == '_'
}

#[cfg(test)]
mod tests {
    use super::canonical;

    #[test]
    fn every_framework_s_parameters_get_one_spelling() {
        for (written, expected) in [
            ("/books/<int:id>/<path:rest>", "/books/{id}/{rest*}"),
            ("/books/<any(a, b):kind>", "/books/{kind}"),
            ("/books/:id(\\d+)/:tab?", "/books/{id}/{tab?}"),
            ("/files/*", "/files/{rest*}"),
            ("/files/*name", "/files/{name*}"),
            ("/files/{name...}", "/files/{name*}"),
            ("/files/{**name}", "/files/{name*}"),
            ("/files/{name:path}", "/files/{name*}"),
            ("/years/{year:[0-9]{4}}/{id:int?}", "/years/{year}/{id?}"),
            ("/posts/{id<\\d+>}.{_format}", "/posts/{id}.{_format}"),
            ("/top(/:length)(.:format)", "/top/{length?}"),
            ("/v1/jobs:cancel", "/v1/jobs:cancel"),
            ("//exact/{$}", "/exact/"),
            ("/open/{", "/open/{rest}"),
        ] {
            assert_eq!(canonical(written), expected, "{written}");
        }
    }
}
