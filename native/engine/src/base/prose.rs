//! Cuts plain text, such as a comment or a commit message, into paragraphs.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

static ITEM: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*+•]|\d{1,2}[.)])\s+(?:\[.\] )?"));

static HEADING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(#{1,6}|={1,6}) +(.*?)[ #]*$"));

/// What starts a new thought even with no blank line before it.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:@\w|:\w[^:]*:(?: |$)|\.\. |\||(?:TODO|FIXME|XXX|NOTE|WHY|HACK|SAFETY|Deprecated:)(?:\b| ))",
    )
});

/// Comments often end a sentence with just the line.
static SENTENCE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:We|This|These|The|It|If|When|See|Note|But|Otherwise)[ ,']"));

#[derive(Debug, Clone, PartialEq)]
pub struct Paragraph {
    /// On one line, without its bullet or heading marks.
    pub text: String,
    /// How many lines come before it.
    pub offset: u32,
    /// How many it was written on.
    pub height: u32,
    pub form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    Plain,
    Item,
    /// With its level, from 1.
    Heading(usize),
}

impl Paragraph {
    pub fn is_heading(&self) -> bool {
        matches!(self.form, Form::Heading(_))
    }
}

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Fenced code and ruled lines are left out.
pub fn paragraphs(text: &str) -> Vec<Paragraph> {
    let mut all: Vec<Paragraph> = Vec::new();
    let (mut is_open, mut is_fenced) = (false, false);
    for (offset, line) in (0..).zip(text.lines().map(str::trim)) {
        let is_fence = (line.starts_with("```") || line.starts_with("~~~"))
            && !line.trim_start_matches('`').contains('`')
            && !is_underline(line, all.last().filter(|_| is_open && !is_fenced));
        is_fenced ^= is_fence;
        let open = all.last_mut().filter(|_| is_open);
        is_open = false;
        if is_fence || is_fenced {
            continue;
        }
        if !line.contains(char::is_alphanumeric) && !line.starts_with(['}', ')', ']']) {
            if let Some(open) = open.filter(|open| is_underline(line, Some(open))) {
                open.form = Form::Heading(if line.starts_with('=') { 1 } else { 2 });
            }
            continue;
        }
        let new = |text: &str, form| Paragraph { text: text.to_owned(), offset, height: 1, form };
        if let Some(heading) = HEADING.captures(line) {
            all.push(new(&heading[2], Form::Heading(heading[1].len())));
            continue;
        }
        is_open = true;
        // A wrapped sentence can put a number at the start of a line.
        let is_in_sentence = open.as_ref().is_some_and(|open| open.form == Form::Plain);
        let is_number = |bullet: &str| bullet.starts_with(|first: char| first.is_ascii_digit());
        let starts_item = |bullet: &str| {
            !is_in_sentence
                || !is_number(bullet)
                || bullet.starts_with("1.")
                || bullet.starts_with("1)")
        };
        match (ITEM.find(line).filter(|bullet| starts_item(bullet.as_str())), open) {
            (Some(bullet), _) => all.push(new(&line[bullet.end()..], Form::Item)),
            (None, Some(open)) if !LABEL.is_match(line) => {
                let lacks_stop =
                    open.text.ends_with(char::is_alphanumeric) && SENTENCE.is_match(line);
                open.text.extend([if lacks_stop { ". " } else { " " }, line]);
                open.height += 1;
            }
            (None, _) => all.push(new(line, Form::Plain)),
        }
    }
    all
}

/// Whether the line makes a heading of the paragraph above it.
fn is_underline(line: &str, above: Option<&Paragraph>) -> bool {
    let is_rule = line.len() >= 3
        && ['=', '-', '~'].iter().any(|&mark| line.chars().all(|each| each == mark));
    is_rule
        && above.is_some_and(|above| {
            let fits = line.len() >= above.text.chars().count();
            above.form == Form::Plain
                && !above.text.ends_with(['.', ':'])
                && (fits || !line.starts_with('~'))
        })
}

/// The first few paragraphs, and at least one. Headings are left out.
pub fn opening(paragraphs: &[Paragraph], max_words: usize) -> Vec<Paragraph> {
    let mut words = 0;
    let fits = |each: &&Paragraph| {
        let is_first = words == 0;
        words += length(&each.text);
        is_first || words <= max_words
    };
    paragraphs.iter().filter(|each| !each.is_heading()).take_while(fits).cloned().collect()
}

/// The paragraphs as one Markdown text.
pub fn join(paragraphs: &[Paragraph]) -> String {
    let mut text = String::new();
    let mut previous = None;
    for each in paragraphs {
        let gap = match previous.replace(each.form) {
            None => "",
            Some(Form::Item) if each.form == Form::Item => "\n",
            Some(_) => "\n\n",
        };
        text.extend([gap, if each.form == Form::Item { "- " } else { "" }, &each.text]);
    }
    text
}

/// Just the words, in lower case: what stays when a text is wrapped or marked up differently.
pub fn words(text: &str) -> String {
    let words = text.split(|each: char| !each.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// What a reader of the Markdown sees, less spaces: what stays when a formatter has been at it.
pub fn as_read(markdown: &str) -> String {
    let mut seen = String::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                seen.extend(text.split_whitespace());
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                seen += &dest_url
            }
            Event::Start(Tag::Strikethrough) => seen.push('~'),
            _ => {}
        }
    }
    seen
}

/// The start of a Markdown text without its formatting, for where there is only one line.
pub fn in_one_line(markdown: &str) -> String {
    const ENOUGH: usize = 1000;
    let start = &markdown[..markdown.floor_char_boundary(ENOUGH)];
    let mut line = String::new();
    let (mut follows_item, mut copied_up_to) = (false, 0);
    for (event, span) in Parser::new_ext(start, Options::ENABLE_STRIKETHROUGH).into_offset_iter() {
        match &event {
            _ if span.start < copied_up_to => {}
            // Their text alone would hide where they lead.
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                copied_up_to = span.end;
                line += &start[span];
            }
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                line += text;
            }
            Event::Start(Tag::Item) if follows_item => line = format!("{}; ", line.trim_end()),
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::Item)
            | Event::Start(Tag::HtmlBlock)
            | Event::SoftBreak
            | Event::HardBreak => line.push(' '),
            _ => {}
        }
        follows_item = event == Event::End(TagEnd::Item);
    }
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// In scripts that are written without spaces, two characters count as a word.
pub fn length(text: &str) -> usize {
    let unspaced = text.chars().filter(|&each| each >= '\u{2e80}' && each.is_alphabetic());
    text.split_whitespace().count() + unspaced.count() / 2
}
