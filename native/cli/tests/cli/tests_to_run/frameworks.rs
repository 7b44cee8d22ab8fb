//! Tests that reach the change only through what a framework runs.

use super::{assert_tests, listed};
use crate::repo::Repo;
use crate::run::Json;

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
