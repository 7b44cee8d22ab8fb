//! Takes typed values out of front matter, naming the line of any that is wrong.

use std::str::FromStr;

use jiff::Timestamp;
use strum::VariantNames;

use super::yaml::{Content, Fields, Value};
use super::{ReadError, damaged, parse_time};

type Result<T> = std::result::Result<T, ReadError>;

pub(super) fn mapping(value: Value) -> Result<Fields> {
    match value.content {
        Content::Map(fields) => Ok(fields),
        _ => Err(damaged(value.line, "expected `key: value` lines here")),
    }
}

pub(super) fn parsed<T>(
    fields: &mut Fields,
    key: &str,
    expected: &str,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Result<Option<T>> {
    let Some(value) = fields.take(key) else { return Ok(None) };
    let parsed = if let Content::Scalar { text, .. } = &value.content { parse(text) } else { None };
    parsed.map(Some).ok_or_else(|| damaged(value.line, format!("`{key}` must be {expected}")))
}

pub(super) fn string(fields: &mut Fields, key: &str) -> Result<Option<String>> {
    parsed(fields, key, "text", |text| Some(text.to_owned()))
}

pub(super) fn word<T: FromStr + VariantNames>(fields: &mut Fields, key: &str) -> Result<Option<T>> {
    parsed(fields, key, &format!("one of {}", T::VARIANTS.join(", ")), |text| {
        text.trim().parse().ok()
    })
}

/// Whether it is `yes`. Left out, it is `no`.
pub(super) fn either(fields: &mut Fields, key: &str, yes: &str, no: &str) -> Result<bool> {
    let read = |text: &str| [no, yes].iter().position(|word| text.eq_ignore_ascii_case(word));
    Ok(parsed(fields, key, &format!("`{yes}` or `{no}`"), read)? == Some(1))
}

pub(super) fn time(fields: &mut Fields, key: &str) -> Result<Option<Timestamp>> {
    parsed(fields, key, "a time such as 2026-01-31T09:00:00Z", parse_time)
}

pub(super) fn list<T>(
    fields: &mut Fields,
    key: &str,
    read: impl Fn(Value) -> Result<T>,
) -> Result<Vec<T>> {
    match fields.take(key) {
        Some(Value { content: Content::List(items), .. }) => items.into_iter().map(read).collect(),
        Some(other) => Err(damaged(other.line, format!("`{key}` must be a list"))),
        None => Ok(Vec::new()),
    }
}

/// A list of them, or just one.
pub(super) fn strings(fields: &mut Fields, key: &str) -> Result<Vec<String>> {
    let text = |value: Value| match value.content {
        Content::Scalar { text, .. } => Ok(text),
        _ => Err(damaged(value.line, format!("`{key}` must be a list of texts"))),
    };
    match fields.take(key) {
        Some(Value { content: Content::List(items), .. }) => items.into_iter().map(text).collect(),
        single => single.into_iter().map(text).collect(),
    }
}
