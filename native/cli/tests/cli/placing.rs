//! A request places only the notes that it needs, and misses none for that.

use serde_json::{Value, json};

use crate::repo::Repo;

/// Each has a file of its own, far from all that is asked about.
const BYSTANDERS: usize = 60;

const SHOP: &str = r#"
    --- shop/pricing.py
    def total(items):
        return sum(item.price for item in items)
    --- shop/checkout.py
    from shop.pricing import total
    def place_order(items):
        return total(items)
    --- old/tax.py
    def with_tax(amount, region):
        rate = region.rates.get(region.code, region.default_rate)
        return round(amount * (1 + rate), region.digits)
    --- lib/sum.h
    int sum(int left, int right);
    --- lib/sum.c
    #include "sum.h"
    int sum(int left, int right) { return left + right; }
    --- main.c
    #include "lib/sum.h"
    int main(void) { return sum(1, 2); }
"#;

/// The answer, and how many notes were placed for it.
fn asked(repo: &Repo, arguments: &str) -> (Value, usize) {
    let mut command = repo.command(&format!("--json {arguments}"));
    let run = repo.finish(command.env("SHADOWGRAPH_LOG", "debug"), b"").success();
    let counts = run.stderr.lines().filter_map(|line| line.split_once("placing notes="));
    let placed = counts.map(|(_, count)| count.trim().parse::<usize>().unwrap()).sum();
    (serde_json::from_str(&run.stdout).unwrap(), placed)
}

fn texts(notes: &Value) -> Vec<&str> {
    let notes = notes.as_array().unwrap().iter().map(|it| it.get("note").unwrap_or(it));
    let mut texts = Vec::from_iter(notes.map(|note| note["text"].as_str().unwrap()));
    texts.sort_unstable();
    texts
}

#[test]
fn only_the_notes_that_may_bear_on_a_request_are_placed() {
    let repo = Repo::new(SHOP);
    let note = |target: &str, text: &str| json!({ "target": target, "text": text });
    let mut notes = vec![
        note("total", "Own."),
        note("place_order", "On a caller."),
        note("with_tax", "Moved."),
        note("shop", "On the folder."),
        note("lib/sum.h#sum", "On the prototype."),
        json!({
            "target": "main.c", "text": "Scoped.", "severity": "critical",
            "checks": [{ "kind": "grep_absent", "value": "eval", "scope": ["shop/**"] }],
        }),
    ];
    for number in 0..BYSTANDERS {
        repo.write(&format!("far/m{number}.py"), format!("def f{number}(): pass\n"));
        notes.push(note(&format!("f{number}"), "Far."));
    }
    repo.pipe(json!(notes).to_string(), "add --batch").success();
    repo.append("shop/pricing.py", &repo.read("old/tax.py"));
    repo.delete("old/tax.py");
    repo.commit("Move the tax");

    let (context, placed) = asked(&repo, "context shop/pricing.py");
    assert_eq!(texts(&context["notes"]), ["Moved.", "On the folder.", "Own."]);
    assert_eq!(texts(&context["constraints"]), ["Scoped."]);
    let mut dependents = context["dependents"].as_array().unwrap().iter();
    let caller = dependents.find(|it| it["symbol"] == "function:place_order").unwrap();
    assert_eq!(texts(&caller["notes"]), ["On a caller."]);
    assert_eq!(placed, 5);

    let (blast, placed) = asked(&repo, "blast main");
    assert_eq!(texts(&blast["dependencies"][0]["notes"]), ["On the prototype."]);
    assert_eq!(placed, 2);

    repo.replace("shop/pricing.py", "item.price", "item.net_price");
    repo.replace("shop/pricing.py", "region.digits", "2");
    let (impact, placed) = asked(&repo, "impact");
    assert_eq!(texts(&impact["notes"]), ["Moved.", "On a caller.", "On the folder.", "Own."]);
    assert_eq!(placed, 4);

    let (verdict, placed) = asked(&repo, "check --base HEAD");
    assert_eq!(verdict["constraints"], 1);
    assert!((1..=4).contains(&placed), "{placed}");
}
