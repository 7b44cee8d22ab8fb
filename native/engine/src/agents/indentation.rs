//! Moves code to another indentation.

/// How a piece of code is indented.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Indentation<'t> {
    /// Of its outermost lines.
    pub base: &'t str,
    /// What each level adds, if the code shows it.
    pub step: Option<&'t str>,
}

pub(super) fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// By the first block that the lines open.
pub(super) fn step_of<'t>(lines: impl Iterator<Item = &'t str>) -> Option<&'t str> {
    let is_comment = |line: &str| line.trim_start().starts_with(['#', '/', '*']);
    let code: Vec<&str> =
        lines.filter(|line| !line.trim().is_empty() && !is_comment(line)).collect();
    let openings = code.windows(2).filter(|pair| pair[0].trim_end().ends_with(['{', ':']));
    openings
        .filter_map(|pair| indent_of(pair[1]).strip_prefix(indent_of(pair[0])))
        .find(|step| !step.is_empty())
}

/// Lines for which `is_in_string` holds, by their index, are data and stay as they are.
pub(super) fn reindent(
    code: &str,
    from: Indentation,
    to: Indentation,
    is_in_string: impl Fn(usize) -> bool,
) -> String {
    let moved = code.split('\n').enumerate().map(|(index, line)| {
        match line.strip_prefix(from.base).filter(|_| !is_in_string(index)) {
            Some(mut rest) if !line.trim().is_empty() => {
                let mut indent = to.base.to_owned();
                while let Some((old, new)) = from.step.zip(to.step)
                    && let Some(inner) = rest.strip_prefix(old)
                {
                    indent.push_str(new);
                    rest = inner;
                }
                indent + rest
            }
            _ => line.to_owned(),
        }
    });
    moved.collect::<Vec<_>>().join("\n")
}
