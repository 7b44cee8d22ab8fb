//! Cuts a reply to a size that clients pass on whole, and says how to get the rest.

use serde_json::Value;
use shadowgraph_engine::api::ErrorCode;
use shadowgraph_engine::{Error, Result};

use crate::quoting::size;

/// In bytes, of either form of a reply.
pub const MAX_REPLY: usize = 7_900;
/// Of one item of a list, and of all that is not a part.
const MAX_FIXED: usize = 3_000;
/// Kept free for each part's line in `more`.
const MORE_LINE: usize = 110;
/// A longer line of text is cut within the line.
const MAX_PIECE: usize = 500;

/// A list or a text at the top of a reply.
#[derive(Clone, Copy)]
pub struct Part {
    key: &'static str,
    /// Its share of the room, when the parts compete for it.
    weight: usize,
    /// The most items that a first reply lists, even if more would fit.
    first: usize,
    /// The tool that gives the rest, if not this one.
    continued_by: Option<&'static str>,
}

/// Where to go on: `dependents:40`.
#[derive(Clone, Copy)]
pub struct Cursor {
    key: &'static str,
    offset: usize,
}

/// A part on its way into the reply. A text's pieces are its lines.
struct Filling {
    part: Part,
    is_text: bool,
    pieces: Vec<Value>,
    start: usize,
    end: usize,
    limit: usize,
    used: usize,
}

impl Part {
    pub const fn new(key: &'static str, weight: usize) -> Self {
        Self { key, weight, first: usize::MAX, continued_by: None }
    }

    pub const fn first(self, first: usize) -> Self {
        Self { first, ..self }
    }

    /// For the reply to a write, which must not be repeated.
    pub const fn continued_by(self, tool: &'static str) -> Self {
        Self { continued_by: Some(tool), ..self }
    }

    pub fn is_continued_here(&self) -> bool {
        self.continued_by.is_none()
    }
}

impl Cursor {
    pub fn parse(value: &Value, parts: &[Part]) -> Result<Self> {
        let cursor = value.as_str().and_then(|text| {
            let (key, offset) = text.split_once(':')?;
            let key = parts.iter().find(|part| part.key == key)?.key;
            Some(Self { key, offset: offset.parse().ok()? })
        });
        cursor.ok_or_else(|| {
            Error::new(
                ErrorCode::BadRequest,
                "`more` is not a value that this tool gave",
                "Copy it from the `more` of the reply that was cut, or leave it out.",
            )
        })
    }

    /// The byte of a text at which it goes on.
    pub fn offset_in(self, text: &str) -> usize {
        lines(text).iter().take(self.offset).filter_map(Value::as_str).map(str::len).sum()
    }
}

/// With a cursor, only that part is filled.
pub fn fit(mut reply: Value, parts: &[Part], cursor: Option<Cursor>) -> Value {
    let mut fillings: Vec<Filling> =
        parts.iter().filter_map(|part| Filling::take(&mut reply, *part, cursor)).collect();
    if let Some(cursor) = cursor {
        fillings.retain(|filling| filling.part.key == cursor.key);
    }
    shrink(&mut reply, MAX_FIXED);
    let mut room = MAX_REPLY.saturating_sub(size(&reply) + MORE_LINE * fillings.len());
    while let Some(neediest) = fillings
        .iter_mut()
        .filter(|filling| filling.end < filling.limit)
        .min_by_key(|filling| filling.used / filling.part.weight)
    {
        neediest.grow(&mut room);
    }
    let more: Vec<String> = fillings.iter().filter_map(Filling::more).collect();
    for filling in fillings {
        let key = filling.part.key;
        reply[key] = filling.into_value();
    }
    if !more.is_empty() {
        reply["more"] = more.into();
    }
    reply
}

/// Clips the texts and lists inside `value` until it fits.
pub fn shrink(value: &mut Value, bytes: usize) {
    let (mut longest, whole) = (bytes, value.clone());
    while size(value) > bytes && longest > 0 {
        longest = longest * 2 / 3;
        value.clone_from(&whole);
        clip_within(value, longest);
    }
}

/// At most `bytes` of the text, and an ellipsis if that is not all.
pub fn clip(text: &str, bytes: usize) -> String {
    match text.len() > bytes {
        true => format!("{}…", &text[..text.floor_char_boundary(bytes)]),
        false => text.to_owned(),
    }
}

fn clip_within(value: &mut Value, longest: usize) {
    /// Ids and statuses are shorter, and must stay whole.
    const SHORT: usize = 32;
    match value {
        Value::String(text) => *text = clip(text, longest.max(SHORT)),
        Value::Array(items) => {
            let others = items.len().saturating_sub(longest.div_ceil(SHORT));
            items.truncate(items.len() - others);
            items.iter_mut().for_each(|item| clip_within(item, longest));
            items.extend((others > 0).then(|| format!("… {others} more").into()));
        }
        Value::Object(fields) => fields.values_mut().for_each(|field| clip_within(field, longest)),
        _ => {}
    }
}

impl Filling {
    /// Leaves the part empty in the reply.
    fn take(reply: &mut Value, part: Part, cursor: Option<Cursor>) -> Option<Self> {
        let (is_text, pieces) = match reply.get_mut(part.key)? {
            Value::Array(items) => (false, std::mem::take(items)),
            Value::String(text) => (true, lines(&std::mem::take(text))),
            _ => return None,
        };
        let (start, limit) = match cursor {
            Some(cursor) => (cursor.offset.min(pieces.len()), pieces.len()),
            None => (0, part.first.min(pieces.len())),
        };
        Some(Self { part, is_text, pieces, start, end: start, limit, used: 0 })
    }

    fn grow(&mut self, room: &mut usize) {
        let piece = &mut self.pieces[self.end];
        if !self.is_text {
            shrink(piece, MAX_FIXED);
        }
        // A line loses its quotes, and an item gains a comma.
        let cost = if self.is_text { size(piece) - 1 } else { size(piece) + 1 };
        match room.checked_sub(cost) {
            Some(left) => (*room, self.used, self.end) = (left, self.used + cost, self.end + 1),
            None => self.limit = self.end,
        }
    }

    fn more(&self) -> Option<String> {
        let (key, end, total) = (self.part.key, self.end, self.pieces.len());
        let unit = if self.is_text { " lines" } else { "" };
        let next = match self.part.continued_by {
            Some(tool) => format!("Call {tool} for the rest"),
            None => format!("Call again with more='{key}:{end}'"),
        };
        (end < total).then(|| format!("{key}: cut after {end} of {total}{unit}. {next}."))
    }

    fn into_value(mut self) -> Value {
        let shown = self.pieces.drain(self.start..self.end);
        match self.is_text {
            true => shown.as_slice().iter().filter_map(Value::as_str).collect::<String>().into(),
            false => shown.collect(),
        }
    }
}

fn lines(text: &str) -> Vec<Value> {
    let mut pieces = Vec::new();
    for mut line in text.split_inclusive('\n') {
        while !line.is_empty() {
            let (piece, rest) = line.split_at(line.floor_char_boundary(MAX_PIECE));
            pieces.push(piece.into());
            line = rest;
        }
    }
    pieces
}
