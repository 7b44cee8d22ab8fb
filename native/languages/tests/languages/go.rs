//! What is a change in Go, and what is not.

use shadowgraph_syntax::Watch;

use crate::table::{check, check_symbol};

const PATHS: &[&str] = &["a.go"];
const BODY: &str = "package a\nfunc run() {\n…\n}\n";
const FILE: &str = "package a\n…\n";

#[test]
fn layout_comments_and_separators() {
    let table = "
        a = b+c  ≡  a = b + // why⏎c;  ≡  /* why */ a = b + c;;  ≠  a = b - c
        a(); b()  ≡  a()⏎⏎b()  ≠  b(); a()
        a⏎(b)  ≠  a(b)
        return⏎a()  ≠  return a()
        a <- b  ≠  a < -b  ≠  a⏎<-b
        f(a, T{b, c})  ≡  f(⏎a,⏎T{b, c,},⏎)  ≠  f(a, T{b: c})  ≠  f(a, T{b, c}...)
        for { a() }  ≡  for ;; { a() }
        for a() { b() }  ≡  for ; a(); { b() }  ≠  for a(); ; { b() }  ≠  for ; ; a() { b() }
        for a(); ; { b() }  ≠  for ; ; a() { b() }
        for a(); b(); { c() }  ≠  for a(); ; b() { c() }  ≠  for ; a(); b() { c() }
        switch a() { case b: }  ≡  switch (a()) { case (b): }  ≠  switch a(); { case b: }
        switch { case a: b(); case c: }  ≠  switch { case a: case c: b() }
        if a { b() }; c()  ≡  if (a) {⏎b()⏎}⏎c()  ≠  if a { b(); c() }
        A: for { break A }  ≡  A:⏎for { break A; }  ≠  A: for { break; A }  ≠  A: for { break }
        var a = 1  ≡  var (⏎a = 1⏎)  ≠  const a = 1
        const (a = iota; b;)  ≡  const (⏎a = iota⏎b⏎)  ≠  const a = iota; const b = iota
    ";
    check(PATHS, BODY, table);
}

#[test]
fn literals_and_parentheses() {
    let table = r#"
        "a\\b"  ≡  `a\b`  ≠  "a\b"  ≠  "c\\b"  ≠  "a\\b "
        "a\nb"  ≡  `a⏎b`  ≡  "a\x0Ab"  ≡  "a\012b"  ≠  `a⏎ b`  ≠  `a\nb`
        "é"  ≡  "\u00E9"  ≡  "\xc3\xa9"  ≠  "\xe9"  ≠  'é'
        'é'  ≡  '\xe9'  ≡  '\u00e9'  ≠  'e'
        ""  ≡  ``  ≠  " "  ≠  `""`
        0755  ≡  0o755  ≡  0O7_55  ≡  493  ≠  755
        .5  ≡  0.50  ≡  5E-1  ≠  .5i
        1  ≡  0X1  ≠  1.0
        0x1p-2  ≡  0X1P-2  ≠  0x1p2
        017i  ≡  17i  ≠  0o17i
        a + b*c  ≡  ((a) + (b * c))  ≠  (a + b) * c
        a - b - c  ≡  (a - b) - c  ≠  a - (b - c)
        a &^ b  ≠  a & ^b
        *a.b  ≡  *(a.b)  ≠  (*a).b
        <-a.b  ≡  <-(a.b)  ≠  (<-a).b
        (*T)(a)  ≡  ((*T))(a)  ≠  *T(a)
        []byte(a)  ≡  ([]byte)(a)  ≠  []byte{a}
        a[1:]  ≠  a[:1]  ≠  a[1]
    "#;
    check(PATHS, "package a\nvar value = …\n", table);
}

#[test]
fn types() {
    let table = r#"
        struct { A; B }  ≡  struct {⏎A // why⏎B⏎}  ≠  struct { A B }
        struct { a B `c:"d"` }  ≡  struct { a B "c:\"d\"" }  ≠  struct { a B `c:"e"` }
        interface { A; B() }  ≡  interface {⏎A⏎B()⏎}  ≠  interface { A; C() }
        interface { A | B }  ≠  interface { A; B }  ≠  interface { ~A | B }
        func() int  ≡  func() (int)  ≡  func() (int,)  ≠  func() (a int)  ≠  func(int)
        func()  ≡  func() ()
        chan (<-chan T)  ≠  chan<- (chan T)
        []*T  ≡  [](*T)  ≠  *[]T  ≠  = []*T
    "#;
    check(PATHS, "package a\ntype Shape …\n", table);
}

#[test]
fn declarations_and_their_names() {
    let table = "
        func f(a int) { f(a) }  ≡  // Doc.⏎func g(a int,) { g(a) }  ≠  func g(a int) { f(a) }
            ≠  func f(a uint) { f(a) }  ≠  func f(a ...int) { f(a) }
        func f() { a.f() }  ≡  func g() { a.f() }  ≠  func g() { a.g() }
        func (s *A) f() { s.f() }  ≡  func (s *B) g() { s.g() }  ≠  func (s *A) g() { s.f() }
            ≠  func (s A) f() { s.f() }
        type A struct { next *A }  ≡  type (⏎B struct { next *B }⏎)  ≠  type B struct { next *A }
        const a = 1  ≡  const (⏎b = 1⏎c = 2⏎)  ≠  var a = 1  ≠  const a int = 1
        var a = 1  ≡  var (⏎b = 1⏎)  ≠  var a = 2
    ";
    check(PATHS, FILE, table);
    let second = "
        const (a = iota; b;)  ≡  const (c = iota; d; e;)  ≠  const (a = iota + 1; b;)
        const (a = iota; b = iota;)  ≠  const (a = iota; _; b = iota;)
    ";
    check_symbol(PATHS, 2, Watch::Default, FILE, second);
}

#[test]
fn directives() {
    let table = "
        func f() {}  ≡  //go:generate a⏎func f() {}  ≡  // go:noinline⏎func f() {}
            ≠  //go:noinline⏎func f() {}  ≠  //export f⏎func f() {}
        //go:embed a⏎var b string  ≡  // Doc.⏎//⏎//go:embed a⏎var b string
            ≡  //go:embed a⏎// Doc.⏎var b string  ≠  //go:embed c⏎var b string
    ";
    check(PATHS, FILE, table);
}

#[test]
fn what_the_mask_hides_still_counts() {
    check(PATHS, BODY, "a = new(1 + 2)  ≡  a = new(⏎1+2,⏎)  ≠  a = new(1 + 3)  ≠  a = _ew(1 + 2)");
}
