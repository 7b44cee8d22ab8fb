//! What is a change in Rust, and what is not.

use shadowgraph_syntax::Watch;

use crate::table::{check, check_symbol, symbols};

const PATHS: &[&str] = &["a.rs"];
const BODY: &str = "fn run() {\n…\n}\n";
const FILE: &str = "…\n";

#[test]
fn layout_comments_and_separators() {
    let table = "
        a = b+c;  ≡  a = b + // why⏎c;;  ≡  /* a /* b */ */ a = b + c;  ≠  a = b - c;  ≠  a = b + c
        f(a, [b], T { c })  ≡  f(⏎a,⏎[b,],⏎T { c: c, },⏎)  ≠  f(a, [b], T { c: d })
        f(a)  ≡  f(a,)  ≠  f((a,))
        x = (a)  ≠  x = (a,)
        let x: &'a (A,);  ≠  let x: &'a (A);
        x = (a, b)  ≡  x = (a, b,)
        return (a,)  ≡  return (a,);  ≠  return (a)
        for a in b { c(); }  ≡  for a in b { c(); };  ≠  for a in b { c() }
        a && b  ≠  a & &b
        let a: A<B<C>>= d;  ≡  let a: A<B<C,>,> = d;
        a.0.1  ≡  a.0 .1  ≠  a.0.10
        m!(f(a), b)  ≡  m!(⏎f(a,),⏎b,⏎)  ≠  m!(f(a, b))  ≠  m(f(a), b)
        vec![a, b]  ≡  vec!(a, b)  ≠  vec![a; b]
        use a::{b, c::d}; use e;  ≡  use e; use a::c::{d}; use a::b;  ≠  use a::{b, d}; use e;
        use a::{self, b};  ≡  use a; use a::b;  ≠  use a::b;  ≠  use a; #[cfg(x)] use a::b;
    ";
    check(PATHS, BODY, table);
}

#[test]
fn braces_around_one_expression() {
    let table = "
        match a { B => c(), D => e }  ≡  match a { | B => { c() } | D => { e }, }
            ≠  match a { B => { c(); } D => e }  ≠  match a { B => e, D => c() }
        match a { #[b] C => d }  ≡  match a { #[b] | C => d }  ≠  match a { C => d }
        match a { B => return c, }  ≡  match a { B => { return c; } }
        match a { B {} | C => d }  ≠  match a { B {} => d, C => d }
        f(|a| a + 1, b)  ≡  f(|a| { a + 1 }, b)  ≠  f(|a| { a + 1; }, b)  ≠  f(move |a| a + 1, b)
        f(|| {})  ≠  f(|| ())
        x = a | { b == c };  ≠  x = a | b == c;
        x = { a + b } * c;  ≠  x = a + b * c;
    ";
    check(PATHS, BODY, table);
}

#[test]
fn literals() {
    let table = r##"
        "a\\b"  ≡  r"a\b"  ≡  r#"a\b"#  ≠  "a\\b "  ≠  b"a\\b"
        "a b"  ≡  "a \⏎   b"  ≡  "a\x20\u{62}"  ≠  "a ⏎b"  ≠  "a  b"
        "\01"  ≡  "\x001"  ≠  "\x01"
        "a"  ≠  'a'
        "// a"  ≠  "// b"
        255  ≡  0xFF  ≡  0b1111_1111  ≠  255u8  ≠  255.0
        10  ≡  010  ≠  8
        1.0  ≡  1.  ≡  1.00  ≠  1.0f32  ≠  1e-1
        0x1f32  ≠  1f32
    "##;
    check(PATHS, BODY, table);
}

#[test]
fn attributes_are_code_and_doc_comments_are_not() {
    let table = r#"
        fn a() {}  ≡  /// Why.⏎fn a() {}  ≡  fn b() {}  ≠  #[inline] fn a() {}  ≠  pub fn a() {}
        #[cfg(a)] #[b] fn a() {}  ≡  #[cfg(a,)]⏎/// Why.⏎#[b] fn a() {}  ≠  #[cfg(c)] #[b] fn a() {}
        #[derive(A)] struct B;  ≠  #[derive(A, C)] struct B;
        fn a<T>() where T: B {}  ≡  fn a<T,>() where T: B, {}  ≠  fn a<T>() where T: C {}
        extern fn a() {}  ≡  extern "C" fn a() {}  ≠  extern "system" fn a() {}
        fn a() { a() }  ≡  fn b() { b() }  ≠  fn b() { a() }
        impl A { fn b() -> A { Self::b() } }  ≡  impl C { fn d() -> C { Self::d() } }
        macro_rules! a { ($b:expr) => ($b) }  ≡  macro_rules! a { ($b:expr) => { $b }; }
            ≠  macro_rules! a { ($b:expr) => {{ $b }}; }
        trait A { fn b() { c() } }  ≡  trait A { fn b() { d() } }  ≠  trait A { fn b(e: E) { c() } }
    "#;
    check(PATHS, FILE, table);
    check_symbol(PATHS, 0, Watch::Default, FILE, "impl A for B {}  ≠  impl C for B {}");
}

#[test]
fn a_macro_may_hold_anything() {
    let text = r#"
        bitflags! { pub struct Flags: u32 { const A = 1; } }
        cfg_runtime! { pub fn spawn() {} }
        impl A { forward!(a, b); fn b(&self) -> ty!(u8) { let m!(c) = json!({ "a": [b] }); } }
        #[test] fn works() { assert!(matches!(a, B { .. } if c), "é {}", d = e); }
    "#;
    let names: Vec<String> =
        symbols("a.rs", text).unwrap()[1..].iter().map(|each| each.name.to_string()).collect();
    assert_eq!(names, ["function:spawn", "method:A.b", "test:works"]);
}
