//! What is a change in Java, and what is not.

use shadowgraph_syntax::Watch;

use crate::table::{check, check_symbol};

const PATHS: &[&str] = &["A.java"];
const BODY: &str = "class A {\nvoid run() {\n…\n}\n}\n";

#[test]
fn layout_comments_and_separators() {
    let table = "
        a = b+c;  ≡  a = b + // why⏎c;;  ≡  /** why */ a = b + c;  ≠  a = b - c;
        if (a) b();  ≡  if ((a))⏎b();  ≠  if (a); b();  ≠  if (a) { b(); }
        if (a) { b(); } c();  ≠  if (a) { b(); c(); }
        for (a(); ; ) b();  ≠  for (; ; a()) b();  ≠  for (; a(); ) b();
        int[] a = {1, 2};  ≡  int[] a = {⏎1,⏎2,⏎};  ≠  int[] a = {1};
        try (A a = b()) {}  ≡  try (A a = b();) {}  ≠  try (A a = c()) {}
        f(a -> b);  ≡  f((a) -> b);  ≠  f((a, c) -> b);  ≠  f(() -> b);
        List<List<A>> a;  ≡  List < List < A > > a;  ≠  List<List<B>> a;
        a = b >> c;  ≠  a = b >>> c;
    ";
    check_symbol(PATHS, 2, Watch::Default, BODY, table);
}

#[test]
fn literals_and_parentheses() {
    let table = r#"
        "a\nb"  ≡  "a\012b"  ≡  """⏎  a⏎  b"""  ≡  """⏎a  ⏎\⏎b"""  ≠  """⏎a⏎ b"""  ≠  "a\\nb"
        "a\n"  ≡  """⏎  a⏎  """  ≠  """⏎  a⏎ """
        " "  ≡  "\s"  ≠  "s"  ≠  "\\s"  ≠  ""  ≠  ' '
        "é"  ≡  "\u00E9"  ≠  'é'
        "ab"  ≡  "a" + "b"  ≡  ("a" + ("b"))  ≠  "a" + b  ≠  'a' + "b"
        a + "bc" + d  ≡  a + "b" + "c" + d  ≠  a + "b" + d + "c"
        a + b  ≠  a + "" + b  ≠  "" + a + b
        a + b + c  ≡  (a + b) + c  ≠  a + (b + c)
        255  ≡  0xFF  ≡  0377  ≡  2_55  ≠  255L  ≠  255.0
        8L  ≡  010l  ≠  10L
        .5  ≡  0.50d  ≡  5E-1  ≠  .5f
        10f  ≡  10F  ≡  10.0f  ≠  10d
        a + b*c  ≡  ((a) + (b * c))  ≠  (a + b) * c
        a > b ? c : d  ≡  (a > b) ? c : (d)  ≠  a > (b ? c : d)
        (A) b.c()  ≡  (A) (b.c())  ≠  ((A) b).c()
        -a.b  ≠  (-a).b
        a - -b  ≠  a-- - b
        (new int[1])[0]  ≠  new int[1][0]
    "#;
    check(PATHS, "class A {\nObject value = …;\n}\n", table);
}

#[test]
fn methods_and_their_names() {
    let table = "
        void f() { f(); }  ≡  /** Doc. */ void g() { g(); }  ≠  void g() { f(); }
        void f() { this.f(); }  ≡  void g() { this.g(); }  ≠  void g() { this.f(); }
        void f() { a.f(); }  ≡  void g() { a.f(); }  ≠  void g() { a.g(); }
        int f() { return f; }  ≡  int g() { return f; }  ≠  int g() { return g; }
        @B public static void f() {}  ≡  static @B public void f() {}  ≠  public static void f() {}
            ≠  @B public void f() {}  ≠  @B(1) public static void f() {}
        @B @C void f() {}  ≠  @C @B void f() {}
        void f() {}  ≠  void f() throws B {}  ≠  void f(int... a) {}
    ";
    check_symbol(PATHS, 2, Watch::Default, "class A {\n…\n}\n", table);
}

#[test]
fn types_watch_all_but_bodies() {
    let table = "
        class A { A() { b(); } A next; }  ≡  class B { B() { c(); } B next; };  ≠  class B { B() {} A next; }
        class A { int a = 1; }  ≠  class A { int a = 2; }  ≠  @B class A { int a = 1; }
        enum A { B, C }  ≡  enum A { B, C, }  ≡  enum A { B, C,; }  ≠  enum A { C, B }
        record A(int b) {}  ≠  record A(long b) {}
    ";
    check(PATHS, "…\n", table);
    check_symbol(PATHS, 1, Watch::All, "class A { void f() { … } }\n", "b();  ≠  c();");
}
