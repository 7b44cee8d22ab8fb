//! C and C++, where a function is declared in one file and defined in another.

use crate::language::Language;
use crate::repo::Repo;
use crate::run::Json;

pub const CPP: Language = Language {
    extension: "cpp",
    header: "#include <string>\n\n",
    comment: "//",
    settle: r#"int settle(Account *account, const Lines &lines) {
    int total = 0;
    for (const auto &line : lines) {
        auto fields = split(line, " ");
        total += parse_amount(fields[1]) * account->rate;
    }
    if (total > 100) {
        audit(account, total);
        pay(account, total);
    }
    return total;
}
"#,
    settle_reformatted: r#"/** Pays what is due. */
int settle (Account* account,
            const Lines& lines)
{
  int total = 0;

  for (const auto& line: lines)
    {
      auto fields = split (line, "" " "); // amount second
      total += parse_amount (fields[1])
               * account->rate;
    }
  if (total > 100) { audit (account, total); pay (account, total); }
  return total;
}
"#,
    settle_dedented: r#"int settle(Account *account, const Lines &lines) {
    int total = 0;
    for (const auto &line : lines) {
        auto fields = split(line, " ");
        total += parse_amount(fields[1]) * account->rate;
    }
    if (total > 100) {
        audit(account, total);
    }
    pay(account, total);
    return total;
}
"#,
    describe: r#"std::string describe(Customer customer) {
    std::string label = upper(customer.name);
    while (label.size() < 12) {
        label = label + ".";
    }
    return label;
}
"#,
    three_runs: "struct A {
    int run() { return 1; }
};

struct B {
    int run() { return 2; }
};

int run() { return 3; }
",
    unclosed_call: "int y = foo(x,\n",
};

const STORE: &str = r#"
    --- include/store.h
    #include <string.h>
    #define COPY(to, from) strcpy(to, from)
    API int save(char *row);
    --- src/store.c
    #include "store.h"
    int save(char *row) {
    #ifdef _WIN32
        if (system("sync")) {
    #else
        if (row) {
    #endif
            COPY(row, "");
        }
        return 0;
    }
    --- src/main.c
    #include <store.h>
    int main(void) { return save(0); }
    --- src/store_test.cpp
    #include <algorithm>
    #include "store.h"
    namespace shop { struct Cart { Cart(); void sort(); }; }
    void shop::Cart::sort() { std::sort(0, 0); }
    TEST(Store, Saves) { save(0); }
"#;

fn offences(repo: &Repo, target: &str, check: &str) -> Vec<String> {
    let note = repo.json(&format!("add {target} Why. --kind constraint {check}"));
    let offences = note["checks"][0]["offences"].items().iter();
    offences
        .map(|it| format!("{}:{} {}", it.text("file"), it["line"], it.text("message")))
        .collect()
}

#[test]
fn a_name_means_the_definition_and_its_blast_radius_reaches_tests_and_entry_points() {
    let repo = Repo::new(STORE);
    let blast = repo.json("blast save");
    assert_eq!(blast["root"]["file"], "src/store.c");
    let dependents = &blast["dependents"];
    assert_eq!(dependents.column("symbol"), ["function:main", "test:Store.Saves"]);
    assert_eq!(
        (&dependents[0]["entry_point"], &dependents[1]["test"]),
        (&true.into(), &true.into())
    );

    let of_prototype = repo.json("blast include/store.h#save");
    assert!(of_prototype["dependents"].column("symbol").contains(&"function:main".into()));
    let users = repo.json("references include/store.h#save")["references"].column("symbol");
    assert_eq!(users, repo.json("references src/store.c#save")["references"].column("symbol"));
    assert!(users.contains(&"function:main".into()));
    assert_eq!(repo.json("blast shop::Cart::sort")["root"]["line"], 4);
    assert_eq!(repo.json("blast Cart")["root"]["symbol"], "type:shop.Cart");
}

#[test]
fn checks_see_through_macros_and_into_every_branch() {
    let repo = Repo::new(STORE);
    for (target, check, expected) in [
        ("main", "--never-calls strcpy", "src/main.c:2 main calls strcpy through save → COPY"),
        ("save", "--never-calls system", "src/store.c:4 save calls system"),
        (
            "Cart::sort",
            "--never-calls std::sort",
            "src/store_test.cpp:4 shop.Cart.sort calls std.sort",
        ),
        (
            "src/main.c",
            "--never-imports include/**",
            "src/main.c:1 src/main.c imports include/store.h",
        ),
        (
            "include",
            "--never-imports string.h",
            "include/store.h:1 include/store.h imports string.h",
        ),
    ] {
        assert_eq!(offences(&repo, target, check), [expected]);
    }
}

#[test]
fn edges_follow_changes_to_other_files() {
    let repo = Repo::new(STORE);
    let target = || repo.json("calls src/main.c").column("target_file").join(" ");
    assert_eq!(target(), "src/store.c");
    repo.delete("src/store.c");
    assert_eq!(target(), "include/store.h");
    repo.write("lib/save.c", "int save(char *row) { return 1; }\n");
    assert_eq!(target(), "lib/save.c");
    repo.write("include/store.h", "#include \"quick.h\"\n");
    repo.write("include/quick.h", "static int save(char *row) { return 2; }\n");
    assert_eq!(target(), "include/quick.h");
}

const CART: &str = r#"
    --- include/cart.h
    namespace shop {
    class Cart {
    public:
        void pay(int cents);
        void pay(const char *voucher);
    };
    }
    --- src/cart.cpp
    #include "cart.h"
    namespace shop {
    void Cart::pay(int cents) { system("bank"); }
    void Cart::pay(const char *voucher) {}
    }
    --- src/till.cpp
    #include "cart.h"
    void ring(shop::Cart &cart) { cart.pay(1); }
"#;

#[test]
fn a_check_on_a_header_covers_the_definitions() {
    let repo = Repo::new(CART);
    let calls = ["src/cart.cpp:3 shop.Cart.pay calls system"];
    assert_eq!(offences(&repo, "Cart", "--never-calls system"), calls);
    assert_eq!(offences(&repo, "include/cart.h:4", "--never-calls system"), calls);
    assert!(offences(&repo, "include/cart.h:5", "--never-calls system").is_empty());
    assert_eq!(offences(&repo, "Cart", "--grep-absent bank").len(), 1);
    assert_eq!(offences(&repo, "include/cart.h:4", "--only-called-by test/**").len(), 1);
}

#[test]
fn a_note_in_a_header_is_shown_with_the_definition() {
    let repo = Repo::new(CART);
    repo.add("include/cart.h:4", "Cents, never euros.");
    repo.add("include/cart.h:5", "Vouchers expire.");
    repo.add("Cart", "One for each visit.");
    repo.commit("Add the cart");
    assert_eq!(repo.json("notes src/cart.cpp:3").column("text"), ["Cents, never euros."]);
    let notes = &repo.json("context src/cart.cpp:3")["notes"];
    assert_eq!(notes.column("relation"), ["own", "enclosing"]);
    assert_eq!(repo.json("context src/cart.cpp")["total_notes"], 3);
    let callees = &repo.json("blast ring")["dependencies"];
    let pay = callees.items().iter().find(|it| it["file"] == "src/cart.cpp").unwrap();
    assert_eq!(pay["notes"].column("text"), ["Cents, never euros."]);

    repo.replace("src/cart.cpp", "bank", "till");
    assert_eq!(repo.json("impact")["notes"].items().len(), 2);
}
