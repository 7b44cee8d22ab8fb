//! Which tests `impact` lists, in which order, and why. Each fixture has tests that must stay out.

mod frameworks;

use crate::repo::Repo;
use crate::run::Json;

/// Changes the `100` in the file, and gives each listed test with its reason if it has one.
#[track_caller]
fn assert_tests(fixture: &str, file: &str, expected: &[&str]) {
    let repo = Repo::new(fixture);
    repo.replace(file, "100", "101");
    assert_eq!(listed(&repo, "impact"), expected);
}

fn listed(repo: &Repo, command: &str) -> Vec<String> {
    let impact = repo.json(command);
    let describe = |test: &serde_json::Value| match test["reason"].as_str() {
        Some(reason) => format!("{} {reason}", test.text("symbol")),
        None => test.text("symbol").to_owned(),
    };
    impact["tests"].items().iter().map(describe).collect()
}

const STORES: &str = "
    --- stores.py
    class Disk:
        def wipe(self):
            return 100

    class Memory:
        def wipe(self):
            return 200

    def reset(stores):
        stores.pop().wipe()
    --- tests/test_stores.py
    from stores import Disk, Memory, reset

    def test_by_name():
        reset(make(Disk))

    def test_other_class():
        reset(make(Memory))

    def test_proven():
        Disk().wipe()

    def test_never_wipes():
        Disk()
";

#[test]
fn a_call_with_no_known_target_counts_for_tests_that_reach_the_class_and_comes_last() {
    let repo = Repo::new(STORES);
    repo.write("app.py", "from stores import Disk\ndef clear():\n    Disk().wipe()\n");
    repo.commit("Use the disk");
    repo.replace("stores.py", "100", "101");
    let guess = "function:test_by_name reaches a use of wipe with no known target at stores.py:10";
    assert_eq!(listed(&repo, "impact"), ["function:test_proven", guess]);
    assert_eq!(listed(&repo, "impact --hide-likely"), ["function:test_proven"]);
    assert_eq!(listed(&repo, "impact --limit 1"), ["function:test_proven"]);
    assert_eq!(repo.json("impact --limit 1")["total_tests"], 2);
    let printed = repo.run("impact --tests-for pytest").success().stdout;
    assert_eq!(printed, "tests/test_stores.py::test_by_name tests/test_stores.py::test_proven\n");
}

#[test]
fn an_override_counts_only_for_tests_that_reach_its_class() {
    let fixture = "
        --- fields.py
        class Field:
            def clean(self): ...
            def check(self):
                self.clean()

        class Date(Field):
            def clean(self):
                return 100

        class Text(Field): ...
        --- test_fields.py
        from fields import Date, Text

        def test_date():
            Date().check()

        def test_text():
            Text().check()
    ";
    assert_tests(fixture, "fields.py", &["function:test_date"]);
}

#[test]
fn an_interface_s_implementation_counts_though_a_container_makes_it() {
    let fixture = "
        --- Clock.java
        interface Clock { int now(); }
        class Wall implements Clock { public int now() { return 100; } }
        class Wiring { Clock clock() { return new Wall(); } }
        --- test/ClockTest.java
        class ClockTest {
            Clock clock;
            @Test void ticks() { clock.now(); }
            @Test void isThere() {}
        }
    ";
    assert_tests(fixture, "Clock.java", &["method:ClockTest.ticks"]);
}

#[test]
fn a_receiver_that_is_only_partly_known_may_be_of_another_class() {
    let fixture = "
        --- access.py
        class Forced:
            def admit(self): ...

        class Token:
            def admit(self):
                return 100

        def again(token: Token):
            token.admit()

        class Request:
            def __init__(self, guards=None):
                self.guards = guards or ()
                if self.is_forced:
                    self.guards = (Forced(),)

            def user(self):
                for guard in self.guards:
                    guard.admit()
        --- test_access.py
        from access import Request, Token

        def test_token():
            Request(configured(Token)).user()

        def test_nobody():
            Request().user()
    ";
    let guess = "function:test_token reaches a use of admit with no known target at access.py:19";
    assert_tests(fixture, "access.py", &[guess]);
    let doubt = &Repo::new(fixture).json("references Token.admit")["doubt"];
    assert_eq!(doubt.column("label"), ["1 call with no known target"]);
}

#[test]
fn a_getter_is_reached_by_reads_also_through_a_module_that_passes_them_on() {
    let fixture = "
        --- options.py
        class Options:
            @property
            def LIMIT(self):
                return 100

            def describe(self):
                return self.LIMIT

        _options = Options()

        def summary():
            return _options.describe()

        def __getattr__(name):
            return getattr(_options, name)
        --- test_options.py
        import options

        def test_limit():
            assert options.LIMIT

        def test_other():
            assert options.COLOUR
    ";
    let guess =
        "function:test_limit reaches a use of LIMIT with no known target at test_options.py:4";
    assert_tests(fixture, "options.py", &[guess]);
}

#[test]
fn set_up_code_is_not_listed_but_the_tests_that_it_serves_are() {
    let fixture = "
        --- shop.py
        def fee():
            return 100
        --- tests/conftest.py
        import pytest
        from shop import fee

        @pytest.fixture
        def test_till():
            return fee()
        --- tests/base.py
        from unittest import TestCase
        from shop import fee

        class Base(TestCase):
            def setUp(self):
                fee()
        --- tests/test_shop.py
        from unittest import TestCase
        from shop import fee
        from tests.base import Base

        class Cart(Base):
            def test_sums(self): ...

        class Plain(TestCase):
            def setup_user(self):
                fee()

            def test_with_user(self):
                def test_view():
                    fee()
                self.setup_user()

        class Apart(TestCase):
            def test_nothing(self): ...

        def test_opens(test_till): ...
    ";
    let expected = ["method:Cart.test_sums", "method:Plain.test_with_user", "function:test_opens"];
    assert_tests(fixture, "shop.py", &expected);
}

#[test]
fn a_runner_is_also_given_the_classes_that_inherit_a_test() {
    let repo = Repo::new(
        "
        --- shop.py
        def fee():
            return 100
        --- tests/test_base.py
        from shop import fee

        class TestAnyTill:
            def test_fee(self):
                fee()
        --- tests/test_card.py
        from tests.test_base import TestAnyTill

        class TestCard(TestAnyTill): ...

        class TestOther:
            def test_nothing(self): ...
        ",
    );
    repo.replace("shop.py", "100", "101");
    let printed = repo.run("impact --tests-for pytest").success().stdout;
    assert_eq!(printed, "tests/test_base.py::TestAnyTill::test_fee tests/test_card.py::TestCard\n");
}

#[test]
fn a_file_whose_tests_are_no_symbols_is_listed_whole_and_a_helper_is_not() {
    let fixture = "
        --- fee.js
        export function fee() { return 100; }
        --- test/helpers.js
        import { fee } from '../fee.js';
        export const usual = fee();
        export function testFee() { fee(); }
        --- test/fee.test.js
        import { fee } from '../fee.js';
        for (const title of titles) it(title, () => fee());
        it('is named', () => {});
        --- test/other.test.js
        it('adds', () => {});
    ";
    assert_tests(fixture, "fee.js", &["module:fee.test"]);
}

#[test]
fn code_that_runs_on_loading_is_reached_by_the_tests_that_load_it() {
    let effect = "
        --- setup.js
        globalThis.fee = 100;
        --- shop.js
        import './setup.js';
        --- shop.test.js
        import './shop.js';
        it('sells', () => {});
        --- other.test.js
        it('adds', () => {});
    ";
    assert_tests(effect, "setup.js", &["module:shop.test loads setup.js"]);
    for code in ["os.environ['FEE'] = '100'", "def pytest_configure(config): config.fee = 100"] {
        let fixture = format!(
            "
            --- tests/web/conftest.py
            {code}
            --- tests/web/pages/test_home.py
            def test_home(): ...
            --- tests/test_other.py
            def test_other(): ...
            "
        );
        let expected = ["function:test_home loads tests/web/conftest.py"];
        assert_tests(&fixture, "tests/web/conftest.py", &expected);
    }
}

#[test]
fn another_library_behind_a_name_or_a_new_import_is_a_change() {
    let repo = Repo::new(
        "
        --- shop.py
        from json import dumps as encode

        def save():
            return encode(1)
        --- test_shop.py
        from shop import save

        def test_save():
            save()
        ",
    );
    repo.replace("shop.py", "json", "pickle");
    assert_eq!(repo.json("impact")["dependents"].column("symbol"), ["function:save"]);
    assert_eq!(listed(&repo, "impact"), ["function:test_save"]);
    repo.git("checkout .");
    repo.replace("shop.py", "from json", "import patches\nfrom json");
    assert_eq!(listed(&repo, "impact"), ["function:test_save loads shop.py"]);
}

#[test]
fn a_setting_leads_to_its_readers_and_configuration_is_not_traced() {
    let repo = Repo::new(
        "
        --- shop/settings.py
        PAGE_SIZE = 100
        --- shop/pages.py
        from django.conf import settings

        def size():
            return settings.PAGE_SIZE

        def colour():
            return settings.COLOUR
        --- vitest.config.ts
        export default { retry: 100 };
        --- src/prompt.md
        Write 100 words.
        --- docs/guide.md
        Read 100 words.
        ",
    );
    for file in ["shop/settings.py", "vitest.config.ts", "src/prompt.md", "docs/guide.md"] {
        repo.replace(file, "100", "101");
    }
    let impact = repo.json("impact");
    assert_eq!(impact["dependents"].column("symbol"), ["function:size"]);
    assert_eq!(
        impact["untraced"],
        serde_json::json!(["shop/settings.py", "src/prompt.md", "vitest.config.ts"])
    );
}
