//! `impact --tests-for`. The tests in `test/runners` hand its output to five of the runners.

use serde_json::json;

use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

const PYTEST: &str = "impact --tests-for pytest";
const SHOP: &str = "
    --- shop.py
    def fee():
        return 100

    def spare():
        return 200

    def main():
        return 300
    --- tests/test_shop.py
    from shop import fee

    def test_fee():
        fee()
";

#[test]
fn each_runner_gets_its_own_syntax_for_the_tests_of_its_own_language() {
    let repo = Repo::new(
        "
        --- src/main/java/shop/Fee.java
        package shop;
        public class Fee { static int of() { return 100; } }
        --- src/test/java/shop/FeeTest.java
        package shop;
        class FeeTest {
            @Test void charges() { Fee.of(); }
            @Test void isFree() {}
        }
        --- src/test/java/shop/CartTest.java
        package shop;
        class CartTest {
            @Nested class Full { @Test void sums() { Fee.of(); } }
        }
        --- src/test/java/shop/TillTest.java
        package shop;
        class TillTest {
            @BeforeEach void open() { Fee.of(); }
            @Test void closes() {}
        }
        --- Fee.cs
        namespace Shop;
        public class Fee { public static int Of() => 100; }
        --- FeeTests.cs
        namespace Shop;
        public class FeeTests { [Fact] public void Charges() { Fee.Of(); } }
        --- fee.php
        <?php function fee() { return 100; }
        --- tests/FeeTest.php
        <?php class FeeTest { public function testCharges() { fee(); } }
        --- fee.rb
        class Fee
          def self.of = 100
        end
        --- spec/fee_spec.rb
        RSpec.describe 'fees' do
          it('is free') { 0 }
          it('charges') { Fee.of }
        end
        ",
    );
    for file in ["src/main/java/shop/Fee.java", "Fee.cs", "fee.php", "fee.rb"] {
        repo.replace(file, "100", "101");
    }
    let maven = "'-Dtest=shop.CartTest*,shop.FeeTest#charges,shop.TillTest#closes' -Dsurefire.failIfNoSpecifiedTests=false";
    let dotnet = "--filter 'FullyQualifiedName=_|FullyQualifiedName~FeeTests&FullyQualifiedName~Charges|FullyQualifiedName=_'";
    for (runner, expected) in [
        ("maven", maven),
        (
            "gradle",
            "--tests 'shop.CartTest*' --tests shop.FeeTest.charges --tests shop.TillTest.closes",
        ),
        ("dotnet", dotnet),
        ("phpunit", r"--filter '^$|FeeTest::testCharges(?!\w)|^$'"),
        ("rspec", "spec/fee_spec.rb:3"),
        ("pytest", ""),
    ] {
        let printed = repo.run(&format!("impact --tests-for {runner}")).success().stdout;
        assert_eq!(printed.trim_end(), expected, "{runner}");
    }
}

#[test]
fn an_empty_list_is_explained_and_doubt_or_an_untraced_file_selects_everything() {
    let repo = Repo::new(SHOP);
    let after = |change: &dyn Fn()| {
        change();
        let run = repo.run(PYTEST).success();
        repo.git("stash --include-untracked");
        (run.stdout, run.stderr)
    };
    let (printed, said) = after(&|| repo.replace("shop.py", "100", "101"));
    assert_eq!((&*printed, &*said), ("tests/test_shop.py::test_fee\n", ""));
    let (printed, said) = after(&|| repo.replace("shop.py", "200", "201"));
    assert_eq!(printed, "");
    assert_mentions(&said, "No pytest test here reaches the change");
    let code = repo.read("shop.py");
    for (file, text, reason) in [
        (
            "shop.py",
            &*code.replace("300", "1"),
            "no test is known to reach the change, but some may",
        ),
        ("shop.py", "def fee(:\n", "shop.py could not be compared"),
        ("cart.html", "{{ cart }}", "cart.html changed, and is not traced"),
    ] {
        let (printed, said) = after(&|| repo.write(file, text));
        assert_eq!(printed, "--\n", "{reason}");
        assert_mentions(&said, &format!("all tests are selected: {reason}"));
    }
    assert_eq!(repo.run("impact --tests-for nose").status, Some(2));
    assert_eq!(repo.run(&format!("{PYTEST} --limit 3")).status, Some(2));
}

#[test]
fn no_limit_applies_and_a_very_long_list_names_files() {
    let repo = Repo::new(SHOP);
    let select = |count: usize| {
        let tests: String = (0..count).map(|n| format!("def test_{n}():\n    fee()\n")).collect();
        repo.write("tests/test_shop.py", format!("from shop import fee\n{tests}"));
        repo.commit("Test more");
        repo.replace("shop.py", "return 1", "return 11");
        repo.json(PYTEST)
    };
    assert_eq!(select(80)["arguments"].items().len(), 80);
    let long = select(400);
    assert_eq!((&long["arguments"], &long["tests"]), (&json!(["tests/test_shop.py"]), &json!(400)));
}

#[test]
fn a_tested_part_of_a_change_does_not_hide_the_doubt_about_another() {
    let repo = Repo::new(SHOP);
    repo.replace("shop.py", "100", "101");
    repo.replace("shop.py", "200", "201");
    assert_eq!(repo.run(PYTEST).stdout, "tests/test_shop.py::test_fee\n");
    repo.replace("shop.py", "300", "301");
    let run = repo.run(PYTEST);
    assert_eq!(run.stdout, "--\n");
    assert_mentions(&run.stderr, "no test is known to reach a part of the change");
}

#[test]
fn a_class_that_pytest_may_not_collect_is_named_by_its_file() {
    for header in ["class Checks(TestCaseMixin):", "class TestBase:\n    __test__ = False"] {
        let repo = Repo::new(SHOP);
        let test = format!("from shop import spare\n{header}\n    def test_it(self): spare()\n");
        repo.write("tests/test_more.py", test);
        repo.commit("Test more");
        repo.replace("shop.py", "200", "201");
        assert_eq!(repo.run(PYTEST).stdout, "tests/test_more.py\n", "{header}");
    }
}
