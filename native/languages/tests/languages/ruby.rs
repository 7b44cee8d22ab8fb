//! What is a change in Ruby, and what is not.

use shadowgraph_syntax::Watch;

use crate::table::{check, check_symbol};

const PATHS: &[&str] = &["a.rb"];
const BODY: &str = "def run\n  …\nend\n";

#[test]
fn layout_blocks_and_parentheses() {
    let table = "
        a = b+c  ≡  a = b + # why⏎c;  ≡  a = (b + c)  ≠  a = b - c
        a⏎b  ≡  a; b  ≠  a b
        if a⏎b⏎end⏎c  ≡  if (a) then b end; c  ≠  if a⏎b⏎c⏎end
        f a, b  ≡  f(a, b,)  ≠  f(a(b))
        a.f  ≡  a.f()  ≡  a⏎.f  ≠  a&.f
        f  ≠  f()
        super  ≠  super()
        a.each { |b| c }  ≡  a.each do |b|⏎c⏎end  ≠  a.each { |b,| c }  ≠  a.each { |;b| c }
        f a { b }  ≠  f a do b end
        a + b * c  ≡  a + (b * c)  ≠  (a + b) * c
        a && b  ≠  a and b
        f(a: 1)  ≡  f(:a => 1)  ≡  f('a': 1)  ≡  f(:'a' => 1)  ≠  f('a' => 1)
        a = [1, 2]  ≡  a = [⏎1,⏎2,⏎]  ≠  a = [1]
    ";
    check(PATHS, BODY, table);
}

#[test]
fn literals() {
    let table = r##"
        "a\nb\n"  ≡  "a\012b\n"  ≡  "a\n" "b\n"  ≡  <<~E⏎  a⏎  b⏎E  ≠  <<~E⏎a⏎ b⏎E  ≠  'a\nb\n'
        'a'  ≡  "a"  ≡  %q(a)  ≡  %(a)  ≠  :a  ≠  `a`  ≠  /a/
        "a#{b}"  ≡  "a#{ b }"  ≠  'a#{b}'  ≠  "a #{b}"
        ["a", "b"]  ≡  %w[a b]  ≡  %w(a⏎b)  ≠  %i[a b]  ≠  %w[ab]
        [:a, :b?]  ≡  %i[a b?]  ≠  [:b?, :a]
        %r{a/b}  ≡  /a\/b/  ≠  %r{a\\/b}
        /a b/  ≡  %r{a b}  ≠  /a  b/  ≠  /a b/x
        1000  ≡  1_000  ≡  0x3E8  ≠  1000.0
    "##;
    check(PATHS, BODY, table);
}

#[test]
fn methods_and_their_names() {
    let table = "
        def f(a) = f(a)  ≡  def g(a) = g(a)  ≠  def g(a) = f(a)
        def f a⏎b⏎end  ≡  def g(a)⏎b⏎end  ≠  def f(a = 1)⏎b⏎end  ≠  def self.f(a)⏎b⏎end
        def f() self.f end  ≡  def g() self.g end  ≠  def g() a.g end
        def f; end  ≠  private def f; end  ≠  def f; end if a
        def f; end if a  ≡  def g; end if (a)  ≠  def f; end if b  ≠  def f; end unless a
        (B = []).freeze  ≡  (C = []).freeze  ≠  (B = []).dup
        def f; end  ≡  public⏎def f; end  ≠  private⏎def f; end  ≠  def f; end⏎private :f
            ≠  class << self⏎def f; end⏎end  ≠  sig { void }⏎def f; end
        delegate :f, to: :a  ≡  delegate :g, :h, to: :a  ≠  delegate :f, to: :b
        def_delegators :@a, :f  ≡  def_delegators :@a, :g, :h  ≠  def_delegators :@b, :f
        attr_reader :f  ≡  attr_reader :g, :h  ≠  attr_accessor :f
    ";
    check_symbol(PATHS, 2, Watch::Default, "class A\n  …\nend\n", table);
}

#[test]
fn classes_watch_all_but_bodies() {
    let table = "
        class A⏎def f() = b⏎end  ≡  class B⏎def f() = c⏎end  ≠  class A⏎def f(a) = b⏎end
        class A⏎include B⏎end  ≠  class A⏎prepend B⏎end  ≠  class A < C⏎include B⏎end  ≠  module A⏎include B⏎end
    ";
    check(PATHS, "…\n", table);
    check_symbol(PATHS, 1, Watch::All, "class A\ndef f() = …\nend\n", "b  ≠  c");
    let table = "# frozen_string_literal: true  ≡  #frozen-string-literal:true  ≠  # Why.";
    check_symbol(PATHS, 0, Watch::Default, "…\nrun\n", table);
}

#[test]
fn a_heredoc_that_ends_the_file_without_a_line_end_keeps_its_released_fingerprint() {
    let found = crate::table::symbols("a.rb", "A = <<~X\n  a\nX").unwrap();
    assert!(found[1].fingerprint.to_string().starts_with("495885fe182fa125"));
}
