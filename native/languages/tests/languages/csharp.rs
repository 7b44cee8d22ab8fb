//! What is a change in C#, and what is not.

use shadowgraph_syntax::Watch;

use crate::table::{check, check_symbol};

const PATHS: &[&str] = &["A.cs"];
const BODY: &str = "class A {\nvoid Run() {\n…\n}\n}\n";

#[test]
fn layout_comments_and_separators() {
    let table = "
        a = b+c;  ≡  a = b + // why⏎c;;  ≡  /// why⏎a = b + c;  ≠  a = b - c;
        if (a) b();  ≡  if ((a))⏎b();  ≠  if (a); b();  ≠  if (a) { b(); }
        a = new A { B = 1 };  ≡  a = new A {⏎B = 1,⏎};  ≠  a = new A { C = 1 };
        a = [1, 2];  ≡  a = [1, 2,];  ≠  a = [1];
        a = new int[1, 2];  ≠  a = new int[1][];
        F(a => b);  ≡  F((a) => b);  ≠  F((A a) => b);  ≠  F(async a => b);
        F(a);  ≠  F(ref a);  ≠  F(b: a);
        a?.b();  ≠  a.b();  ≠  a!.b();
    ";
    check_symbol(PATHS, 2, Watch::Default, BODY, table);
}

#[test]
fn preprocessor_lines_and_every_branch() {
    let table = "
        a();  ≡  #region Why⏎a();⏎#endregion  ≠  #pragma warning disable CS1⏎a();
        #if A||B⏎a();⏎#endif⏎b();  ≡  # if A || B // why⏎a( );⏎#endif⏎b();
            ≠  #if A⏎a();⏎#endif⏎b();  ≠  #if A||B⏎a();⏎b();⏎#endif
        #if A⏎a();⏎#else⏎b(c);⏎#endif  ≡  #if A⏎a();⏎#else⏎b((c)); // why⏎#endif
            ≠  #if A⏎a();⏎#else⏎b(d);⏎#endif
        -- These branches cannot follow one another, so the grammar does not see the second.
        #if A⏎if (a) {⏎#else⏎if (b) {⏎#endif⏎}  ≡  #if A⏎if (a) {⏎#else⏎if(b) // why⏎{⏎#endif⏎}
            ≠  #if A⏎if (a) {⏎#else⏎if (c) {⏎#endif⏎}
        a = @\"⏎#region b\";  ≠  a = @\"⏎#region c\";
    ";
    check_symbol(PATHS, 2, Watch::Default, BODY, table);
}

#[test]
fn literals_and_parentheses() {
    let table = r#"
        "a\\b\""  ≡  @"a\b"""  ≡  """⏎  a\b"⏎  """  ≠  "a\b\""  ≠  "a\\b\""u8
        "a\nb"  ≡  """⏎ a⏎ b⏎ """  ≡  "a\xA" + "b"  ≠  """⏎ a⏎ b⏎"""  ≠  "a\xAb"
        "\012"  ≡  "\u000012"  ≠  "\n"
        ""  ≡  @""  ≠  " "  ≠  $""
        $"a{b+1}"  ≡  $"a{ b + 1 }"  ≡  $@"a{b+1}"  ≠  $"a {b+1}"  ≠  "a{b+1}"  ≠  $"a{b+1:x}"
        $"{a:x y}"  ≠  $"{a:x  y}"  ≠  $"{a,2:x y}"
        $"""⏎ a{b}⏎ """  ≡  $"""⏎   a{b}⏎   """  ≠  $"""⏎   a{b}⏎ """
        'a'  ≡  '\x61'  ≠  "a"
        10  ≡  010  ≡  0xA  ≡  0b10_10  ≠  8  ≠  10L  ≠  10.0
        1UL  ≡  1lu  ≠  1U
        .5  ≡  0.50d  ≡  5E-1  ≠  .5f  ≠  .5m
        1.0m  ≡  1.0M  ≠  1.00m
        a + b*c  ≡  (a + (b * c))  ≠  (a + b) * c
        (A) b.c()  ≡  (A) (b.c())  ≠  ((A) b).c()
        a?.b.c  ≠  (a?.b).c
        await a.b  ≠  (await a).b
        a is not B or C  ≠  a is not (B or C)
        a ?? b?[0]  ≠  (a ?? b)?[0]
        *a++  ≠  (*a)++
        a is B switch { _ => 1 }  ≠  (a is B) switch { _ => 1 }
        a as B with { C = 1 }  ≠  (a as B) with { C = 1 }
        F(async, !async)  ≡  F(async, (!async))  ≠  F(async, async)
    "#;
    check(PATHS, "class A {\nobject value = …;\n}\n", table);
}

#[test]
fn members_and_their_names() {
    let table = "
        void F() { F(); }  ≡  /// Doc.⏎void G() { G(); }  ≠  void G() { F(); }
        void F() => this.F();  ≡  void G() => this.G();  ≠  void G() => this.F();
        void F() { a.F(); }  ≡  void G() { a.F(); }  ≠  void G() { a.G(); }
        [B] public static void F() {}  ≡  [B]⏎static public void F() {}  ≠  public static void F() {}
            ≠  [B] public void F() {}  ≠  [B(1)] public static void F() {}
        int P { get; set; }  ≡  int Q { get; set; }  ≠  int P { get; init; }  ≠  int P { get; set; } = 1;
    ";
    check_symbol(PATHS, 2, Watch::Default, "class A {\n…\n}\n", table);
}

#[test]
fn types_watch_all_but_bodies() {
    let table = "
        class A { A() { b(); } int P => 1; }  ≡  class B { B() { c(); } int P => 2; }
            ≠  class A { A() { b(); } long P => 1; }
        namespace N { class A {} }  ≡  namespace N;⏎class A {}  ≠  namespace N;⏎partial class A {}
        enum A { B, C }  ≡  enum A { B, C, }  ≠  enum A { C, B }
    ";
    check(PATHS, "…\n", table);
    check_symbol(PATHS, 1, Watch::All, "class A { int P => …; }\n", "1  ≠  2");
}
