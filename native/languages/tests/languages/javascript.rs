//! What is a change in JavaScript and TypeScript, and what is not. Every case also shows that the
//! file's extension makes no difference.

use shadowgraph_syntax::Watch;

use crate::table::{check, check_symbol};

const ALL: &[&str] = &["a.js", "a.ts", "a.tsx"];
const TYPED: &[&str] = &["a.ts", "a.tsx"];
const JSX: &[&str] = &["a.jsx", "a.tsx"];
const BODY: &str = "async function* run() {\n…\n}\n";
const VALUE: &str = "async function* run() { use(…); }\n";

#[test]
fn layout_comments_and_semicolons() {
    let table = "
        a = b+c  ≡  a = b // why⏎+ c;  ≡  /** Why. */ ;a = b + c;;  ≠  a = b; +c
        a⏎(b)  ≡  a(b);  ≠  a;⏎(b)
        a; [b]  ≡  a⏎;[b]  ≠  a⏎[b]
        a⏎++b  ≡  a; ++b  ≠  a++; b
        a`b`  ≠  a; `b`  ≠  a('b')
        return⏎a  ≡  return; a  ≠  return a
        yield; a  ≠  yield a
        a: for (;;) { break a }  ≡  a:⏎for (;;) { break a; }  ≠  a: for (;;) { break⏎a }
        if (a) b()  ≡  if ((a))⏎b();  ≠  if (a); b()
        while (a) b()  ≠  while (a); b()
        if (a) { if (b) c; else d }  ≠  if (a) { if (b) c } else d
        if (a) if (b) c; else d  ≡  if (a)⏎if (b) c⏎else d  ≠  if (a) if (b) c; else; else d
        for (a;;) b  ≡  for ((a); ;) b;  ≠  for (;a;) b  ≠  for (;;a) b
        for (;a;) b  ≠  for (;;a) b
        for (let a = 0; b;) c  ≠  for (let a = 0;; b) c
        do a; while (b)  ≡  do a⏎while (b);
        switch (a) { case 1: b; case 2: }  ≡  switch (a) { case (1): ;b⏎case 2: }
            ≠  switch (a) { case 1: case 2: b }
        let a, b  ≠  let a; b  ≠  var a, b
    ";
    check(ALL, BODY, table);
}

#[test]
fn literals() {
    let table = r#"
        "ab"  ≡  'ab'  ≡  `ab`  ≡  "a\⏎b"  ≡  "\x61\u0062"  ≠  "a b"  ≠  "aB"  ≠  ab  ≠  /ab/
        "it's"  ≡  'it\'s'  ≠  'it\\s'
        "a\nb"  ≡  `a⏎b`  ≠  `a⏎ b`  ≠  "a\\nb"  ≠  "c\nb"
        "😀"  ≡  "\u{1F600}"  ≡  "\ud83d\uDE00"  ≠  "\ud83d"  ≠  "\ude00\ud83d"
        ""  ≡  ``  ≠  " "  ≠  '""'
        `a${b+c}`  ≡  `a${ (b + c) }`  ≠  `a ${b+c}`  ≠  "a${b+c}"  ≠  `a\${b+c}`
        tag`\x61`  ≠  tag`a`
        .5  ≡  0.50  ≡  5E-1  ≠  5  ≠  ".5"
        1000  ≡  1_000.0  ≡  1e+3  ≡  0X3E8  ≠  1000n
        0xABn  ≡  0xabn  ≠  0xab
        /a b/gi  ≡  /a b/ig  ≠  /a  b/gi  ≠  /a b/g  ≠  /A b/gi
        { a: 1 }  ≡  { "a": 1, }  ≠  { [a]: 1 }  ≠  { "a ": 1 }
        { a: "b" }  ≠  { a: b }
        { 1: a, 1.5: b }  ≡  { "1": a, "1.5": b }  ≠  { "01": a, 1.5: b }  ≠  { 1: a, "1.50": b }
        { a: 1 }  ≠  { a: "1" }
        { get a() {} }  ≡  { get "a"() {} }  ≠  { a() {} }
        ({ a: b }) => b  ≡  ({ 'a': b, }) => b  ≠  ({ a, b }) => b
        [a]  ≡  [a,]  ≠  [a,,]  ≠  [,a]
        []  ≠  [,]
    "#;
    check(ALL, VALUE, table);
}

#[test]
fn parentheses() {
    let table = "
        a + b * c  ≡  ((a) + (b * c))  ≠  (a + b) * c
        a % b * c  ≡  (a % b) * c  ≠  a % (b * c)
        a ** b ** c  ≡  a ** (b ** c)  ≠  (a ** b) ** c
        a && b && c  ≡  a && (b && c)  ≡  (a && b) && c
        a && b || c  ≡  (a && b) || c  ≠  a && (b || c)
        a ?? b ? c : d  ≡  (a ?? b) ? c : d  ≠  a ?? (b ? c : d)
        a ? b : c ? d : e  ≡  a ? b : (c ? d : e)  ≠  (a ? b : c) ? d : e
        a == b & c << d  ≡  (a == b) & (c << d)  ≠  a == (b & c) << d
        !a in b  ≡  (!a) in b  ≠  !(a in b)
        - -a  ≡  -(-a)  ≠  --a
        a, b  ≡  a, b,  ≠  (a, b)
        await a.b  ≡  await (a.b)  ≠  (await a).b
        await a || b  ≡  (await a) || b  ≠  await (a || b)
        yield a + b  ≡  yield (a + b)  ≠  (yield a) + b
        ...a ?? b  ≡  ...(a ?? b)
        new A  ≡  new A()  ≡  new (A)()  ≠  new (A())  ≠  (new A)()  ≠  A()
        new A().b  ≡  (new A).b  ≠  new A.b  ≠  new (A().b)
        new A(b)  ≠  new (A(b))
        a?.b.c  ≡  (a)?.b.c  ≠  (a?.b).c  ≠  a.b.c
        a?.b?.c  ≡  (a?.b)?.c
        a?.b?.()  ≡  (a?.b)?.()
        a?.b()  ≠  (a?.b)()
        a => a  ≡  (a) => (a)  ≡  (a,) => a  ≠  ([a]) => a  ≠  async a => a
        () => a = b  ≡  () => (a = b)
        () => a ? b : c  ≡  () => (a ? b : c)  ≠  (() => a) ? b : c
        () => ({})  ≡  () => (({}))  ≠  () => {}
        () => ({ a })  ≠  () => { a }
        () => ({}).a  ≡  () => ({}.a)
        (function () {})()  ≡  (function () {}())  ≠  function () {}
    ";
    check(ALL, VALUE, table);
    let typed = "
        a as B as C  ≡  (a as B) as C
        a + b as C  ≡  (a + b) as C  ≠  a + (b as C)
        a || b as C  ≡  a || (b as C)  ≠  (a || b) as C
        a ?? b as C  ≡  a ?? (b as C)  ≠  (a ?? b) as C
        a === b as C  ≡  a === (b as C)  ≠  (a === b) as C
        a ? b : c as D  ≡  a ? b : (c as D)  ≠  (a ? b : c) as D
        await a as B  ≡  (await a) as B  ≠  await (a as B)
        a + b!  ≡  (a + b!)  ≠  (a + b)!
        a && b!.c  ≡  a && (b!.c)  ≠  (a && b)!.c  ≠  (a && b!).c  ≠  a && b.c
        a || b!.c && d  ≡  a || (b!.c && d)  ≠  (a || b!.c) && d
        a + b! * c  ≡  a + (b! * c)  ≠  (a + b!) * c
        await a!.b  ≠  (await a)!.b
        await a<B>(c).d  ≠  (await a)<B>(c).d  ≠  (await a<B>(c)).d
        await a<B>(c) as D  ≡  (await a<B>(c)) as D
        await a() as B as C  ≡  (await a()) as B as C  ≠  await (a() as B) as C
        a ?? b satisfies C  ≡  a ?? (b satisfies C)  ≠  (a ?? b) satisfies C
        () => a as B  ≡  () => (a as B)  ≠  (() => a) as B
        a = b as C  ≡  a = (b as C)  ≠  (a = b) as C
        a || b as C || d  ≡  a || (b as C) || d  ≠  (a || b) as C || d
        a as B || c  ≡  (a as B) || c
        !a as B  ≡  (!a) as B  ≠  !(a as B)
        a?.b!.c  ≠  (a?.b)!.c
        <A,>(b: A) => b  ≡  <A,>(b: A,) => (b)  ≠  <A,>(b?: A) => b
    ";
    check(TYPED, VALUE, typed);
    check(&["a.ts"], VALUE, "<A>b.c  ≡  <A>(b.c)  ≠  (<A>b).c");
}

#[test]
fn types() {
    let table = r#"
        A | "b"  ≡  ⏎| A⏎| 'b'  ≡  (A | ("b"))  ≠  A & "b"  ≠  A | b
        A | B & C  ≡  A | (B & C)  ≠  (A | B) & C
        (A | B)[]  ≡  (| A | B)[]  ≡  ((A | B))[]  ≠  A | B[]
        keyof A[]  ≡  keyof (A[])  ≠  (keyof A)[]
        keyof A | B  ≡  (keyof A) | B  ≠  keyof (A | B)
        typeof a[number]  ≡  (typeof a)[number]
        readonly A[][]  ≠  (readonly A[])[]
        () => A | B  ≡  () => (A | B)  ≠  (() => A) | B
        A extends B ? C : D | E  ≡  A extends B ? (C) : (D | E)  ≠  (A extends B ? C : D) | E
        A extends [infer B extends C | D] ? 1 : 2  ≠  A extends [(infer B extends C) | D] ? 1 : 2
        { a: A; b(): B }  ≡  { "a": A, 'b'(): B, }  ≡  {⏎a: A⏎b(): B⏎}  ≠  { a?: A; b(): B }
        { a; (): B }  ≠  { a(): B }
        { [K in A]: B }  ≡  { [K in A]: B; }  ≠  { [K in A]?: B }
        A<B, [C]>  ≡  A<B, [C,]>  ≠  A<B, C[]>
        `a${B}`  ≡  `a${ B }`  ≠  `a ${B}`
    "#;
    check(TYPED, "type Shape = …;\n", table);
}

#[test]
fn jsx() {
    let table = r#"
        <a>b c</a>  ≡  (⏎<a>⏎  b⏎  c⏎</a>⏎)  ≡  <a>b{/* why */} c</a>  ≠  <a>bc</a>  ≠  <a> b c</a>
        <a>b <i/></a>  ≡  <a>⏎b{" "}⏎<i />⏎</a>  ≡  <a>b{ ' ' }<i/></a>  ≠  <a>b⏎<i/></a>
        <a>{b} {c}</a>  ≡  <a>{(b)}{" "}⏎{c}</a>  ≠  <a>{b}{c}</a>  ≠  <a>b {c}</a>
        <a>// b</a>  ≠  <a>// c</a>
        <a>&amp;</a>  ≠  <a>&lt;</a>
        <a b="c" />  ≡  <a⏎b='c'⏎/>  ≠  <a b={c} />  ≠  <a b c />  ≠  <a b="c " />
        <a b='"' />  ≡  <a b="&quot;" />
        <a b="\x61" />  ≠  <a b="a" />
        <a><b /></a>  ≠  <a>{/* @ts-expect-error */}⏎<b /></a>
    "#;
    check(JSX, VALUE, table);
    let names =
        "const A = () => <A>b</A>  ≡  const B = () => <B>b</B>  ≠  const B = () => <A>b</A>";
    check(JSX, "…\n", names);
}

#[test]
fn declarations_and_their_names() {
    let table = r#"
        function f(a) { f(a) }  ≡  /** Doc. */⏎function g(a,) { g(a); }  ≠  function g(a) { f(a) }
            ≠  export function f(a) { f(a) }  ≠  async function f(a) { f(a) }
            ≠  function* f(a) { f(a) }  ≠  function f(a = 1) { f(a) }
        export function f() {}  ≠  export default function f() {}
        function f() { a.f() }  ≡  function g() { a.f() }  ≠  function g() { a.g() }
        const f = a => f(a)  ≡  const g = (a) => g(a);  ≠  let f = a => f(a)
        const a = 1  ≡  const b = (1), c = 2;  ≠  export const a = 1  ≠  const a = 2
        const a = { a: 1 }  ≡  const a = { "a": 1 }  ≡  const b = { "a": 1 }
            ≠  const b = { "b": 1 }
        class A { b = new A }  ≡  class B { b = new B(); }  ≠  class B { b = new A }
            ≠  @c class A { b = new A }  ≠  class A extends C { b = new A }
    "#;
    check(ALL, "…\n", table);
    let typed = r#"
        interface A { b: A }  ≡  interface C { b: C; }  ≠  interface C { b: A }
        type A<T> = A<T>[]  ≡  type B<T,> = B<T>[];  ≠  type B<T> = A<T>[]
        enum A { B, C = 1 }  ≡  enum D { "B", 'C' = 1, }  ≠  enum A { C = 1, B }
            ≠  const enum A { B, C = 1 }  ≠  declare enum A { B, C = 1 }
    "#;
    check(TYPED, "…\n", typed);
    let methods = r#"
        class A { f() { this.f(A) } }  ≡  class B { "g"() { this.g(B) } }
            ≠  class A { g() { this.f(A) } }  ≠  class A { static f() { this.f(A) } }
            ≠  class A { @b f() { this.f(A) } }
    "#;
    check_symbol(ALL, 2, Watch::Default, "…\n", methods);
}

#[test]
fn a_class_watches_its_outline_unless_told_to_watch_all() {
    let outline = r#"
        a = 1; f() { b }  ≡  "a" = 1⏎f() { c; d };  ≠  a = 2; f() { b }  ≠  a = 1; g() { b }
            ≠  a = 1; f(c) { b }  ≠  a = 1; private f() { b }  ≠  a = 1; @c f() { b }
        private a = 1  ≡  private "a" = 1;  ≠  private a = "1"
        f = a => b  ≡  f = ((a) => c)  ≡  f = a => { d }  ≠  f = (a, c) => b
        @Link(() => B) a  ≡  @Link(() => (B))⏎a;  ≠  @Link(() => C) a
        a; [b]  ≠  a = c⏎[b]
        static; a  ≠  static a
    "#;
    check(TYPED, "class A {\n…\n}\n", outline);
    let all = "f() { b }  ≡  f() { /* why */ (b); }  ≠  f() { c }";
    check_symbol(ALL, 1, Watch::All, "class A {\n…\n}\n", all);
}

#[test]
fn directives() {
    let table = "
        a()  ≡  // eslint-disable-line⏎a()  ≡  // Not @ts-ignore⏎a()
            ≠  // @ts-ignore⏎a()  ≠  /* @__PURE__ */ a()
        // @ts-expect-error why⏎a()  ≡  // @ts-expect-error because⏎a()  ≠  // @ts-ignore why⏎a()
        import(/* webpackChunkName: 'a' */ b)  ≠  import(/* webpackChunkName: 'c' */ b)
    ";
    check(ALL, BODY, table);
    check(ALL, "…\n", "const a = b  ≡  // Why.⏎const a = b  ≠  // @ts-ignore⏎const a = b");
}

#[test]
fn what_the_mask_hides_still_counts() {
    let table = r#"
        interface A<in out T> {}  ≡  interface A<⏎in  out T,⏎> {}  ≠  interface A<in T> {}
            ≠  interface A<T> {}
        interface A {⏎  b: B⏎  <T>(c: T): T⏎}  ≡  interface A { b: B; <T>(c: T): T }
        interface A {⏎  b(): B<C>⏎  <$T>(c: T): T⏎  <⏎    T,⏎  >(): T⏎}
            ≡  interface A { b(): B<C>; <$T>(c: T): T; <T>(): T }
        interface A {⏎  b: B⏎  in: C⏎}  ≡  interface A { b: B; in: C }
            ≠  interface A { b: B; _n: C }
        type A = (any) => B  ≡  type A = (any)=>B;  ≠  type A = (string) => B
        type A = import("b").C<D>  ≡  type A = import('b').C<D>  ≡  type A = import(⏎"b"⏎).C<D>
            ≠  type A = import("e").C<D>
        type A = import("b").c.D[]  ≡  type A = import('b').c.D[]  ≠  type A = import("e").c.D[]
        declare module "a" {⏎global { let b }⏎}  ≠  declare module "a" {⏎{ let b }⏎}
    "#;
    check(TYPED, "…\n", table);
    let modules = r#"
        export type * from "a"  ≡  export  type  * from 'a';  ≠  export * from "a"
        import defer * as a from "b"  ≠  import * as a from "b"
    "#;
    check_symbol(TYPED, 0, Watch::All, "…\n", modules);
}
