//! What belongs to a declaration is kept, replaced or removed one by one, in every language.

use shadowgraph_engine::api::{PieceKind, ReplaceRequest};

use super::{check, check_refused, holding, replace, request, texts};

/// A file's name, and its text with the symbol `f` between `⟦` and `⟧`. Each mark is in `«»`, with
/// the whitespace after it, and has a `1` if it can have another version.
const MARKED: &[(&str, &str)] = &[
    (
        "a.py",
        "class A:\n    ⟦«# It is 1.\n    »«@app.route('/1')\n    »«@login_required\n    »«@cache(\n        ttl=1,\n    )\n    »async def f(self):\n        «'''Says 1.'''\n        »return 0⟧\n",
    ),
    (
        "a.go",
        "package a\n\n⟦«// f gives 1,\n// always.\n»«//go:noinline\n»«//nolint:gosec // 1\n»func f() int {\n\treturn 0\n}⟧\n",
    ),
    (
        "a.ts",
        "⟦«/** Is 1. */\n»«@Component({ id() { return 1; } })\n»«@sealed\n»«export default »class f {\n  x = 0;\n}⟧\n",
    ),
    (
        "b.ts",
        "class A {\n  ⟦«/**\n   * Gives 1.\n   */\n  »«@Get('/1')\n  »«@UseGuards(Admin) »«private »async f(«@Body() »x: X) {\n    return 0;\n  }⟧\n}\n",
    ),
    ("a.js", "⟦«/** Gives 1. */\n»«// @ts-ignore 1\n»«export »const f = () => 0;⟧\n"),
    (
        "a.rs",
        "impl A {\n    ⟦«/// Gives 1.\n    ///\n    /// Always.\n    »«#[must_use = \"1\"]\n    »«#[inline]\n    »«pub(crate) »const fn f() -> u8 {\n        0\n    }⟧\n}\n",
    ),
    (
        "A.java",
        "class A {\n    ⟦«/** Gives 1. */\n    »«@GetMapping(\"/1\")\n    »«@Transactional\n    »«public »static «@Nullable »Integer f(«@Valid »X x) {\n        return 0;\n    }⟧\n}\n",
    ),
    (
        "a.c",
        "⟦«/* It gives 1. */\n»«__attribute__((aligned(1))) »«static »«ALWAYS_INLINE »int f(void) {\n\treturn 0;\n}⟧\n",
    ),
    (
        "a.cpp",
        "namespace n {\n⟦«/// Gives 1.\n»«template <typename T, int N = 1>\n»«[[nodiscard(\"1\")]] »«API_EXPORT »int f(«[[maybe_unused]] »T x) {\n  return 0;\n}⟧\n}\n",
    ),
    (
        "A.cs",
        "class A\n{\n    ⟦«/// <summary>Gives 1.</summary>\n    »«[Authorize]\n    »«[HttpGet(\"/1\")]\n    »«[return: NotNull]\n    »«protected internal »int f(«[FromBody] »X x)\n    {\n        return 0;\n    }⟧\n}\n",
    ),
    (
        "a.php",
        "<?php\nclass A\n{\n    ⟦«/** Gives 1. */\n    »«#[Route('/1')]\n    »«#[IsGranted('ADMIN')]\n    »final «private »function f(«#[CurrentUser] »User $user)\n    {\n        return 0;\n    }⟧\n}\n",
    ),
    (
        "a.rb",
        "class A\n  ⟦«# Gives 1.\n  »«# rubocop:disable Style/X1\n  »«sig { returns(T1) }\n  »«private »def f\n    0\n  end⟧\nend\n",
    ),
];

struct Marked {
    target: String,
    text: &'static str,
}

impl Marked {
    fn all() -> impl Iterator<Item = Self> {
        MARKED.iter().map(|(file, text)| Self { target: format!("{file}#f"), text })
    }

    fn marks(&self) -> impl Iterator<Item = (usize, &str)> {
        self.text.split('«').skip(1).map(|rest| rest.split_once('»').unwrap().0).enumerate()
    }

    /// The file, and the symbol as it is copied from it, with each mark as `edit` gives it.
    fn with(&self, edit: impl Fn(usize, &str) -> String) -> (String, String) {
        let part = |(index, part): (usize, &str)| match index % 2 {
            0 => part.to_owned(),
            _ => edit(index / 2, part),
        };
        let text: String = self.text.split(['«', '»']).enumerate().map(part).collect();
        let [before, code, after] = text.split(['⟦', '⟧']).collect::<Vec<_>>()[..] else {
            panic!()
        };
        let indent = before.rsplit('\n').next().unwrap();
        ([before, code, after].concat(), format!("{indent}{code}"))
    }

    fn without(&self, is_left_out: impl Fn(usize) -> bool) -> (String, String) {
        self.with(|index, mark| if is_left_out(index) { String::new() } else { mark.to_owned() })
    }

    fn file(&self) -> String {
        self.without(|_| false).0
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check_removing(
    target: &str,
    before: &str,
    code: &str,
    remove: &[&str],
    after: &str,
) -> Vec<String> {
    let (repo, file) = holding(target, before);
    let remove = remove.iter().map(|name| (*name).to_owned()).collect();
    let done = replace(&repo, ReplaceRequest { remove, ..request(target, code) }).unwrap();
    assert_eq!(repo.read(file), after);
    done.removed.into_iter().map(|piece| piece.text).collect()
}

#[test]
fn whichever_marks_are_left_out_come_back_in_their_order() {
    for marked in Marked::all() {
        let file = marked.file();
        for left_out in [0b0, 0b1111_1111, 0b0101_0101, 0b1010_1010] {
            let is_left_out = |index: usize| left_out >> index & 1 == 1;
            let code = marked.without(is_left_out).1.replace('0', "7");
            let done = check(&marked.target, &file, &code, &file.replace('0', "7"));
            let marks = marked.marks().filter(|(index, _)| is_left_out(*index));
            assert_eq!(texts(&done.kept), Vec::from_iter(marks.map(|(_, mark)| one_line(mark))));
            assert_eq!(done.removed, []);
        }
    }
}

#[test]
fn a_new_version_of_a_mark_takes_its_place_and_the_old_one_is_named() {
    for marked in Marked::all() {
        let (_, code) = marked.with(|_, mark| match mark.contains('1') {
            true => mark.replace('1', "2"),
            false => String::new(),
        });
        let file = marked.file();
        let done = check(&marked.target, &file, &code, &file.replace('1', "2"));
        let changed = marked.marks().filter(|(_, mark)| mark.contains('1'));
        let mut expected: Vec<String> = changed.map(|(_, mark)| one_line(mark)).collect();
        let mut removed = texts(&done.removed);
        expected.sort();
        removed.sort_unstable();
        assert_eq!(removed, expected);
        assert!(done.removed.iter().all(|piece| piece.replaced), "{:?}", done.removed);
    }
}

#[test]
fn a_mark_goes_if_the_request_names_it() {
    for marked in Marked::all() {
        let (code, third) = (marked.without(|_| true).1, marked.marks().nth(2).unwrap().1);
        let after = marked.without(|index| index == 2).0;
        let removed = check_removing(&marked.target, &marked.file(), &code, &[third], &after);
        assert_eq!(removed, [one_line(third)]);
    }
    let before = "@auth.login_required\n@route('/a')\ndef f(): 1\n";
    for name in ["login_required", "@auth.login_required"] {
        check_removing("a.py#f", before, "def f(): 1", &[name], "@route('/a')\ndef f(): 1\n");
    }
    let (repo, file) = holding("a.py#f", before);
    let slip = ReplaceRequest { remove: vec!["logn".to_owned()], ..request("f", "def f(): 2") };
    assert_eq!(replace(&repo, slip).unwrap_err().code, "bad_value");
    assert_eq!(repo.read(file), before);
}

#[test]
fn dropping_the_modifiers_leaves_the_comments() {
    let (repo, file) = holding("a.rs#f", "/// One.\n#[inline]\n#[cold]\npub fn f() {}\n");
    let code = "#[cold]\nfn f() {}";
    let done = replace(&repo, ReplaceRequest { drop_modifiers: true, ..request("f", code) });
    assert_eq!(texts(&done.unwrap().removed), ["#[inline]", "pub"]);
    assert_eq!(repo.read(file), "/// One.\n#[cold]\nfn f() {}\n");
}

#[test]
fn old_and_new_marks_mix_in_an_order_that_is_valid() {
    for (target, before, code, after) in [
        ("a.py#f", "@a\n@b\ndef f(): 1", "@b\n@c\ndef f(): 1", "@a\n@b\n@c\ndef f(): 1"),
        ("a.py#f", "@a\n@b\ndef f(): 1", "@b\n@a\ndef f(): 1", "@b\n@a\ndef f(): 1"),
        (
            "a.py#f",
            "@p('x', 1)\n@p('y', 1)\ndef f(): 1",
            "@p('y', 2)\ndef f(): 1",
            "@p('x', 1)\n@p('y', 2)\ndef f(): 1",
        ),
        (
            "a.py#f",
            "@a(1)  # why\n@b  # so\ndef f(): 1",
            "@a(2)\ndef f(): 1",
            "@a(2)  # why\n@b  # so\ndef f(): 1",
        ),
        (
            "a.py#f",
            "@staticmethod\ndef f(): 1",
            "@classmethod\ndef f(c): 1",
            "@classmethod\ndef f(c): 1",
        ),
        ("a.py#f", "def f():\n  1\n  # End.", "def f():\n  2\n  # End.", "def f():\n  2\n  # End."),
        (
            "a.c#f",
            "#if A\nstatic\n#endif\nint f() {}",
            "long f() {}",
            "#if A\nstatic\n#endif\nlong f() {}",
        ),
        ("a.py#f", "def f():\n  'Doc.'\n  1", "def f(): 2", "def f():\n  'Doc.'\n  2"),
        (
            "a.py#f",
            "#!/bin/python\n@a\ndef f(): 1",
            "def g(): 1\ndef f(): 2",
            "#!/bin/python\ndef g(): 1\n@a\ndef f(): 2",
        ),
        (
            "a.py#f",
            "#!/bin/python\ndef f(): 1",
            "#!/bin/python\ndef f(): 2",
            "#!/bin/python\ndef f(): 2",
        ),
        (
            "a.rs#f",
            "#[test]\npub fn f() {}",
            "/// New.\n#[tokio::test]\nfn f() {}",
            "/// New.\n#[tokio::test]\npub fn f() {}",
        ),
        (
            "a.js#f",
            "/** A */\nexport const f = 1, g = 2;",
            "/** B */\nconst f = 3, g = 2;",
            "/** B */\nexport const f = 3, g = 2;",
        ),
        (
            "a.js#f",
            "/** A */\nmodule.exports = function f() {};",
            "/** B */\nfunction f() {}",
            "/** B */\nmodule.exports = function f() {};",
        ),
        (
            "a.cc#f",
            "/// A\nextern \"C\" int f() {}",
            "/// B\nint f() {}",
            "/// B\nextern \"C\" int f() {}",
        ),
        (
            "a.cs#f",
            "class A {\n#if X\n  [B]\n#endif\n  int f() {}\n}",
            "long f() {}",
            "class A {\n#if X\n  [B]\n#endif\n  long f() {}\n}",
        ),
        (
            "a.cc#f",
            "template <class T>\nrequires A<T> && B<T>\n[[a]] T f() {}",
            "int f() {}",
            "template <class T>\nrequires A<T> && B<T>\n[[a]] int f() {}",
        ),
        ("a.ts#f", "export const f = 1;", "const f = 1, g = 2;", "export const f = 1, g = 2;"),
        (
            "a.cs#f",
            "class A { [X, Y(1), Z] public void f() {} }",
            "[Y(2)] [N] void f() {}",
            "class A { [X] [Y(2)] [Z] [N] public void f() {} }",
        ),
        (
            "a.cs#f",
            "class A { [X, Y] public void f() {} }",
            "private void f() {}",
            "class A { [X, Y] private void f() {} }",
        ),
        (
            "a.php#f",
            "<?php #[X, Y(1)] function f() {}",
            "#[Y(2)] function f() {}",
            "<?php #[X] #[Y(2)] function f() {}",
        ),
        (
            "a.cc#f",
            "[[a, b(1)]] int f() {}",
            "template <class T>\n[[b(2)]] T f() {}",
            "template <class T>\n[[a]] [[b(2)]] T f() {}",
        ),
        (
            "a.go#f",
            "package a\n//go:noinline\nfunc f() {}",
            "// f is new.\nfunc f() {}",
            "package a\n// f is new.\n//go:noinline\nfunc f() {}",
        ),
        (
            "a.rb#A",
            "# frozen_string_literal: true\nclass A; end",
            "# New.\nclass A; end",
            "# frozen_string_literal: true\n# New.\nclass A; end",
        ),
    ] {
        check(target, &format!("{before}\n"), code, &format!("{after}\n"));
    }
}

/// A file whose last declaration is `A`, with a member in `«»`, and that member's name.
const MEMBERS: &[(&str, &str, &str)] = &[
    ("a.py", "class A:\n    x = 1«\n    def n(self): pass»", "n"),
    ("a.py", "class A:«\n    n: int»\n    def m(self): pass", "n"),
    ("a.go", "package a\n\ntype A struct {\n\tm int«\n\tn int»\n}", "n"),
    ("a.go", "package a\n\ntype A struct {\n\tn int« `json:\"-\"`»\n}", "n.tag"),
    ("a.go", "package a\n\ntype A interface {\n\tm()«\n\tio.Closer»\n}", "io.Closer"),
    ("a.ts", "class A {\n  m() {}«\n  n = 1;»\n}", "n"),
    ("a.ts", "interface A {\n  m(): void;«\n  n: string;»\n}", "n"),
    ("a.js", "const A = {\n  m() {},«\n  n() {},»\n};", "n"),
    ("a.rs", "enum A {\n    M,«\n    N,»\n}", "N"),
    ("a.rs", "mod A {«\n    #![deny(unsafe_code)]»\n    fn m() {}\n}", "deny unsafe_code"),
    ("A.java", "class A {«\n  void n(int x) {}»\n  void n(String x) {}\n}", "n"),
    ("A.java", "class A {\n  int m«, n»;\n}", "n"),
    ("a.c", "struct A {\n  int m;«\n  char *n[2];»\n};", "n"),
    ("a.c", "void A(void)« __attribute__((noreturn))»;", "noreturn"),
    ("a.cpp", "class A {«\n  Q_OBJECT\n»\n  void m();\n};", "Q_OBJECT"),
    ("a.cpp", "class A {\n  void m();«\n  void n() {}»\n};", "n"),
    ("A.cs", "class A {\n  int M { get; }«\n  readonly int n;»\n}", "n"),
    ("a.php", "<?php\n\nclass A {«\n  use Audited;»\n  function m() {}\n}", "Audited"),
    ("a.php", "<?php\n\nclass A {«\n  private $n;»\n  function m() {}\n}", "$n"),
    ("a.rb", "class A«\n  before_action :sign_in»\n  def m; end\nend", "before_action :sign_in"),
    (
        "a.rb",
        "class A\n  def m; end«\n  protect_from_forgery with: :exception»\nend",
        "protect_from_forgery",
    ),
    ("a.rb", "class A\n  def m; end«\n  before_action { authorize! }»\nend", "before_action"),
    ("a.rb", "class A\n  def m; end«\n  default_scope -> { where(a: 1) }»\nend", "default_scope"),
    ("a.rb", "class A\n  def m; end«\n  self.table_name = 't'»\nend", "self.table_name"),
    ("a.rb", "class A\n  def m; end\n  before_action :a«, :b»\nend", "before_action :b"),
    ("a.rb", "class A\n  def m; end\n  include X«, Y»\nend", "include Y"),
    ("a.rb", "class A\n  def m; end\n  attr_reader :a«, :b»\nend", "b"),
    ("a.rb", "class A\n  def m; end«\n  force_ssl if live?»\nend", "force_ssl"),
    ("a.rb", "class A\n  def m; end\n  included do\n    a«\n    b c: 1»\n  end\nend", "included.b"),
    ("a.py", "class A:\n    if X:\n        m: int«\n        n: int»", "n"),
    ("a.ts", "class A {\n  constructor(«private readonly n: N») {}\n}", "constructor.n"),
    ("a.ts", "class A {\n  constructor(«readonly n?: N») {}\n}", "constructor.n"),
    ("a.ts", "interface A {\n  m: M;«\n  [key: string]: M;»\n}", "index signature"),
    ("a.ts", "interface A {\n  m: M;«\n  (x: X): M;»\n}", "call signature"),
    ("a.ts", "type A = {\n  m: M;«\n  new (x: X): M;»\n};", "construct signature"),
    ("a.ts", "export const A = {\n  url: 'x',«\n  auth: true,»\n} as const;", "auth"),
    ("a.js", "const A = define({\n  m: { a: 1«, 'b-c': 2» },\n});", "m.b-c"),
    ("a.js", "const A = { m«, ...base» };", "base"),
    ("a.ts", "async function A() {«\n  'use server';»\n  return 1;\n}", "use server"),
    ("a.php", "<?php\n\nclass A {\n  function __construct(«private N $n») {}\n}", "__construct.$n"),
    ("A.cs", "record A(string M«, string N»);", "N"),
    ("A.cs", "class A {\n  int M { get;« private set;» }\n}", "M.set"),
    ("a.rs", "struct A(u8«, u16»);", "1"),
    ("a.cpp", "class A {«\n  friend class B;»\n  int m;\n};", "friend B"),
    ("a.cpp", "struct A {«\n  private:»\n  int m;\n};", "private"),
];

#[test]
fn a_member_goes_only_if_the_request_names_it() {
    for (file, text, name) in MEMBERS {
        let [start, member, end] = text.split(['«', '»']).collect::<Vec<_>>()[..] else {
            panic!()
        };
        let (before, after) = (format!("{start}{member}{end}\n"), format!("{start}{end}\n"));
        let (target, code) = (format!("{file}#A"), after.rsplit("\n\n").next().unwrap());
        let (repo, _) = holding(&target, &before);
        let error = replace(&repo, request(&target, code)).expect_err(text);
        assert_eq!(error.message, format!("nothing was written: the new code leaves out A.{name}"));
        assert_eq!(repo.read(file), before);
        assert_eq!(check_removing(&target, &before, code, &[name], &after), [format!("A.{name}")]);
    }
}

#[test]
fn members_keep_their_marks_and_one_that_goes_is_named_with_its_own() {
    let before = "class A:\n    @guard\n    def m(self):\n        'Doc.'\n        return 1\n\n    # Old.\n    @cache\n    def n(self): 2\n";
    let (repo, file) = holding("a.py#A", before);
    let code = "class A:\n  def m(self):\n    return 3";
    let remove = vec!["method:A.n".to_owned()];
    let done = replace(&repo, ReplaceRequest { remove, ..request("A", code) }).unwrap();
    let after = "class A:\n    @guard\n    def m(self):\n        'Doc.'\n        return 3\n";
    assert_eq!(repo.read(file), after);
    assert_eq!(texts(&done.removed), ["A.n", "@cache", "# Old."]);
    assert_eq!(
        (done.kept[0].kind, done.kept[0].on.as_deref()),
        (PieceKind::Decorator, Some("A.m"))
    );

    let fields = "struct A {\n    /// In cents.\n    #[serde(skip)]\n    pub n: u8, // small\n}\n";
    check("a.rs#A", fields, "struct A {\n    n: u16,\n}", &fields.replace("u8", "u16"));
    let class = "class A {\n  @Inject A() {}\n}\n";
    check("A.java#class:A", class, "class B {\n  B() {}\n}", &class.replace('A', "B"));
}

#[test]
fn a_comment_inside_stays_with_its_line_and_is_named_if_that_goes() {
    let before = "def f():\n    # Lock first.\n    lock()  # blocks\n    # Then pay.\n    pay(1)\n";
    let code = "def f():\n    log()\n    lock()\n    wait()";
    let after = "def f():\n    log()\n    # Lock first.\n    lock()  # blocks\n    wait()\n";
    let done = check("a.py#f", before, code, after);
    assert_eq!(texts(&done.kept), ["# Lock first.", "# blocks"]);
    assert_eq!(texts(&done.removed), ["# Then pay."]);
    let after = after.replace("    # Lock first.\n", "");
    let removed = check_removing("a.py#f", before, code, &["Lock first"], &after);
    assert_eq!(removed, ["# Lock first.", "# Then pay."]);

    let markup = "function f() {\n  return (\n    // Why.\n    <B />\n  );\n}\n";
    let code = "function f() {\n  return <A>\n    <B />\n  </A>;\n}\n";
    assert_eq!(texts(&check("a.jsx#f", markup, code, code).removed), ["// Why."]);
    let object = "const o = {\n  f() {}, // one\n};\n";
    check("a.js#f", object, "f() {} // two", &object.replace("one", "two"));
    check_refused("a.js#f", "function f() {} g();\n", "function f() {} // x", "changes_neighbours");
}

#[test]
fn lines_that_stay_keep_their_own_ends() {
    let before = "# Why.\r\n@a\ndef f():\r\n    return 1\r\n";
    check("a.py#f", before, "def f():\n    return 2", &before.replace('1', "2"));
}

#[test]
fn comments_that_stay_keep_their_bytes() {
    let saved = |value: &[u8]| [b"# Caf\xe9.\nX = ", value, b"  # th\xe9\n"].concat();
    for code in ["X = 2", "# Caf\u{fffd}.\nX = 2"] {
        let (repo, file) = holding("a.py#X", saved(b"1"));
        assert_eq!(replace(&repo, request("X", code)).unwrap().removed, []);
        assert_eq!(std::fs::read(repo.root.join(file)).unwrap(), saved(b"2"));
    }
}

/// Each `«»` is left out of the new code, in which each `1` is a `2`, and each `‹›` is new.
#[test]
fn what_the_new_code_does_not_replace_stays() {
    for (target, text) in [
        ("a.py#f", "«# The bank rejects large amounts.\n»‹# The result is cached.\n›def f(): 1"),
        ("a.py#f", "«# TODO: round\n»‹# TODO: cache\n›def f(): 1"),
        (
            "a.go#F",
            "package a\n\n«// TODO(bob): remove after\n// the move.\n»// F gives 1.\n«//\n// Deprecated: use G.\n// It is faster.\n»func F() {}",
        ),
        (
            "a.go#F",
            "package a\n\n«// TODO(bob): remove.\n// Deprecated: use G.\n»‹// F is new.\n›func F() {}",
        ),
        ("a.rb#f", "# Gives 1.\n«# FIXME: slow\n»def f; end"),
        (
            "a.rs#A",
            "«#[serde(deny_unknown_fields)]\n»‹#[serde(rename_all = \"camelCase\")]\n›struct A;",
        ),
        ("a.rs#f", "«#[cfg(unix)]\n»‹#[cfg(feature = \"x\")]\n›fn f() {}"),
        (
            "a.rs#A",
            "#[derive(B1, Clone)]\n#[repr(C1)]\nstruct A(«pub »u8, ‹bool, ›«#[serde(skip)] »u64);",
        ),
        (
            "a.rs#f",
            "fn f() {\n«    // Slow.\n    #[cfg(debug_assertions)]\n»    dump(1);\n    «#[cfg(unix)] »go(a, b, c);\n}",
        ),
        (
            "a.rs#f",
            "fn f() {\n    #[cfg(a)]\n    b();\n«    #[cfg(a)]\n»    c();\n    #[cfg(d = \"1\")]\n    e();\n}",
        ),
        (
            "A.java#f",
            "class A {\n\nvoid f() {\n«  @SuppressWarnings(\"unchecked\")\n»  T t = get(1);\n}\n\n}",
        ),
        ("a.py#f", "def f(a):\n«    # The bank needs this.\n»    return round(a, 1)«  # noqa»"),
        (
            "a.py#f",
            "def f(a):\n«    # The bank needs this.\n»‹    # Cached.\n›    # noqa\n    return a",
        ),
    ] {
        let without = |open: char, close: char| {
            let parts = text.split([open, close]).step_by(2);
            parts.collect::<String>().replace(['«', '»', '‹', '›'], "")
        };
        let code = without('«', '»').replace('1', "2");
        let code = code.split("\n\n").nth(1).unwrap_or(&code);
        let after = text.replace(['«', '»', '‹', '›'], "").replace('1', "2");
        check(target, &without('‹', '›'), code, &after);
    }
}

#[test]
fn a_comment_follows_its_line_into_a_block() {
    let before = "def f():\n    # Once,\n    # only.\n    pay(1)\n";
    let after = "def f():\n    if due:\n        # Once,\n        # only.\n        pay(2)\n";
    check("a.py#f", before, "def f():\n    if due:\n        pay(2)", after);
}

#[test]
fn a_statements_attribute_is_named_if_it_goes() {
    let before = "fn f() {\n    #[cfg(unix)]\n    dump();\n}\n";
    for (code, remove) in [("fn f() {\n    dump();\n}\n", &["cfg"][..]), ("fn f() {}\n", &[])] {
        assert_eq!(check_removing("a.rs#f", before, code, remove, code), ["#[cfg(unix)]"]);
    }
}

#[test]
fn a_property_may_turn_into_an_expression() {
    let before = "class A {\n  int f { get { return 1; } }\n}\n";
    check("A.cs#f", before, "int f => 2;", "class A {\n  int f => 2;\n}\n");
}

#[test]
fn keywords_that_go_are_named() {
    for (file, text) in [
        ("a.py", "⟦«async »def f(): pass⟧"),
        ("a.ts", "class A { ⟦«static »«override »«async »f() {}⟧ }"),
        ("a.js", "⟦const f = «async »() => {};⟧"),
        ("a.rs", "⟦«async »«unsafe »«extern \"C\" »fn f() {}⟧"),
        ("A.java", "class A { ⟦«static »final «synchronized »void f(«final »int x) {}⟧ }"),
        ("A.cs", "class A { ⟦public «override »«async »Task f() {}⟧ }"),
        ("a.php", "<?php class A { ⟦«final »public «static »function f() {}⟧ }"),
        ("a.cpp", "struct A { ⟦«virtual »int f() «const »«noexcept »«override »{}⟧ };"),
    ] {
        let marked = Marked { target: format!("{file}#f"), text };
        let (after, code) = marked.without(|_| true);
        let code = &code[text.find('⟦').unwrap()..];
        let done = check(&marked.target, &marked.file(), code, &after);
        assert_eq!(texts(&done.removed), Vec::from_iter(marked.marks().map(|it| it.1.trim())));
    }
}
