//! Which tests `impact` lists, in which order, and why. Each fixture has tests that must stay out.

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

const SITE: &str = r#"
    --- shop/settings.py
    MIDDLEWARE = ["shop.guards.audit"]
    --- shop/guards.py
    def audit(get_response):
        return "audited"
    --- shop/tags.py
    from django import template

    register = template.Library()

    @register.simple_tag(name="price")
    def price_tag():
        return "priced"

    def shout():
        return "shouted"

    def spare():
        return "spared"
    --- shop/templates/books.html
    <p>{{ title|shout }}</p> spare
    --- shop/management/commands/restock.py
    from django.core.management import BaseCommand

    class Command(BaseCommand):
        def handle(self):
            return "restocked"
    --- shop/urls.py
    from django.urls import path, reverse
    from django.views.generic import ListView

    class Books(ListView):
        def get_queryset(self):
            return "queried"

    def home(request):
        return reverse("books")

    def moved(request): ...

    def about(request):
        return "described"

    urlpatterns = [path("books/", Books.as_view(), name="books"), path("", home)]
    urlpatterns += [path("old/", moved), path("about/", about)]
    --- tests/test_site.py
    from django.core.management import call_command

    def test_books(client):
        client.get("/books/")

    def test_home(client):
        client.get("/")

    def test_followed(client):
        client.get("/old/", follow=True)

    def test_restock():
        call_command("restock")
"#;

#[test]
fn what_a_framework_runs_is_reached_by_the_tests_that_may_make_it_do_so() {
    let repo = Repo::new(SITE);
    let requesters = |reason: &str| {
        ["books", "home", "followed"].map(|name| format!("function:test_{name} {reason}")).to_vec()
    };
    let followed =
        "function:test_followed reaches a request with no known route at tests/test_site.py:10";
    let hooked = "function:test_followed may run Books.get_queryset without naming it";
    for (file, word, expected) in [
        ("urls.py", "queried", vec!["function:test_books".to_owned(), hooked.to_owned()]),
        ("urls.py", "described", vec![followed.to_owned()]),
        ("guards.py", "audited", requesters("makes a request, which may use MIDDLEWARE")),
        ("tags.py", "priced", requesters("makes a request, which may use price_tag")),
        ("tags.py", "shouted", requesters("makes a request, and a template names shout")),
        ("tags.py", "spared", Vec::new()),
        ("management/commands/restock.py", "restocked", vec!["function:test_restock".to_owned()]),
    ] {
        repo.replace(&format!("shop/{file}"), word, "changed");
        assert_eq!(listed(&repo, "impact"), expected, "{word}");
        repo.git("checkout .");
    }
}

#[test]
fn a_library_s_hook_leads_to_its_class_and_a_stray_request_is_a_blind_spot() {
    let blast = Repo::new(SITE).json("blast Books.get_queryset --depth 3 --direction dependents");
    let dependents = &blast["dependents"];
    assert_eq!(dependents.symbol("class:Books")["confidence"], "likely");
    assert_eq!(dependents.symbol("function:test_books")["depth"], 3);
    let strays = blast["doubt"].items().iter().find(|it| it["kind"] == "unknown_call").unwrap();
    assert_eq!(strays["places"].column("reason"), ["the address of this request is not known"]);
}

#[test]
fn changing_a_path_or_a_prefix_shows_the_requests_that_no_longer_arrive() {
    let repo = Repo::new(
        r#"
        --- main.py
        from fastapi import FastAPI
        import books

        app = FastAPI()
        app.include_router(books.router, prefix="/api")
        --- books.py
        from fastapi import APIRouter

        router = APIRouter()

        @router.get("/books")
        def list_books(): ...

        @router.get("/shelves")
        def list_shelves(): ...
        --- web/books.ts
        export const books = () => fetch("/api/books");
        export const shelves = () => fetch("/api/shelves");
        "#,
    );
    for (file, old, new, expected) in [
        ("books.py", "/books", "/titles", &["function:books"][..]),
        ("main.py", "/api", "/v2", &["function:books", "function:shelves"]),
    ] {
        repo.replace(file, old, new);
        let impact = repo.json("impact");
        let clients = impact["dependents"].items().iter().filter(|it| it["file"] == "web/books.ts");
        assert_eq!(Vec::from_iter(clients.map(|it| it.text("symbol"))), expected, "{file}");
        repo.git("checkout .");
    }
}

#[test]
fn what_is_registered_with_an_object_is_reached_through_that() {
    let commands = "
        --- cli.py
        import click

        @click.group()
        def main(): ...

        @main.command()
        def restock():
            return 100
        --- test_cli.py
        from cli import main

        def test_restock(runner):
            runner.invoke(main, ['restock'])

        def test_nothing(): ...
    ";
    assert_tests(
        commands,
        "cli.py",
        &["function:test_restock uses main, which is set up by restock"],
    );
    let defaults = r#"
        --- go.mod
        module shop
        --- fee.go
        package shop
        var Fee func() int
        func usual() int { return 100 }
        func init() { Fee = usual }
        --- fee_test.go
        package shop
        func TestFee(t *testing.T) { Fee() }
        func TestNothing(t *testing.T) {}
    "#;
    assert_tests(defaults, "fee.go", &["function:TestFee uses Fee, which is set up by init"]);
}

#[test]
fn a_request_reaches_what_a_container_makes_for_it() {
    let repo = Repo::new(
        r#"
        --- Web.java
        import org.springframework.web.bind.annotation.*;
        @RestController
        class Books {
            Books() { System.out.println("made"); }
            @GetMapping("/books") String list() { return ""; }
        }
        @RestController
        class Shelves {
            @GetMapping("/shelves") String list() { return ""; }
        }
        @Component
        class Audit extends OncePerRequestFilter {
            @Override void doFilterInternal() { System.out.println("filtered"); }
        }
        --- test/WebTest.java
        class WebTest {
            @Test void books() { mvc.perform(get("/books")); }
            @Test void shelves() { mvc.perform(get("/shelves")); }
            @Test void nothing() {}
        }
        "#,
    );
    for (word, expected) in [("made", &["books"][..]), ("filtered", &["books", "shelves"])] {
        repo.replace("Web.java", word, "changed");
        let expected = Vec::from_iter(expected.iter().map(|name| format!("method:WebTest.{name}")));
        assert_eq!(repo.json("impact")["tests"].column("symbol"), expected, "{word}");
        repo.git("checkout .");
    }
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

#[test]
fn a_suite_s_set_up_a_registry_and_a_macro_s_tests_are_followed() {
    let set_up = "
        --- fee.js
        export function fee() { return 100; }
        --- jest.setup.js
        import { fee } from './fee.js';
        beforeEach(() => fee());
        --- other.test.js
        it('adds', () => {});
    ";
    assert_tests(set_up, "fee.js", &["module:other.test loads jest.setup.js"]);
    let registry = "
        --- formats.py
        WRITERS = {}

        def register(writer):
            WRITERS[writer.__name__] = writer

        @register
        def csv():
            return 100

        def write(kind):
            WRITERS[kind]()
        --- test_formats.py
        from formats import write

        def test_csv():
            write('csv')

        def test_nothing(): ...
    ";
    assert_tests(
        registry,
        "formats.py",
        &["function:test_csv uses WRITERS, which is set up by csv"],
    );
    let made = r#"
        --- Cargo.toml
        [package]
        name = "shop"
        --- src/lib.rs
        fn fee() -> u32 { 100 }
        #[cfg(test)]
        mod tests {
            use super::fee;
            cases!(is_charged, fee());
            #[test]
            fn is_there() {}
        }
    "#;
    assert_tests(made, "src/lib.rs", &["namespace:tests"]);
}

#[test]
fn a_function_that_only_a_framework_can_call_says_why() {
    let repo = Repo::new(
        "
        --- auth.ts
        import { Base, pipe } from 'library';
        export class Token extends Base('jwt') { validate() {} }
        export class Audit { invoke() {} }
        export class Plain { spare() {} }
        const options = { explain: () => 1 };
        export function start() { pipe(options, Audit, new Plain()); }
        --- show.py
        from library import shows

        @shows.register
        def show_number(): ...

        def unused(): ...
        ",
    );
    for (target, reason) in [
        ("Token.validate", Some("its class inherits from a library's Base, which may call it")),
        ("Audit.invoke", Some("no code creates its class, so a container may, and call it")),
        ("options.explain", Some("its object is handed to other code, which may call it")),
        ("show_number", Some("a decorator or an annotation may register it")),
        ("Plain.spare", None),
        ("unused", None),
    ] {
        let found = repo.json(&format!("references {target}"));
        assert_eq!(found["doubt"][0]["places"][0]["reason"].as_str(), reason, "{target}");
    }
}
