//! What is a change in C and C++, and what is not; and macros that must not derail the grammar.

use shadowgraph_syntax::Watch;

use crate::table::{check, check_symbol, extract, symbols};

const PATHS: &[&str] = &["a.c", "a.h", "a.cpp"];
const BODY: &str = "void run(void) {\n…\n}\n";
const FILE: &str = "…\n";

#[test]
fn layout_comments_and_separators() {
    let table = r"
        a = b+c;  ≡  a = b + // why⏎c;  ≡  /* why */ a = b \⏎+ c;  ≠  a = b - c;
        a(); // b();  ≡  a(); // \⏎b();  ≠  a(); b();
        a = b - -c;  ≠  a = b-- - c;  ≠  a = b - c;
        a = b && c;  ≠  a = b & &c;
        int a[] = {1, 2};  ≡  int a[] = {1, 2,};  ≠  int a[] = {1, 2, 0};
        A<B<C>> a;  ≡  A< B<C> > a;  ≠  A<B<C>*> a;
        if (a) b();  ≠  if (a); b();
        -- Parentheses keep a macro from expanding, and change what `decltype` gives.
        f(a);  ≠  (f)(a);  ≠  f((a));
    ";
    check(PATHS, BODY, table);
}

#[test]
fn literals() {
    let table = r#"
        f("ab");  ≡  f("a" "b");  ≡  f("a\⏎b");  ≡  f("\141\x62");  ≡  f(R"x(ab)x");  ≠  f("a b");  ≠  f("a", "b");
        f("\n");  ≡  f("\012");  ≡  f(R"(⏎)");  ≠  f("\\n");  ≠  f(R"(\n)");  ≠  f('\n');
        f("\x1" "2");  ≠  f("\x12");
        f(L"ab");  ≡  f(L"a" L"b");  ≡  f(L"a" "b");  ≠  f("ab");  ≠  f(u8"ab");
        f(L"é");  ≠  f(L"\xc3\xa9");
        f("");  ≡  f("" "");  ≠  f();  ≠  f(" ");
        f("// a");  ≠  f("// b");
        f(0xffu);  ≡  f(0XFFU);  ≠  f(255u);  ≠  f(0xff);
        f(1000);  ≡  f(1'000);  ≠  f(1000.0);  ≠  f(01000);
        f(1_m);  ≠  f(1_M);
    "#;
    check(&["a.cpp"], BODY, table);
}

#[test]
fn preprocessor_lines_are_code() {
    let table = r"
        #if A⏎a();⏎#endif  ≡  #  if A // why⏎a();⏎#endif /* A */  ≠  #if B⏎a();⏎#endif  ≠  a();
        #if 0⏎a();⏎#endif  ≠  #if 0⏎b();⏎#endif
        #if A⏎if (a) {⏎#else⏎if (b) {⏎#endif⏎}  ≠  #if A⏎if (c) {⏎#else⏎if (b) {⏎#endif⏎}
        #pragma omp parallel⏎a();  ≠  #pragma omp single⏎a();
        #define A b⏎c();  ≠  #define A b c();
    ";
    check(PATHS, BODY, table);
    let table = r"
        #define F(a) g(a, 1)  ≡  #define G( a ) \⏎g(a,/* why */1) // so  ≠  #define F(a) g(a, 2)
        #define F(a) (a)  ≠  #define F (a) (a)  ≠  #define F(a, b) (a)
    ";
    check(PATHS, FILE, table);
}

#[test]
fn attributes_and_macros_belong_to_their_declaration() {
    let table = r"
        API int f(void);  ≡  API⏎int⏎f (void);  ≠  int f(void);  ≠  LOCAL int f(void);
        OLD(1) API T *CALL f(void) PURE;  ≠  OLD(2) API T *CALL f(void) PURE;  ≠  OLD(1) API T *CALL f(void);
        [[nodiscard]] int f();  ≠  __attribute__((cold)) int f();  ≠  int f();
        struct s { int a; } PACKED;  ≠  struct s { int a; };  ≠  struct s { int a; } __attribute__((packed));
        template <class T> T f();  ≠  template <class T, class U> T f();
        template <class T> requires A<T> T f();  ≠  template <class T> requires B<T> T f();
        int f(void);  ≡  BEGIN_DECLS int f(void);  ≡  DECLARE(list)⏎⏎int f(void);  ≠  static int f(void);
    ";
    check(PATHS, FILE, table);
}

#[test]
fn names_and_members() {
    let table = "
        int f(void);  ≡  #if A⏎int f(void);⏎#else⏎#endif  ≠  #if A⏎#else⏎int f(void);⏎#endif
        #include <a>⏎⏎API int f(void);  ≡  API int f(void);  ≠  #include <a>⏎⏎LOCAL int f(void);
        int f(int a) { return f(a); }  ≡  int g(int a) { return g(a); }  ≠  int g(int a) { return f(a); }
        int A::f() { return f(); }  ≡  int B::g() { return g(); }  ≠  int A::f() const { return f(); }
        class A { A(); int f() { return 1; } };  ≡  class B { B(); int f() { return 2; } };
            ≠  class A { A(); long f() { return 1; } };  ≠  class A { A(); public: int f() { return 1; } };
    ";
    check(PATHS, FILE, table);
    let table = "class A { int f() { return 1; } };  ≠  class A { int f() { return 2; } };";
    check_symbol(PATHS, 1, Watch::All, FILE, table);
    check_symbol(PATHS, 2, Watch::Default, FILE, "enum { A, B };  ≠  enum { A = 4, B };");
}

#[test]
fn macros_do_not_derail_the_grammar() {
    for (text, expected) in [
        ("local l_noret fail(FAR char *a UNUSED, int b) NORETURN;", "function:fail"),
        ("BOOL WINAPI DllMain(HINSTANCE a) { return 1; }", "function:DllMain"),
        ("int CRC32(char *a) { return 1; }", "function:CRC32"),
        ("typedef int (CALLBACK *handler)(int);", "type:handler"),
        ("UNUSED(static int spare(void)) { return 1; }", "function:spare"),
        ("X(1)\nX(2)\n\nstatic int count ALIGNED(8) = 1;\nX(3)", "var:count"),
        ("module_init(start);\nLIST_HEAD(, item) items;", "var:items"),
        ("PHP_FUNCTION(strlen) { return; }", "function:strlen"),
        (
            "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint f();\n#ifdef __cplusplus\n}\n#endif",
            "function:f",
        ),
        ("#if A\nint f(int a)\n#else\nint f(long a)\n#endif\n{ return a; }", "function:f"),
        ("int a[] = {\n#include \"a.inc\"\nITEM(1)\nITEM(2)\n{0}\n};", "var:a"),
        ("enum e {\n#define X(a) a,\nA OLD(1) = 1, ALL(X) };", "enum:e"),
        (
            "void f() { va_arg(a, char *); SORT(a, <); DO({ a(); }); g(\"%\" A B(c)); }",
            "function:f",
        ),
        (
            "void f() { LOCK\n a(); each(a, b) { UNLOCK } switch (a) { case 1 ... 2: goto *b; } }",
            "function:f",
        ),
        ("int f(int new) { a->class = new; delete = try; return template[0]; }", "function:f"),
        ("void f() { a = new T *[2]; (b->*c)(); return (d = 1, &d); }", "function:f"),
        ("class API A : B { Q_OBJECT public slots: void f(); signals: };", "class:A method:A.f"),
        ("template <class T> API A<T>::B::~B() NOEXCEPT {}", "method:A.B.~B"),
        ("static void printflike(1, 2) say(const char *a, ...) {}", "function:say"),
        ("int f(const char FAR * FAR *);", "function:f"),
        ("void f() { this = next; not = or; if (!not) goto out; out: }", "function:f"),
        ("void f() { emit done(); forever { Q_EMIT again(); } }", "function:f"),
    ] {
        assert_eq!(names(text), expected, "{text}");
    }
}

#[test]
fn what_the_grammar_lacks_is_still_read() {
    for (text, expected) in [
        ("#include \"a.h\"\n#define LAST 1", "const:LAST"),
        ("int f();\n#include \"a.h\"", "function:f"),
        ("template <class T> Box(T) -> Box<T>; int f();", "function:f"),
        ("template <class... T> struct A : T... { using T::operator()...; };", "type:A"),
        ("struct A : decltype(g(0)) { void f(this A &self); };", "type:A method:A.f"),
        ("template <class T> requires A<T> || (B<T> && C<T>) T f(T a) {}", "function:f"),
        ("void f() { a->~Node<T>(); a.operator->(); operator()(1); }", "function:f"),
        ("void f() { using enum E; A a{.b = 1, .c{2}}; }", "function:f"),
    ] {
        assert_eq!(names(text), expected, "{text}");
    }
}

fn names(text: &str) -> String {
    let found = symbols("a.h", text).expect("it parses");
    Vec::from_iter(found[1..].iter().map(|symbol| symbol.name.to_string())).join(" ")
}

#[test]
fn real_errors_are_still_errors() {
    for body in ["a(b", "a(b;", "a = ;", "if (a) {", "CHECK(a;", "a = \"b;"] {
        assert!(extract("a.c", &BODY.replace('…', body)).first_error.is_some(), "{body}");
    }
}

#[test]
fn every_start_of_a_file_can_be_read() {
    let text = include_str!("pins/c1.cpp.txt");
    for (end, _) in text.char_indices().step_by(3) {
        assert!(!extract("a.cpp", &text[..end]).symbols.is_empty());
        assert!(!extract("a.cpp", &text[end..]).symbols.is_empty());
    }
}
