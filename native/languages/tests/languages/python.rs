//! What is a change in Python, and what is not.

use shadowgraph_syntax::Watch;

use crate::table::{check, check_symbol, extract};

const PATHS: &[&str] = &["a.py"];
const BODY: &str = "async def run():\n    …\n";

#[test]
fn layout_comments_and_docstrings() {
    let table = r#"
        a = b+c  ≡  a=b + c  # why  ≡  a = b \⏎  + c  ≡  ⏎# why⏎a = b + c;  ≠  a = b - c
        a; b  ≡  a⏎⏎b  ≠  a, b  ≠  b; a
        a⏎(b)  ≠  a(b)
        a⏎-b  ≠  a - b
        a not in b  ≡  a not   in b  ≠  a in b
        a is not b  ≡  (a is⏎not b)  ≠  a is (not b)
        if a:⏎  b⏎  c  ≡  if a: b; c  ≡  if a:⏎        b⏎# why⏎        c  ≠  if a:⏎  b⏎c
        for a in b:⏎  if c: d⏎  else: e  ≠  for a in b:⏎  if c: d⏎else: e
        a  ≡  "Doc."⏎a  ≡  r'''Doc.⏎More.'''⏎a  ≡  "Doc" "."⏎a  ≡  # why⏎("Doc.")⏎a
           ≠  f"{b}"⏎a  ≠  "Doc" f"{b}"⏎a  ≠  ("" f"{b}")⏎a  ≠  b"Doc."⏎a  ≠  "Doc.".b⏎a
    "#;
    check(PATHS, BODY, table);
}

#[test]
fn strings() {
    let table = r#"
        "ab"  ≡  'ab'  ≡  """ab"""  ≡  u"ab"  ≡  r"ab"  ≡  f"ab"  ≡  "a" 'b'  ≡  ("a"⏎"" "b")
              ≠  "a b"  ≠  "aB"  ≠  "ab "  ≠  b"ab"  ≠  ab  ≠  "a", "b"  ≠  "a" + "b"
        ""  ≡  '' ""  ≠  " "  ≠  b""  ≠  '""'  ≠  ()
        "it's"  ≡  'it\'s'  ≠  r'it\'s'
        "a\nb"  ≡  "a\x0Ab"  ≡  "a\x0ab"  ≡  "a\12b"  ≠  r"a\nb"  ≠  "a\tb"  ≠  "c\nb"  ≠  "a\nc"
        "\d"  ≡  "\\d"  ≡  r"\d"  ≠  "d"  ≠  "\D"
        r"\\"  ≡  "\\\\"  ≠  ""  ≠  r"\""  ≠  r"\\\\"
        rf"{a}\\"  ≡  f"{a}\\\\"  ≠  f"{a}"
        "é"  ≡  "\xe9"  ≡  "\u00E9"  ≡  "\U000000e9"  ≠  "\xc3\xa9"
        "\N{em dash}"  ≡  "\N{EM DASH}"  ≠  "\N{EN DASH}"  ≠  r"\N{EM DASH}"
        rb"\u00e9"  ≡  BR'\u00e9'  ≡  b"\u00e9"  ≠  b"\u00E9"
        """a⏎b"""  ≡  '''a⏎b'''  ≠  """a⏎ b"""  ≠  """a\⏎b"""
        "a # b"  ≠  "a # c"
        f"a{b+c}"  ≡  F'a{ b + c }'  ≡  "a" f"{b+c}"  ≠  "a{b+c}"  ≠  f"a{{b+c}}"  ≠  f"a {b+c}"
        f"{{a}}"  ≡  "{a}"  ≠  "{{a}}"
        f"{a['b']}"  ≡  f'{a["b"]}'  ≠  f"{a[b]}"
        f"{a!r:>{b}}"  ≡  f'{a!r:>{ b }}'  ≠  f"{a!s:>{b}}"  ≠  f"{a!r: >{b}}"  ≠  f"{a!r:>{c}}"
        f"{a:x}"  ≠  f"{a:X}"
        f"{a=}"  ≡  f'{a=}'  ≠  f"{a = }"  ≠  f"{a}"
        f"{a:=10}"  ≡  f'{a:=10}'  ≠  f"{(a:=10)}"  ≠  f"{a:= 10}"
        f"{a}"  ≠  t"{a}"  ≠  f"{a,}"
    "#;
    check(PATHS, "def run():\n    return …\n", table);
}

#[test]
fn numbers() {
    let table = "
        .5  ≡  0.50  ≡  5E-1  ≠  5.  ≠  .05  ≠  .5j
        1000  ≡  1_000  ≡  0X3E8  ≡  0o1750  ≠  1e3  ≠  100  ≠  '1000'
        1e3  ≡  1E+3  ≡  1000.  ≠  1e-3
        0  ≡  00  ≠  0.0  ≠  0j
        0.10000000000000000000000000000000000000001  ≠  0.1
        0xffffffffffffffffffffffffffffffffff  ≡  0XFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF
            ≠  0xfffffffffffffffffffffffffffffffffe
    ";
    check(PATHS, "def run():\n    return …\n", table);
}

#[test]
fn parentheses() {
    let table = "
        a + b * c  ≡  ((a) + (b * c))  ≠  (a + b) * c
        a - b - c  ≡  (a - b) - c  ≠  a - (b - c)
        a | b | c  ≡  (a | b) | c  ≠  a | (b | c)
        -a ** b  ≡  -(a ** b)  ≠  (-a) ** b
        a < b < c  ≠  (a < b) < c
        not a and b or c  ≡  ((not a) and b) or c  ≠  not (a and b) or c  ≠  not a and (b or c)
        a if b else c + d  ≡  a if (b) else (c + d)  ≠  (a if b else c) + d
        lambda: a if b else c  ≡  lambda: (a if b else c)  ≠  (lambda: a) if b else c
        await a.b  ≡  await (a.b)  ≠  (await a).b
        await a ** b  ≡  (await a) ** b  ≠  await (a ** b)
        (a := b if c else d)  ≡  (a := (b if c else d))  ≠  ((a := b) if c else d)
        (a := b or c)  ≡  (a := (b or c))  ≠  ((a := b) or c)
        if a := b: c  ≡  if (a := b): c
        a = yield b, c  ≡  a = (yield (b, c))  ≠  a = (yield b), c
        f(*a or b)  ≡  f(*(a or b))  ≠  f(a or b)
        f(*a + b)  ≡  f(*(a + b))
        [*a.b(), *c[0] + d]  ≡  [*(a.b()), *(c[0] + d)]
        f(a for a in b)  ≡  f((a for a in b))  ≡  f((a for a in b),)  ≠  f([a for a in b])
        assert a, b  ≡  assert (a), (b)  ≠  assert (a, b)
        del a, b  ≡  del (a, b)  ≡  del (a, b,)  ≠  del a.b
        from a import b, c  ≡  from a import (b, c,)  ≠  from a import b as c
        with a as b, c: d  ≡  with (a as b, c,): d  ≡  with (a) as b, (c): d  ≠  with a as (b, c): d
        with a, b: c  ≡  with (a, b): c  ≡  with (a, b,): c  ≠  with (a, b) as d: c
        with a as b: c  ≡  with (a as b): c  ≡  with (a as b,): c
        with a or b as c: d  ≡  with (a or b) as c: d
        with a if b else c as d: e  ≡  with (a if b else c) as d: e
        with await a as b: c  ≡  with (await a) as b: c
        try: a⏎except (B, C): d  ≡  try: a⏎except B, C: d  ≠  try: a⏎except B as C: d
    ";
    check(PATHS, BODY, table);
}

#[test]
fn commas() {
    let table = "
        a = (1,)  ≡  a = 1,  ≠  a = (1)
        a = 1, 2  ≡  a = (1, 2,)  ≠  a = [1, 2]  ≠  a = ((1, 2),)
        f(a),  ≡  (f(a),)  ≠  f((a,))
        a, b  ≡  (a, b,)  ≠  a, (b,)
        a, = b  ≡  (a,) = b  ≠  (a) = b
        for a, b in c, d: e  ≡  for (a, b) in (c, d): e  ≠  for (a, b), in c, d: e
        for a in b: c  ≡  for (a) in (b): c  ≠  for a, in b: c  ≠  for a in b,: c
        f(a, b)  ≡  f(a, b,)  ≠  f((a, b))
        a[1]  ≡  a[(1)]  ≠  a[1,]  ≠  a[(1,)]  ≠  a[1:]
        a[1, 2]  ≡  a[1, 2,]  ≡  a[(1, 2)]  ≠  a[(1, 2),]
        {a: [b], c: {d}}  ≡  {a: [b,], c: {d,},}  ≠  {a: [b], c: (d,)}
        lambda a: b  ≡  lambda a,: b  ≠  lambda *a: b
        return  ≠  return ()
    ";
    check(PATHS, BODY, table);
    let patterns = "
        a, b  ≡  (a, b)  ≡  (a, b,)  ≡  a, b,  ≠  (a, b),
        a, b if c  ≡  (a, b) if (c)  ≠  a, b
        a  ≡  (a)  ≠  (a,)  ≠  a,
        a,  ≡  (a,)  ≠  (a,),
        1 | 2  ≡  (1 | 2)  ≠  1, 2
        A(b, c=-1)  ≡  A(b, c = -1,)  ≠  A(b, c=1)  ≠  A((b,), c=-1)
    ";
    check(PATHS, "def run():\n    match x:\n        case …: pass\n", patterns);
}

#[test]
fn annotations() {
    let table = r#"
        A | B | None  ≡  (A | B | None)  ≠  A | B
        A[B] | C[D] | None  ≡  (A[B] | C[D] | None)  ≠  A[B | C[D]] | None
        A[B] | c.D | e.F[G]  ≡  (A[B] | c.D | e.F[G])
        A[B, C]  ≡  (A[B, C,])  ≡  A[B, C,]  ≠  A[C, B]
        "A"  ≡  ('A')  ≡  u"A"  ≠  "B"  ≠  "'A'"
        Optional["A"]  ≡  (Optional['A'])  ≠  Optional["B"]
        Callable[["A"], "B"] | "C"  ≡  (Callable[["A"], "B"] | "C")
        Literal["run"]  ≡  (Literal['run'])  ≠  Literal[run]
    "#;
    check(PATHS, "def run() -> …: pass\n", table);
}

#[test]
fn declarations_and_their_names() {
    let table = r#"
        def f(a): b  ≡  def g(a,):⏎  b  ≠  def f(c): b  ≠  def f(a=1): b  ≠  def f(*, a): b
            ≠  async def f(a): b  ≠  @c⏎def f(a): b  ≠  def f(a) -> C: b  ≠  def f[T](a): b
        @a⏎@b(1)⏎def f(): c  ≡  @a  # why⏎⏎@b(1,)⏎def g(): c  ≠  @b(1)⏎@a⏎def f(): c
        def f(): f()  ≡  def g(): g()  ≠  def g(): f()
        def f(): a.f(f=1)  ≡  def g(): a.f(f=1)  ≠  def g(): a.g(f=1)  ≠  def g(): a.f(g=1)
        def f(): return "f"  ≠  def g(): return "g"
        class A: b: "A"  ≡  class B(): b: "B"  ≠  class B: b: "A"  ≠  class A(C): b: "A"
        class A: b: t.List["A"]  ≡  class B: b: t.List["B"]
        class A: b: t.Literal["A"]  ≠  class B: b: t.Literal["B"]
        LIMIT = 1, 2  ≡  MOST = (1, 2,)  # why  ≠  LIMIT = 1, 3  ≠  LIMIT: T = 1, 2
        type A = B | list[A]  ≡  type C = (B | list[C])  ≠  type C = B | list[A]
    "#;
    check(PATHS, "…\n", table);
    let methods = "
        class A:⏎  def f(self): self.f(A)  ≡  class B:⏎  def g(self): self.g(B)
            ≠  class A:⏎  def g(self): self.f(A)  ≠  class A:⏎  @c⏎  def f(self): self.f(A)
        class A:⏎  def f(self): b.f()  ≠  class A:⏎  def g(self): b.g()
    ";
    check_symbol(PATHS, 2, Watch::Default, "…\n", methods);
}

#[test]
fn type_parameters_may_have_defaults() {
    let table = "
        T = int  ≡  T=int,  ≠  T = str  ≠  T: int  ≠  T
        T: A = B, U = list[T]  ≡  T:A=B,U=list[T]  ≠  T: A | B, U = list[T]  ≠  T: A = B, U
    ";
    check(PATHS, "def run[…](a=1): pass\n", table);
    check(PATHS, "class Box[…](Base, total=False): pass\n", table);
}

#[test]
fn a_class_watches_its_outline_unless_told_to_watch_all() {
    let outline = r#"
        a = 1⏎def f(self): b  ≡  "Doc."⏎a = 1⏎"Of a."⏎def f(self):⏎  c⏎  d
            ≠  a = 2⏎def f(self): b  ≠  a = 1⏎def g(self): b  ≠  a = 1⏎def f(self, c): b
            ≠  a = 1⏎@c⏎def f(self): b  ≠  a = 1⏎f"{c}"⏎def f(self): b  ≠  a = 1
    "#;
    check(PATHS, "class A:\n    …\n", outline);
    let all = r#"def f(self): b  ≡  def f(self):⏎  "Doc."⏎  (b)  ≠  def f(self): c"#;
    check_symbol(PATHS, 1, Watch::All, "class A:\n    …\n", all);
}

/// Notes store these values.
#[test]
fn each_name_of_a_chained_assignment_is_the_modules_and_keeps_its_released_fingerprint() {
    let symbols = extract("a.py", "def load(): pass\nfirst = second = load\nprint(1)\n").symbols;
    let found = symbols
        .iter()
        .map(|it| format!("{} {} {:.12}", it.name, it.parent, it.fingerprint.to_string()));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            "module:a 0 dd038fc344c7",
            "function:load 0 bd85ec112580",
            "var:first 0 ccce72647b94",
            "var:second 0 bd11cfc63872",
        ]
    );
}
