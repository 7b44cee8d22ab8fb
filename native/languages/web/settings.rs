//! Prefixes of paths that are set in one place and read in another.

use shadowgraph_syntax::wiring::{Code, Framework, Shape, Wirer};

pub static SETTINGS: Framework = Framework {
    name: "settings",
    signs: &["Prefix", "_prefix", "_PREFIX", "asePath", "base_path", "BASE_PATH"],
    read,
};

/// Every router has an option of one of these names, so they say nothing about which is meant.
const EVERYDAY: [&str; 3] = ["prefix", "url_prefix", "key_prefix"];

fn read(wirer: &mut Wirer) {
    for entry in [wirer.all(Shape::Assignment), wirer.all(Shape::Pair)].concat() {
        let Some((key, value)) = entry.key().zip(entry.value()) else { continue };
        let lowered = key.name().to_ascii_lowercase();
        let is_prefix = ["prefix", "basepath", "base_path"].iter().any(|it| lowered.ends_with(it));
        // A local variable is no setting, and the resolver knows its text.
        let is_local = key.shape().is_none()
            && entry.is(Shape::Assignment)
            && entry.around().any(|it| it.is(Shape::Function) || it.is(Shape::Closure));
        if is_prefix
            && !is_local
            && !EVERYDAY.contains(&lowered.as_str())
            && let Some(text) =
                value.string().or_else(|| default_in(value)).filter(|it| is_path(it))
        {
            wirer.setting(entry, key.name(), text);
        }
    }
}

/// `process.env.PREFIX || "api"`, or `os.getenv("PREFIX", "/api")`.
fn default_in(value: Code) -> Option<String> {
    let last = value.inside(Shape::String).last()?.string()?;
    let is_variable = last.starts_with(char::is_uppercase);
    (value.text().contains("env") && !value.is(Shape::Collection) && !is_variable).then_some(last)
}

fn is_path(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|each| each.is_alphanumeric() || "/-_".contains(each))
}
