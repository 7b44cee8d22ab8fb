//! What is a change in Swift, and what is not.

use shadowgraph_syntax::Watch;

use crate::table::{check, check_symbol, compare, symbols};

const PATHS: &[&str] = &["A.swift"];
const BODY: &str = "func run() {\n…\n}\n";

#[test]
fn layout_comments_and_separators() {
    let table = "
        a = b+c  ≡  a = b /* why /* so */ */ +⏎c;  ≡  /// why⏎a = b⏎+ c  ≠  a = b - c  ≠  a = b⏎+c
        a(); b()  ≡  a()⏎b()  ≠  a().b()
        a.b().c  ≡  a⏎.b()⏎.c  ≠  a?.b().c  ≠  a!.b().c
        a⏎(b).c()  ≡  a; (b).c()  ≠  a(b).c()
        a⏎[b].c()  ≠  a[b].c()
        if a > 1 { b() }  ≡  if (a > 1)⏎{⏎b()⏎}  ≠  if a > 1 {}⏎b()
        guard a else { return b }  ≡  guard (a) else { return (b) }  ≠  guard a else { return }
        let a = b  ≡  let\u{a0}a =\u{a0}b
        f(a, [b, c])  ≡  f(⏎a,⏎[b, c,],⏎)  ≠  f(a, (b, c))  ≠  f(a, with: [b, c])
        f { a, b in a }  ≡  f { (a, b) in⏎a⏎}  ≠  f { a, b in b }
        let a: A<B<C>?> = d  ≡  let a: A<⏎B<C>?⏎> = d  ≠  let a: A<B<C>> = d
        let a: @Sendable (A) -> B  ≡  let a: @Sendable⏎(A)->B  ≠  let a: (A) -> B
        var a: Int? = nil  ≡  var a: Int?=nil  ≠  var a: Int = nil
        let a: A<B> = g()  ≡  let a: A<B>= g()  ≡  let a:A<B>=g()
        let a: A<B<C>?> = g()  ≡  let a: A<B<C>?>=g()
        a >= b  ≡  a>=b  ≠  a > b  ≠  a >>= b
        a != b  ≠  a! = b
        a &+ b  ≠  a & +b
        try! a()  ≠  try !a()  ≠  try? a()  ≠  try a()
        f([a ? .b : c])  ≠  f([a?.b : c])
        (a + b) * c  ≠  a + b * c
        #if A||B⏎a()⏎#endif⏎b()  ≡  #if A || B // why⏎a( )⏎#endif⏎b()  ≠  #if A⏎a()⏎#endif⏎b()
            ≠  #if A||B⏎a()⏎b()⏎#endif
    ";
    check(PATHS, BODY, table);
}

#[test]
fn a_line_break_beside_an_operator() {
    let table = "
        x = a ?? b  ≡  x = a⏎?? b  ≡  x = a ??⏎b  ≠  x = a⏎!!b
        x = g(a) ?? []  ≡  x = g(a)⏎?? []  ≡  x = g(a) ??⏎[]
        x = a ?? -1  ≡  x = a ??⏎-1
        x = a!⏎(b).c()  ≠  x = a!(b).c()
    ";
    check(PATHS, BODY, table);
}

#[test]
fn redundant_parentheses() {
    let table = "
        if a > 0, b, c {}  ≡  if (a > 0), (b), (c) {}  ≠  if (a > 0, b), c {}
        guard a > 0, let b = c, d else {}  ≡  guard (a > 0), let b = c, (d) else {}
        repeat {} while a > 0⏎b()  ≡  repeat {} while (a > 0)⏎b()  ≡  repeat {} while (a > 0); b()
        for a in b where c {}  ≡  for a in b where (c) {}
        switch a { case 1: return a + b⏎case 2: throw c⏎default: return d }
            ≡  switch a { case 1: return (a + b)⏎case 2: throw (c)⏎default: return (d) }
        return (a + b) as C  ≠  return a + b as C
        return (a + b)⏎.c  ≠  return a + b⏎.c
        f(a, (b: 1))  ≠  f(a, b: 1)
        f { [weak self] x -> Void in }  ≡  f { [weak self] (x) -> Void in }  ≡  f { [weak self]⏎(x) -> Void in }
        f { @MainActor x in }  ≡  f { @MainActor (x) in }
    ";
    check(PATHS, BODY, table);
}

#[test]
fn what_formatters_leave_out() {
    let table = "
        g { a }  ≡  g() { a }  ≠  g()() { a }
        if a { b.g { c } }⏎g {}  ≡  if a { b.g() { c } }⏎g() {}
        if g() { a }  ≠  if g { a }
        if a.contains { $0 } && g() { b }  ≠  if a.contains { $0 } && g { b }
        for a in g() { b }  ≠  for a in g { b }
        switch g() { default: a }  ≠  switch g { default: a }
        var a = g() { didSet {} }  ≠  var a = g { didSet {} }
        _ = g()  ≡  let _ = g()  ≠  let a = g()
        func g() throws {}  ≡  func g() throws -> Void {}  ≡  func g() throws -> () {}
            ≠  func g() throws -> Void? {}  ≠  func g() throws -> () -> Void {}
        g { () -> Void in a }  ≠  g { () in a }
    ";
    check(PATHS, BODY, table);
}

#[test]
fn literals() {
    let table = r###"
        "a\\b\""  ≡  #"a\b""#  ≡  """⏎  a\\b"⏎  """  ≠  "a\\b"
        "a\nb"  ≡  """⏎ a⏎ b⏎ """  ≡  "a\u{A}b"  ≡  #"a\#nb"#  ≠  """⏎ a⏎ b⏎"""  ≠  #"a\nb"#
        "ab"  ≡  """⏎ a\⏎ b⏎ """  ≠  "a b"
        ""  ≡  #""#  ≠  " "
        "a\(b+1)"  ≡  "a\( b + 1 )"  ≡  #"a\#(b+1)"#  ≠  "a \(b+1)"  ≠  #"a\(b+1)"#
        "\(f("a // b"))"  ≠  "\(f("a // c"))"
        """⏎ a\(b)⏎  c⏎ """  ≡  """⏎   a\(b)⏎    c⏎   """  ≠  """⏎ a\(b)⏎ c⏎ """
        "a;"  ≠  "a"
        ";"  ≠  ""
        1000  ≡  1_000  ≡  01000  ≡  0x3E8  ≡  0x3e8  ≠  1000.0  ≠  1001
        1.50  ≡  15e-1  ≠  1.05
        a.0.1  ≠  a.0.10
        #/a b/#  ≠  #/a  b/#
        /a b/  ≠  /a  b/
    "###;
    check(PATHS, "let value = …\n", table);
}

#[test]
fn members_and_their_names() {
    let table = "
        func f() { f() }  ≡  /// Doc.⏎func g() { g() }  ≠  func g() { f() }
        func f() { self.f() }  ≡  func g() { self.g() }  ≠  func g() { self.f() }
        func f() -> Int { 1 + f() }  ≡  func g() -> Int { 1 + g() }
        func f() { a.f(f: 1) }  ≡  func g() { a.f(f: 1) }  ≠  func g() { a.g(f: 1) }
        @B public static func f() {}  ≡  @B⏎static public func f() {}  ≠  public static func f() {}
            ≠  @B public func f() {}  ≠  @B private static func f() {}
        public private(set) var p: Int { didSet {} }  ≡  private(set) public var q: Int { didSet {} }
            ≠  public var p: Int { didSet {} }
        func f(a: Int) {}  ≠  func f(_ a: Int) {}  ≠  func f(a: Int) async {}  ≠  func f(a: Int = 1) {}
        static public prefix func -(a: A) {}  ≡  public prefix static func -(a: A) {}
        unowned private var p: A { didSet {} }  ≡  private unowned var p: A { didSet {} }
        func f(open prefix: Int) {}  ≠  func f(prefix open: Int) {}
        init(a: Int) {}  ≠  init?(a: Int) {}
        static func ==<T>(a: T, b: T) {}  ≡  static func == <T>(a: T, b: T) {}
    ";
    check_symbol(PATHS, 2, Watch::Default, "class A {\n…\n}\n", table);
}

#[test]
fn types_watch_all_but_bodies() {
    let table = "
        struct A { init() { b() }⏎var p: Int { 1 } }  ≡  struct B { init() { c() }⏎var p: Int { 2 } }
            ≠  class A { init() { b() }⏎var p: Int { 1 } }  ≠  struct A { init() { b() }⏎var p: Int = 1 }
        public final class A {}  ≡  final public class A {}  ≠  public final class A: B {}
        enum A { case b, c }  ≠  enum A { case c, b }
    ";
    check(PATHS, "…\n", table);
    check_symbol(PATHS, 1, Watch::All, "struct A { var p: Int { … } }\n", "1  ≠  2");
}

#[test]
fn what_surrounds_a_member() {
    let table = "
        struct A { func f() {} }  ≡  extension A { func f() {} }  ≡  extension B { func f() {} }
            ≠  private extension A { func f() {} }  ≠  extension A: P { func f() {} }
            ≠  extension A where T: P { func f() {} }  ≠  @MainActor extension A { func f() {} }
            ≠  extension A<Int> { func f() {} }  ≠  struct A {⏎#if DEBUG⏎func f() {}⏎#endif⏎}
        extension A: P where T == B { func f() {} }  ≡  extension A : P⏎where T==B⏎{ func f() {} }
            ≠  extension A: Q where T == B { func f() {} }  ≠  extension A: P where T == C { func f() {} }
        #if os(iOS)⏎func f() {}⏎#endif  ≡  #if os( iOS ) // why⏎func f() {}⏎#endif
            ≠  #if os(macOS)⏎func f() {}⏎#endif  ≠  #if os(iOS)⏎#else⏎func f() {}⏎#endif
        #if A⏎#elseif B⏎func f() {}⏎#endif  ≠  #if A⏎#elseif C⏎func f() {}⏎#endif
        #if A⏎@B⏎#endif⏎public func f() {}  ≡  #if A // why⏎@B⏎#endif⏎public⏎func f() {}
            ≠  #if C⏎@B⏎#endif⏎public func f() {}
        #if A⏎@B(1)⏎#endif⏎func f() {}⏎func g() {}  ≡  #if C⏎@B(1)⏎#endif⏎func f() {}⏎func g() {}
        extension Int { func f() {} }  ≡  extension  Int⏎{ func f() {} }  ≠  extension String { func f() {} }
            ≠  extension Int? { func f() {} }  ≠  extension String? { func f() {} }  ≠  extension Cart { func f() {} }
        extension [Int] { func f() {} }  ≠  extension [String] { func f() {} }  ≠  extension [Int: A] { func f() {} }
        extension UIView { func f() {} }  ≠  extension UILabel { func f() {} }
        struct Task {}⏎extension Task { func f() {} }  ≡  struct Job {}⏎extension Job { func f() {} }
        class A { func f() {} }  ≡  @available(iOS 15, *) class B { func f() {} }  ≠  actor A { func f() {} }
            ≠  @MainActor class A { func f() {} }  ≠  @objcMembers public class A { func f() {} }
        @MainActor final class A { func f() {} }  ≡  @MainActor⏎class B {}⏎extension B { func f() {} }
            ≠  class B {}⏎extension B { func f() {} }
        struct A {}  ≠  struct A {}⏎extension A: Sendable {}
        func == (a: A, b: A) {}  ≠  func != (a: A, b: A) {}
        struct A { var text: B { c } }  ≡  struct A { var label: B { c } }  ≠  struct A { var body: B { c } }
    ";
    compare("…\n", table, |text| {
        let prints = symbols("A.swift", text)?.pop().ok_or("no symbol")?.prints(Watch::Default);
        Ok((prints.tidied, prints.surroundings))
    });
    let imports = "import B⏎import A  ≡  import A⏎import B  ≠  import A⏎@testable import B";
    compare("…\nlet a = 1", imports, |text| {
        Ok(symbols("A.swift", text)?[0].prints(Watch::All).tidied)
    });
}

#[test]
fn valid_syntax_that_the_grammar_calls_an_error() {
    let constructs = r#"
        func f() { send(()); return () }
        var _$id: Int { state._$id }
        func f(a: __shared A, b: () -> sending B) {}
        func f(@Builder @_implicitSelfCapture _ body: sending @escaping () -> A) {}
        func f() async { if let a = await b.first, c { d() } }
        func f() { switch consume a { case .b(var c): d(); fallthrough⏎default: break } }
        let a = scope(\.[id: 0], action: /Action.child)
        let a = cast(b, to: (@Sendable (A) -> Void).self)
        let a = b⏎  * c⏎  % d
        let a = [(() throws -> B).self, (any Error)?.self, Swift::Never.self, .try]
        enum A { case b(_: Int) }
        func f() { for a in 0... { switch b { case .success(): c() } } }
        func f() { if #available(_feature, *) { nonisolated(unsafe)var a = 1 } }
        typealias A<R> = B<R> where R: P
        struct A { init<R>(a: R)⏎where⏎B == C<R>,⏎D: E,⏎F == G⏎{} }
        @available(iOS 17, *)⏎#Preview { A() }
        struct A {⏎#warning("Why")⏎var a: Int { _read { yield b } } }
        func f() { switch a {⏎#if B⏎case .b: c()⏎#endif⏎default: d() } }
    "#;
    for construct in constructs.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let text = construct.replace('⏎', "\n") + "\nfunc last() {}\n";
        let last = symbols("A.swift", &text).unwrap().pop().unwrap();
        assert_eq!(last.name.to_string(), "function:last", "{construct}");
    }
}

#[test]
fn half_typed_literals_are_read_to_their_end() {
    let text = "let a = [#\"é\\#(f(\"\\u{e9}\", `é`))\"#, #/é/#, /é\\é/, \"\"\"\n é\\\n \"\"\", 1.5e-3] /* é */\n#if (é";
    for end in (0..=text.len()).filter(|&end| text.is_char_boundary(end)) {
        let hashes = [end, text.len()].map(|end| {
            crate::table::extract("A.swift", &text[..end]).symbols[0].watched(Watch::All)
        });
        assert_eq!(hashes[0] == hashes[1], end == text.len(), "{}", &text[..end]);
    }
}
