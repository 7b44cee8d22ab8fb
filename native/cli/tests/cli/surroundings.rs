//! Notes that turn stale though their symbol's own lines are as they were, and what is shown of that.

use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

const TYPES: &str = "
    --- go/cart.go
    package shop
    type Cart struct{}
    --- go/pay.go
    package shop
    func (c Cart) Pay() int { return 1 }
    func (l Line) Pay() int { return 7 }
    --- go/cart_test.go
    package shop
    func (c Cart) spy() int { return 7 }
    --- Cargo.toml
    [package]
    name = 'shop'
    --- src/lib.rs
    mod pay;
    pub struct Cart;
    --- src/pay.rs
    use crate::Cart;
    impl Cart { fn pay(&self) -> u8 { 1 } }
    mod other { struct Cart; impl Cart { fn pay(&self) -> u8 { 7 } } }
    --- cpp/cart.h
    class Cart { public: Cart(); int pay(); };
    --- cpp/cart.cpp
    #include \"cart.h\"
    Cart::Cart() {}
    int Cart::pay() { return 1; }
    int other() { return 7; }
    --- cs/Cart.cs
    partial class Cart { }
    --- cs/Pay.cs
    partial class Cart { int Pay() { return 1; } }
    class Line { int Pay() { return 7; } }
    --- ts/cart.ts
    interface Cart { id: string }
    interface Cart { pay(): 1 }
    interface Line { pay(): 7 }
    --- rb/cart.rb
    class Cart; end
    --- rb/pay.rb
    class Cart; def pay; 1; end; end
    class Line; def pay; 7; end; end
";

/// Each type's file, and the file that has its method.
const FILES: [(&str, &str); 6] = [
    ("go/cart.go", "go/pay.go"),
    ("src/lib.rs", "src/pay.rs"),
    ("cpp/cart.h", "cpp/cart.cpp"),
    ("cs/Cart.cs", "cs/Pay.cs"),
    ("ts/cart.ts", "ts/cart.ts"),
    ("rb/cart.rb", "rb/pay.rb"),
];

/// With the text of each note, in order.
fn not_valid(repo: &Repo) -> Vec<String> {
    let notes = repo.json("notes");
    let flagged = notes.items().iter().filter(|note| note["status"] != "valid");
    let mut rows: Vec<_> =
        flagged.map(|it| format!("{} {}", it.text("status"), it.text("text"))).collect();
    rows.sort();
    rows
}

#[test]
fn watching_all_of_a_type_includes_its_methods_wherever_they_are() {
    let repo = Repo::new(TYPES);
    let watch_all = |(file, _): (&str, _)| {
        let name = if file.ends_with(".ts") { "interface:Cart" } else { "Cart" };
        repo.add(&format!("{file}#{name} --watch-all"), file)
    };
    let ids = FILES.map(watch_all);
    repo.add("go/cart.go#Cart", "outline");
    repo.commit("Add notes");

    FILES.iter().for_each(|(_, file)| repo.replace(file, "7", "8"));
    repo.replace("go/cart_test.go", "7", "8");
    repo.rename("cs/Pay.cs", "cs/Paying.cs");
    assert_eq!(not_valid(&repo), [""; 0]);
    repo.rename("cs/Paying.cs", "cs/Pay.cs");

    FILES.iter().for_each(|(_, file)| repo.replace(file, "1", "2"));
    let mut stale = FILES.map(|(file, _)| format!("stale {file}"));
    stale.sort();
    assert_eq!(not_valid(&repo), stale);
    repo.commit("Pay double");

    // A clone has kept no code, and finds the old method in git.
    for repo in [&repo, &repo.clone_with("")] {
        let change = &repo.json(&format!("diff {}", ids[0]))["changes"][0];
        let lines = " ⋯ go/pay.go\n-func (c Cart) Pay() int { return 1 }\n+func (c Cart) Pay() int { return 2 }\n";
        assert_mentions(change.text("patch"), lines);
        assert_eq!(change["assessment"]["kind"], "surroundings");
        assert_eq!(change["responsible"]["uncommitted"], false);
        assert_eq!(change["responsible"]["commits"].sorted("subject"), ["Pay double"]);
    }

    repo.json(&format!("confirm {}", ids.join(" ")));
    for file in ["go/cart.go", "go/pay.go", "cpp/cart.h", "cpp/cart.cpp"] {
        repo.write(file, repo.read(file).replace("Cart", "Basket"));
    }
    repo.replace("rb/pay.rb", "def pay; 2", "def pay(; 2");
    let flagged = not_valid(&repo);
    assert!(flagged.contains(&"unknown rb/cart.rb".to_owned()), "{flagged:?}");
    assert!(!flagged.iter().any(|row| row.starts_with("stale")), "{flagged:?}");
}

#[test]
fn what_surrounds_a_symbol_is_a_change_that_diff_shows() {
    let repo = Repo::new(
        "
        --- pay.js
        function pay(order) { if (order.free) return; return charge(order.total, order.card) }
        function other() {}
        module.exports = { pay, other }
        --- cart.h
        class Cart { public: int pay(); int size; };
        --- cart.cpp
        #include \"cart.h\"
        int Cart::pay() { return 1; }
        --- poll_linux.go
        package shop
        func Poll(fd int) int { return wait(fd, 3) + drain(fd, 4) * 2 }
        ",
    );
    let id = repo.add("pay.js#pay --severity critical", "js");
    repo.add("cart.cpp#Cart.pay", "cpp");
    repo.add("cart.h#Cart.size", "field");
    repo.add("poll_linux.go#Poll", "go");
    repo.commit("Add notes");

    repo.replace("pay.js", "return;", "{ return; }");
    repo.replace("pay.js", "pay, other", "other, pay");
    repo.replace("poll_linux.go", "package", "// +build linux\n\npackage");
    assert_eq!(not_valid(&repo), [""; 0]);

    repo.replace("pay.js", "{ return; }", "return;");
    repo.replace("pay.js", "other, pay", "other");
    repo.replace("cart.h", "public", "private");
    repo.rename("poll_linux.go", "poll_windows.go");
    assert_eq!(not_valid(&repo), ["stale cpp", "stale field", "stale go", "stale js"]);
    assert_eq!(repo.suggestions(&id), [""; 0]);
    let change = &repo.json(&format!("diff {id}"))["changes"][0];
    assert_mentions(change.text("patch"), "-module.exports = { pay, other }\n");
    assert_eq!(change["responsible"]["uncommitted"], true);

    // Being stale at the base is no licence to change further.
    repo.commit("Stop exporting");
    repo.run("check --base HEAD").success();
    repo.append("pay.js", "pay = other\n");
    assert_eq!(repo.run("check --base HEAD").status, Some(1));
}

#[test]
fn a_member_is_stale_when_what_holds_it_stops_being_public() {
    // Each has the member's name, and the edit that hides its owner.
    let rows = [
        ("a.ts", "export class A {\n  f() { return 1 }\n}\n", "A.f", ("export ", "")),
        ("b.js", "class A { f = 1 }\nmodule.exports = { A }\n", "A.f", ("{ A }", "{}")),
        (
            "A.java",
            "public class A { public class B { int f; } }\n",
            "B.f",
            ("public class A", "class A"),
        ),
        (
            "A.cs",
            "namespace N { public class A { public void F() {} } }\n",
            "A.F",
            ("public class", "internal class"),
        ),
        (
            "a.rs",
            "pub struct A;\nimpl A { pub fn f() {} }\n",
            "A.f",
            ("pub struct", "pub(crate) struct"),
        ),
        ("a.py", "__all__ = ['A']\nclass A:\n    def f(self): pass\n", "A.f", ("'A'", "")),
        (
            "a.go",
            "package a\ntype Cart int\nfunc (c Cart) PayAll() int { return c.sum(1) }\n",
            "PayAll",
            ("Cart", "cart"),
        ),
    ];
    let repo = Repo::new("--- c.ts\nexport class C { private p() {} }");
    rows.iter().for_each(|(path, text, ..)| repo.write(path, text));
    let ids = rows.map(|(path, _, name, _)| repo.add(&format!("{path}#{name}"), path));
    repo.add("c.ts#C.p", "It was private anyway.");
    repo.commit("Add notes");

    rows.iter().for_each(|(path, text, _, (old, new))| repo.write(path, text.replace(old, new)));
    repo.write("c.ts", "class C { private p() {} }");
    let mut stale = rows.map(|(path, ..)| format!("stale {path}"));
    stale.sort();
    assert_eq!(not_valid(&repo), stale);
    repo.commit("Hide them");
    let change = &repo.json(&format!("diff {}", ids[0]))["changes"][0];
    assert_mentions(change.text("patch"), "-export class A {\n+class A {\n");
    assert_mentions(change["assessment"].text("summary"), "export of what holds it");
    assert_eq!(change["responsible"]["commits"].sorted("subject"), ["Hide them"]);
    repo.json(&format!("confirm {}", ids.join(" ")));
    assert_eq!(not_valid(&repo), [""; 0]);
}

#[test]
fn diff_says_which_of_the_surroundings_changed() {
    let (function, field) = ("def f():\n    return 1\n", "class A { public:\n  int f; };\n");
    let wrapped = "if X:\n    def f():\n        return 1\n";
    let rows = [
        ("a.py", function, wrapped, "surroundings", "the condition"),
        ("b.py", "f = 1\n", "f = 1\nf += 1\n", "surroundings", "assigns it again"),
        ("a.cpp", field, &field.replace("public", "private"), "surroundings", "its visibility"),
        ("a.js", "let f = 1\nexport { f }\n", "let f = 1\n", "surroundings", "its visibility"),
        ("b.js", "export function f() {}\n", "function f() {}\n", "signature", "The signature"),
    ];
    let repo = Repo::new("");
    for (path, before, after, kind, summary) in rows {
        repo.write(path, before);
        let id = repo.add(&format!("{path}#f"), path);
        repo.write(path, after);
        let assessment = &repo.json(&format!("diff {id}"))["changes"][0]["assessment"];
        assert_eq!(assessment["kind"], kind, "{path}");
        assert_mentions(assessment.text("summary"), summary);
    }
}

#[test]
fn a_rename_makes_no_first_version_stale_but_a_flag_is_not_followed_in_doubt() {
    let code = "VERIFY_TLS = True\ndef enable_user(u):\n    db.update(u.id, FLAG)\n";
    let repo = Repo::new(&format!("--- a.py\n{code}"));
    let ids = ["VERIFY_TLS", "enable_user"].map(|name| repo.add(name, name));
    for id in &ids {
        repo.write(&note_path(id), repo.read(&note_path(id)).replace("py2:", "py1:"));
    }
    repo.write("a.py", code.replace("TLS", "EMAIL").replace("enable", "disable"));
    assert!(repo.state(&ids[0]).starts_with("orphaned"));
    assert_eq!(repo.suggestions(&ids[0]).len(), 1);
    assert_eq!(repo.state(&ids[1]), "valid a.py#function:disable_user");
}

#[test]
fn an_anchor_of_the_first_version_keeps_its_rules_until_it_is_confirmed() {
    let code =
        "function pay(order) { if (order.free) return; return charge(order.total, order.card) }\n";
    let repo = Repo::new(&format!("--- pay.js\n{code}export {{ pay }}\n"));
    let id = repo.add("pay.js#pay", "Never twice.");
    let is_addition = |line: &&str| line.contains("tidied:") || line.contains("surroundings:");
    let note = repo.read(&note_path(&id)).replace("js2:", "js1:");
    let lines = note.split_inclusive('\n').filter(|line| !is_addition(line));
    repo.write(&note_path(&id), String::from_iter(lines));

    repo.write("pay.js", code.replace("return;", "{ return; }"));
    assert_eq!(repo.state(&id), "stale pay.js#function:pay");
    repo.delete("pay.js");
    repo.write("settle.js", code.replace("pay", "settle"));
    assert_eq!(repo.state(&id), "valid settle.js#function:settle");

    repo.json(&format!("confirm {id}"));
    assert_mentions(&repo.read(&note_path(&id)), "fingerprint: js2:");
    repo.append("settle.js", "export { settle }\n");
    assert_eq!(repo.state(&id), "stale settle.js#function:settle");
}

#[test]
fn parentheses_around_the_parameters_of_a_namesake_are_no_change() {
    let repo =
        Repo::new("--- a.rb\nclass A\n  def id; 1; end\n  def self.id title\n    2\n  end\nend\n");
    let id = repo.add("a.rb#A.id~2", "Titles are unique.");
    repo.replace("a.rb", "self.id title", "self.id(title)");
    assert_eq!(repo.state(&id), "valid a.rb#method:A.id~2");
}

#[test]
fn a_member_is_stale_when_its_holder_is_opened_up_or_becomes_another_thing() {
    let rows = [
        ("A.kt", "internal class A { fun f() = 1 }", ("internal ", ""), "stale"),
        ("B.kt", "class B { fun f() = 2 }", ("class", "object"), "stale"),
        ("C.kt", "internal object C { fun f() = 3 }", ("C", "Renamed"), "valid"),
        ("D.kt", "fun f() {\n    g\n    (a).b()\n}", ("(a).b", "(a).c"), "stale"),
        ("e.ts", "class E { f() { return 5; } }", ("class", "export class"), "stale"),
        (
            "F.swift",
            "extension Session { func f() { cancel(all: true, after: 6) } }",
            ("Session", "Request"),
            "stale",
        ),
        (
            "G.swift",
            "extension Session { func f() { retry(times: 7, delay: 0) } }",
            ("Session", "Cart"),
            "valid",
        ),
    ];
    let repo = Repo::new("--- Cart.swift\nstruct Cart {}\n");
    rows.iter().for_each(|(file, code, ..)| repo.write(file, format!("{code}\n")));
    let ids = rows.map(|(file, ..)| repo.add(&format!("{file}#f"), "Why."));
    rows.iter().for_each(|(file, _, (old, new), _)| repo.replace(file, old, new));
    for (id, (file, .., status)) in ids.iter().zip(rows) {
        assert_eq!(repo.note(id)["status"], status, "{file}");
    }
    assert_eq!(repo.json("index")["syntax_errors"].items().len(), 0);
}
