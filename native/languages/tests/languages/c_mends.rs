//! C whose macros the grammar reads only at a second attempt.

use shadowgraph_syntax::facts::Usage;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{ParsedFile, Watch};

use crate::table::{LANGUAGES, check, extract, symbols};

/// Each row is code, the symbols that it declares, and the names that it calls.
const STATEMENTS: &str = r#"
    p = (char __far *)get(); q = (__strict __be32)b; r = (struct s __a __b **)c;  →  run  →  get
    static char a[8] __cold __aligned(8) = { get() };  →  run  →  __aligned get
    int a, b __unused, __far *c = get();  →  run  →  get
    struct { int a; } __packed b = { get() };  →  run  →  get
    switch (a) { case LOW + 1 ... HIGH(2): get(); }  →  run  →  HIGH get
    static DECLARE_LOCK(a, make());  →  run  →  DECLARE_LOCK make
    DECLARE_BITS(a, 8) = { get() };  →  run  →  get
    do { get(); } while_each_thread(a, b);  →  run  →  get while_each_thread
    guarded(a, &b)⏎  c->d = get();  →  run  →  guarded get
    each_item(a, b)⏎  ++c;  →  run  →  each_item
    if (a)⏎#ifdef B⏎return one();⏎#else⏎return two();⏎#endif⏎else⏎return three();  →  run  →  one two three
    do {} while (a += get(b), c += d, e != f);  →  run  →  get
    patched("nop", "=r" (a), "0" (get()) : "memory");  →  run  →  patched get
    return (point) { ORIGIN(2) };  →  run  →  ORIGIN
    log(LEVEL format("a"), 2 MINS);  →  run  →  log format
    put(a->operator, private[0]);  →  run  →  put
"#;
const FILES: &str = r#"
    void set(int (*read)(char __far *));  →  set  →
    struct { int a; } table SECTION("a");  →  table  →  SECTION
    static struct { int a; } __table __cold __aligned(8);  →  __table  →  __aligned
    typedef struct { int a; } ROW, POINTER PROW;  →  ROW PROW  →
    struct s { unsigned : 4, a : 2, : 2, b : 1 __old; };  →  s  →
    void PASTE(a,b)(int c) { get(); }  →  PASTE(a,b)  →  get
    int a[] = { [1] "b", { NAME("c", 1) { get() } } };  →  a  →  NAME get
    #ifdef __ASSEMBLER__⏎#define A 1⏎.align 4⏎mov r0, #1⏎#endif  →  A  →
"#;

fn declared_and_called(text: &str) -> Result<[String; 2], String> {
    let names = Vec::from_iter(symbols("a.c", text)?.into_iter().skip(1).map(|it| it.name));
    let facts = extract("a.c", text).facts;
    let calls = facts.references.iter().filter(|each| each.usage == Usage::Call);
    let called = Vec::from_iter(calls.map(|each| facts.name(each.name)));
    Ok([Vec::from_iter(names.iter().map(|name| name.simple())).join(" "), called.join(" ")])
}

#[test]
fn declarations_and_calls_are_seen() {
    let grammar = LANGUAGES.for_path("a.c").unwrap().grammar().unwrap();
    let mut failures = Vec::new();
    for (frame, table) in [("void run(void) {\n…\n}", STATEMENTS), ("…", FILES)] {
        for row in table.trim().lines() {
            let [code, declared, called] = Vec::from_iter(row.split('→').map(str::trim))[..]
            else {
                panic!("{row}")
            };
            let text = frame.replace('…', &code.replace('⏎', "\n")) + "\nvoid last(void) {}\n";
            if ParsedFile::unmended(grammar, &SourceText::new(&text)).unwrap().errors().is_empty() {
                failures.push(format!("this needs no mend: {code}"));
            }
            let expected = [format!("{declared} last").trim().to_owned(), called.to_owned()];
            match declared_and_called(&text) {
                Ok(found) if found == expected => {}
                found => failures.push(format!("{code}\n{found:?}")),
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

#[test]
fn macros_may_end_a_file() {
    for (text, expected) in [
        ("int a;\nBOARD_START(a, \"b\")\n.size = 1,\n.init = wrap(c),\nBOARD_END\n", ["a", "wrap"]),
        ("#define A(b) get(b) \\\n\n", ["A", "get"]),
    ] {
        let [declared, called] = declared_and_called(text).unwrap();
        assert_eq!([declared.as_str(), called.as_str()], expected);
    }
}

/// No error shows that such a function was lost.
#[test]
fn a_function_may_be_named_like_a_macro() {
    let grammar = LANGUAGES.for_path("a.c").unwrap().grammar().unwrap();
    for (head, name) in [
        ("static noinline int __open(int a)", "__open"),
        ("static struct a notrace *__open(void)", "__open"),
        ("notrace void __cold IO_OPEN(byte *a)", "IO_OPEN"),
    ] {
        let text = format!("{head} {{ return get(); }}\nvoid last(void) {{}}\n");
        assert_eq!(declared_and_called(&text).unwrap(), [format!("{name} last"), "get".to_owned()]);
        // Notes on the file and on its other symbols were recorded without the mend.
        let source = SourceText::new(&text);
        let before = ParsedFile::unmended(grammar, &source).unwrap().extract("a").symbols;
        let after = symbols("a.c", &text).unwrap();
        assert_eq!(before[0].watched(Watch::All), after[0].watched(Watch::All));
        assert_eq!(before.last().unwrap().fingerprint, after[2].fingerprint);
    }
}

#[test]
fn a_file_may_be_the_inside_of_a_list() {
    let text = "#define A 1\n{\n  \"a\", .code = { LOAD(A), },\n},\n{ \"b\", STORE(2) },\n";
    assert_eq!(declared_and_called(text).unwrap(), ["A", "LOAD STORE"]);
}

#[test]
fn what_is_hidden_still_counts_in_a_fingerprint() {
    let table = "
        a = (char __far *)b;  ≡  a = ( char __far* ) b;  ≠  a = (char __near *)b;  ≠  a = (char *)b;
        static LOCK(a, 1);  ≠  LOCK(a, 1);  ≠  static LOCK(a, 2);
    ";
    check(&["a.c"], "void run(void) {\n…\n}\n", table);
}

#[test]
fn sound_code_beside_it_keeps_its_symbols_and_fingerprints() {
    let sound = "struct a { int b : 2; } __packed;\ntypedef struct { int c; } ROW, *PROW;
        static int __d(struct a *e, int (*f)(int, char *)) __cold;
        int g(int h) { if (h) return g(h * MAX); else do { h--; } while (h); return (int)h; }\n";
    let before = symbols("a.c", sound).unwrap();
    let after = symbols("a.c", &format!("{sound}char *i = (char __far *)0;")).unwrap();
    assert_eq!(before[1..], after[1..before.len()]);
}

#[test]
fn real_errors_are_still_errors() {
    for code in
        ["one(a)\nif (b) two();", "a = (char __far *);", "if (a B) c();", "int a, b c;", "a = 2 b;"]
    {
        let text = format!("void run(void) {{\n{code}\n}}\n");
        assert!(extract("a.c", &text).first_error.is_some(), "{code}");
    }
}
