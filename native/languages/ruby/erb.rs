//! ERB views, whose tags together make one Ruby program.

use shadowgraph_syntax::Transcript;

use crate::markup::record_html;

pub fn transcribe(out: &mut Transcript) {
    let mut rest = out.source();
    while let Some((text, tag)) = rest.split_once("<%") {
        record_html(out, text);
        if let Some(after) = tag.strip_prefix('%') {
            out.markup("<%%");
            rest = after;
            continue;
        }
        let Some((tag, after)) = tag.split_once("%>") else {
            out.fault(tag);
            rest = tag;
            break;
        };
        let tag = tag.strip_prefix('-').unwrap_or(tag);
        let code = tag.trim_start_matches('=');
        // A comment, which may have several lines only if it starts the tag.
        if !code.starts_with('#') && !code.trim().lines().all(|it| it.trim_start().starts_with('#'))
        {
            out.markup(&tag[..tag.len() - code.len()]);
            out.write("…\n", &[code.strip_suffix(['-', '=']).unwrap_or(code)]);
        }
        rest = after;
    }
    record_html(out, rest);
    out.write_markup("…");
}
