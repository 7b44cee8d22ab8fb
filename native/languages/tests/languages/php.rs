//! What is a change in PHP, and what is not.

use shadowgraph_syntax::Watch;

use crate::table::{check, check_symbol};

const PATHS: &[&str] = &["a.php"];
const BODY: &str = "<?php\nfunction run() {\n…\n}\n";

#[test]
fn layout_keywords_and_braces() {
    let table = "
        $a = $b+$c;  ≡  $a = $b + // why⏎$c;;  ≡  /** @var int */ $a = $b + $c; # why  ≠  $a = $b - $c;
        if ($a) b();  ≡  IF (($a))⏎{ b(); }  ≠  if ($a); b();  ≠  if ($a) { b(); c(); }
        if ($a) b(); c();  ≠  if ($a) { b(); c(); }
        if ($a) {} elseif ($b) c(); else d();  ≡  if ($a) {} else if ($b) { c(); } else { d(); }
            ≠  if ($a) {} if ($b) c(); else d();
        if ($a) if ($b) c(); else d();  ≠  if ($a) { if ($b) c(); } else d();
        for (a(); ; ) b();  ≠  for (; ; a()) b();  ≠  for (; a(); ) b();
        foreach ($a as $b) c();  ≡  foreach ($a AS $b) { c(); }  ≠  foreach ($a as &$b) c();
        list($a, $b) = $c;  ≡  [$a, $b,] = $c;  ≠  [$a, , $b] = $c;  ≠  [, $a, $b] = $c;
        exit;  ≡  exit();  ≠  exit(1);
        require 'a.php';  ≡  require('a.php');  ≠  require_once 'a.php';
        ?><b>a</b> <i><?php  ≡  ?>⏎<b>a</b>⏎  <i><?php  ≠  ?><b>b</b> <i><?php  ≠  ?><b>a</b> <i> <?php
        ?><?= $a ?>b<?php  ≡  ?><?=$a;?>b<?php  ≠  ?><?= $a ?> b<?php  ≠  ?><?php $a ?>b<?php
        switch ($a) { case 1: b(); }  ≡  switch ($a) { case 1; b(); }  ≠  switch ($a) { case 2: b(); }
        (void) a();  ≠  a();
    ";
    check(PATHS, BODY, table);
}

#[test]
fn literals_and_parentheses() {
    let table = r#"
        "a\nb"  ≡  "a\012b"  ≡  "a\x0Ab"  ≡  <<<E⏎  a⏎  b⏎  E  ≡  <<<'E'⏎a⏎b⏎E  ≠  <<<E⏎a⏎ b⏎E  ≠  'a\nb'
        'a\b'  ≡  "a\\b"  ≡  "a\b"  ≡  'a\\b'  ≠  'a\\\b'  ≠  'ab'
        "'"  ≡  '\''  ≠  "\'"
        '"'  ≡  "\""  ≠  <<<E⏎\"⏎E
        'é'  ≡  "\u{E9}"  ≠  "\xE9"
        ''  ≡  ""  ≡  <<<E⏎E  ≠  ' '
        "a$b c"  ≡  "a{$b} c"  ≡  <<<E⏎ a$b c⏎ E  ≠  'a$b c'  ≠  "a$b  c"  ≠  "a\$b c"  ≠  `a$b c`
        "$a->b"  ≡  "{$a->b}"  ≠  "{$a}->b"
        "$a[k]"  ≡  "{$a['k']}"  ≠  "{$a[k]}"
        "$a"  ≡  "${a}"  ≠  $a
        A::B  ≠  (A)::B
        255  ≡  0xFF  ≡  0377  ≡  2_55  ≠  255.0  ≠  '255'
        .5  ≡  0.50  ≡  5E-1  ≠  5
        null  ≡  NULL  ≠  false
        (int) $a  ≡  (INTEGER)($a)  ≠  (float) $a
        $a != $b  ≡  $a <> $b  ≠  $a !== $b
        [1, 'a' => [2]]  ≡  array(1, "a" => array(2,),)  ≠  [1, 'a' => 2]  ≠  [1, 'a', [2]]
        new A  ≡  new A()  ≡  (NEW A())  ≠  new A(1)  ≠  A()
        (new A)->b()  ≡  new A()->b()
        new (a())  ≠  new a()
        $a->f()  ≡  ($a)->f()  ≠  ($a->f)()  ≠  $a?->f()  ≠  $a::f()
        $a + $b*$c  ≡  (($a) + ($b * $c))  ≠  ($a + $b) * $c
        !$a instanceof B  ≡  !($a instanceof B)  ≠  (!$a) instanceof B
        $a && $b  ≠  $a and $b
        match ($a) { 1, 2 => 3 }  ≡  match ($a) { 1, 2, => 3, }  ≠  match ($a) { 1 => 3 }
    "#;
    check(PATHS, "<?php\nfunction run() {\nreturn …;\n}\n", table);
}

#[test]
fn methods_and_their_names() {
    let table = r#"
        function f() { $this->f(); }  ≡  /** Doc. */ function g() { $this->g(); }  ≠  function g() { $this->f(); }
        function f() { self::f(); }  ≡  function g() { self::g(); }  ≠  function g() { static::g(); }
        function f() { $a->f(); f(); }  ≡  function g() { $a->f(); f(); }  ≠  function g() { $a->g(); f(); }
            ≠  function g() { $a->f(); g(); }
        public const F = 1;  ≡  public const G = 1, H = 2;  ≠  private const F = 1;  ≠  public const int F = 1;
        public static function f() {}  ≡  STATIC public function f() {}  ≠  public function f() {}
            ≠  private static function f() {}
        #[A] #[B(1)] function f() {}  ≡  #[A(), B(1),] function f() {}  ≠  #[A] #[B(2)] function f() {}
            ≠  #[B(1)] #[A] function f() {}
        /** @Route("/a", name="b") */ function f() {}  ≡  /**⏎ * Shows it.⏎ * @Route(⏎ *   "/a",⏎ *   name="b")⏎ */ function f() {}
            ≠  /** @Route("/ a", name="b") */ function f() {}  ≠  function f() {}
        /** Lists. @Can("a") */ function f() {}  ≡  /** Ask @Ann. @Can ("a") */ function f() {}  ≠  /** Lists. @Can("b") */ function f() {}
        /** @GET */ function f() {}  ≠  /** @POST */ function f() {}  ≠  /** @test */ function f() {}
        /** @dataProvider a */ function f() {}  ≠  /** @dataProvider b */ function f() {}
        function f(public $a) {}  ≠  function f($a) {}  ≠  function f(final public $a) {}
        function f() {}  ≡  public function f() {}  ≡  /** @return void⏎ * @TODO Ask. */ function f() {}  ≠  function f(): void {}  ≠  function &f() {}
    "#;
    check_symbol(PATHS, 2, Watch::Default, "<?php\nclass A {\n…\n}\n", table);
}

#[test]
fn types_watch_all_but_bodies() {
    let table = "
        class A { function f(A $a) { b(); } }  ≡  class B { function f(B $a) { c(); } }  ≠  class B { function f(A $a) {} }
        class A { var $a = 1; }  ≡  class A { public $a = 1; }  ≠  class A { public $a = 2; }
        class A { use B; }  ≠  class A { use C; }  ≠  final class A { use B; }  ≠  trait A { use B; }
        enum A { case B; case C; }  ≠  enum A { case C; case B; }
    ";
    check(PATHS, "<?php\n…\n", table);
    check_symbol(PATHS, 1, Watch::All, "<?php class A { function f() { … } }\n", "b();  ≠  c();");
}

#[test]
fn what_the_grammar_misreads() {
    let table = r"
        class A { use B, C\D { B::f insteadof C\D; } }  ≠  class A { use B, C\D { B::f insteadof E\D; } }
        class A { use B, C, D { B::f insteadof C, D; } }  ≠  class A { use B, C, D { B::f insteadof E, D; } }
    ";
    check(PATHS, "<?php\ndeclare(ticks=1, strict_types=1);\nuse X\\{Y, Z,};\n…\n", table);
}
