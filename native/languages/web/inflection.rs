//! The English that frameworks make names with. Irregular words are left as they are.

pub fn singular(word: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    match word {
        "people" => "person".to_owned(),
        _ if ends(&["series", "news", "ss", "us"]) => word.to_owned(),
        _ if ends(&["ies"]) && !ends(&["movies", "cookies"]) => {
            format!("{}y", &word[..word.len() - 3])
        }
        _ if ends(&["sses", "xes", "ches", "shes", "tuses", "iases"]) => {
            word[..word.len() - 2].to_owned()
        }
        _ => word.strip_suffix('s').unwrap_or(word).to_owned(),
    }
}

pub fn plural(word: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ends(&["ss", "us", "x", "ch", "sh"]) => format!("{word}es"),
        _ if ends(&["s"]) => word.to_owned(),
        _ => format!("{word}s"),
    }
}

/// `admin/line_items` gives `Admin.LineItems`.
pub fn class_name(path: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let parts = path.split('/').filter(|part| !part.is_empty());
    parts.map(|part| part.split('_').map(capitalized).collect()).collect::<Vec<String>>().join(".")
}
