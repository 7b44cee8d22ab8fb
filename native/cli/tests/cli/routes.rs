//! Routes as symbols: `routes`, `find`, `orient`, and the notes on them.

use insta::assert_snapshot;
use serde_json::json;
use shadowgraph_engine::api::ReplaceRequest;

use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

const SHOP: &str = r#"
    --- main.py
    from fastapi import FastAPI
    import books

    app = FastAPI()
    app.include_router(books.router, prefix="/api")
    --- access.py
    def signed_in(): ...
    def is_admin(): ...
    --- books.py
    from fastapi import APIRouter, Depends
    from access import is_admin, signed_in

    router = APIRouter(prefix="/books")

    @router.get("/")
    def list_books(shelf):
        return sorted(book.title for book in shelf.books if book.is_listed)

    @router.delete("/{id}", dependencies=[Depends(signed_in)])
    def remove_book(id, shelf):
        shelf.books = [book for book in shelf.books if book.id != id]
        return shelf.save(reason="removed")
    --- web/books.ts
    export function remove(id: number) {
      return fetch(`/api/books/${id}`, { method: "DELETE" });
    }
"#;

const EXPRESS: &str = r#"
    --- app.js
    const express = require("express");
    const app = express();
    function signedIn(request, response, next) { next(); }
    function list(request, response) { response.json([]); }
    app.get("/books", signedIn, list);
    app.post("/books", (request, response) => response.status(201).end());
"#;

const REMOVAL: &str = "DELETE /api/books/{id}";

fn note_on(repo: &Repo, route: &str) -> String {
    repo.add(&format!("'{route}'"), "Why.")
}

#[test]
fn routes_are_listed_with_their_full_paths_handlers_and_guards() {
    let repo = Repo::new(SHOP);
    assert_snapshot!(repo.run("routes"), @"
    GET     /api/books/  list_books  books.py:6
              handler  books.py#function:list_books
    DELETE  /api/books/{id}  remove_book  books.py:10
              handler  books.py#function:remove_book
              guards   signed_in

    2 routes
    hint: Routes that a library, generated code or your own wrapper adds are not listed.
    [exit 0]
    ");
    let route = json!({
        "method": "DELETE",
        "path": "/api/books/{id}",
        "name": "remove_book",
        "target": "books.py#route:DELETE /api/books/{id}",
        "file": "books.py",
        "line": 10,
        "handlers": ["books.py#function:remove_book"],
        "guards": [{ "name": "signed_in", "targets": ["access.py#function:signed_in"], "conditional": false }],
        "framework": "fastapi",
        "test": false,
    });
    assert_eq!(repo.json("routes --matching delete")["routes"], json!([route]));
    assert_eq!(repo.json("routes web")["total"], 0);
}

#[test]
fn guards_that_the_route_above_has_too_are_not_repeated() {
    let repo = Repo::new(EXPRESS);
    repo.replace("app.js", "app.get", "app.use(cors(), json(), log, limit);\napp.get");
    let listing = repo.run("routes").to_string();
    assert_mentions(&listing, "guards   cors(), json(), log, limit, signedIn\n");
    assert_mentions(&listing, "guards   the first 4 above\n");
}

#[test]
fn constants_are_filled_into_paths_in_each_language() {
    let repo = Repo::new(
        r#"
        --- Paths.cs
        static class Paths { public const string Base = "cs"; public const string One = Base + "/one"; }
        --- OneController.cs
        class OneController : ControllerBase { [HttpGet(Paths.One)] public void Read() {} }
        --- Paths.java
        class Paths { static final String BASE = "/java"; }
        --- One.java
        import org.springframework.web.bind.annotation.*;
        class One { @GetMapping(Paths.BASE + "/one") void read() {} }
        --- one.go
        package one
        const base = "/go"
        func add(r *Engine) { r.GET(base+"/one", add) }
        --- one.php
        <?php use Symfony\Route; class One { const PATH = '/php'; #[Route(self::PATH)] function read() {} }
        --- one.rs
        const PATH: &str = "/rust";
        fn add() { Router::new().route(PATH, get(add)); }
        "#,
    );
    let listed = repo.json("routes");
    let paths: Vec<&str> = listed["routes"].items().iter().map(|it| it.text("path")).collect();
    assert_eq!(paths, ["/cs/one", "/go/one", "/java/one", "/php", "/rust"]);
}

#[test]
fn a_path_at_which_only_a_test_mounts_a_router_is_listed_on_request() {
    let repo = Repo::new(SHOP);
    let mounting =
        "from fastapi import FastAPI\nimport books\nFastAPI().include_router(books.router)\n";
    repo.write("a_test.py", mounting);
    assert_eq!(repo.json("routes")["total"], 2);
    assert_eq!(repo.json("routes --tests")["total"], 4);
    assert_eq!(repo.json("routes")["routes"][0]["target"], "books.py#route:GET /api/books/");
}

#[test]
fn find_and_blast_know_routes_and_cross_to_another_language() {
    let repo = Repo::new(SHOP);
    assert_mentions(&repo.json("find api/books").to_string(), "route:DELETE /api/books/{id}");
    for changed in ["remove_book", "signed_in"] {
        assert_mentions(&repo.json(&format!("blast {changed}")).to_string(), "web/books.ts");
    }
    assert!(!repo.json("blast list_books").to_string().contains("web/books.ts"));
}

#[test]
fn middleware_that_a_route_names_by_an_alias_has_that_route_as_a_dependent() {
    let repo = Repo::new(
        r#"
        --- app/Http/Kernel.php
        <?php
        use Illuminate\Foundation\Http\Kernel as Base;
        class HasRole { public function handle() {} }
        class Kernel extends Base { protected $routeMiddleware = ['role' => HasRole::class]; }
        --- routes/web.php
        <?php
        Route::get('stats', fn () => 1)->middleware('role:admin');
        Route::get('about', fn () => 2);
        "#,
    );
    let references = repo.json("references HasRole.handle").to_string();
    assert_mentions(&references, "route:GET /stats");
    assert!(!references.contains("/about"));
}

#[test]
fn a_note_on_a_route_is_stale_when_its_handler_or_guard_changes() {
    for (old, new) in [("!= id", "== id"), ("Depends(signed_in)", "Depends(is_admin)")] {
        let repo = Repo::new(SHOP);
        let (id, other) = (note_on(&repo, REMOVAL), note_on(&repo, "GET /api/books/"));
        repo.replace("books.py", old, new);
        assert_eq!(repo.state(&id), format!("stale books.py#route:{REMOVAL}"));
        assert_eq!(repo.state(&other), "valid books.py#route:GET /api/books/");
    }
}

#[test]
fn a_note_on_a_call_that_adds_a_route_watches_that_call() {
    let repo = Repo::new(EXPRESS);
    let (named, inline) = (note_on(&repo, "GET /books"), note_on(&repo, "POST /books"));
    repo.replace("app.js", "json([])", "json([1])");
    repo.replace("app.js", "201", "204");
    assert_eq!(repo.state(&named), "valid app.js#route:GET /books");
    assert_eq!(repo.state(&inline), "stale app.js#route:POST /books");
    repo.replace("app.js", "signedIn, list", "list");
    assert_eq!(repo.state(&named), "stale app.js#route:GET /books");
}

#[test]
fn a_note_follows_its_route_to_another_file() {
    let repo = Repo::new(SHOP);
    let id = note_on(&repo, REMOVAL);
    let source = repo.read("books.py");
    let (kept, moved) = source.split_at(source.find("@router.delete").unwrap());
    repo.write("books.py", kept);
    let imports =
        "from fastapi import Depends\nfrom access import signed_in\nfrom books import router\n";
    repo.write("removal.py", format!("{imports}\n{moved}"));
    assert_eq!(repo.state(&id), format!("valid removal.py#route:{REMOVAL}"));
}

#[test]
fn a_note_follows_its_route_to_another_prefix() {
    let repo = Repo::new(SHOP);
    let id = note_on(&repo, REMOVAL);
    assert_eq!(repo.state(&id), format!("valid books.py#route:{REMOVAL}"));
    repo.replace("main.py", "/api", "/v2");
    assert_eq!(repo.state(&id), "valid books.py#route:DELETE /v2/books/{id}");
}

#[test]
fn an_update_equals_a_cold_index_when_another_file_changes_a_prefix() {
    let repo = Repo::new(SHOP);
    let answers =
        |repo: &Repo| ["routes", "symbols", "references books.py:10"].map(|it| repo.json(it));
    let mut before = answers(&repo);
    let edits = [
        ("main.py", "\"/api\"", "\"/v2\""),
        ("main.py", "\"/v2\"", "load().api_prefix"),
        ("access.py", "def signed_in", "api_prefix = '/api'\ndef signed_in"),
        ("main.py", "app.include_router", "print"),
    ];
    for (path, old, new) in edits {
        repo.replace(path, old, new);
        repo.commit("Change the prefix");
        let updated = answers(&repo);
        assert_ne!(updated[0], before[0], "{new}");
        assert_eq!(updated, answers(&repo.clone_with("")), "{new}");
        before = updated;
    }
}

/// Without the framework's name, no route is found, as in a release that knew of none.
#[test]
fn finding_routes_changes_the_status_of_no_other_note() {
    let repo = Repo::new(
        r#"
        --- site.js
        // A plain object.
        const site = make();
        function list(request, response) { response.json([]); }
        function setUp() { site.get("/authors", (request, response) => response.end()); }
        site.get("/books", (request, response) => list(request, response));
        "#,
    );
    let notes = ["site.js", "site.js#module:site", "list", "setUp"].map(|it| repo.add(it, "Why."));
    let states = || notes.each_ref().map(|id| repo.state(id));
    let before = states();
    assert_eq!(repo.json("routes")["total"], 0);
    repo.replace("site.js", "A plain object", "An express application");
    assert_eq!(repo.json("routes")["total"], 2);
    assert_eq!(states(), before);

    repo.replace("site.js", "response.end()", "response.end(1)");
    assert_eq!(repo.state(&notes[3]), "stale site.js#function:setUp");
}

#[test]
fn replacing_a_route_is_refused_and_replacing_its_handler_is_not() {
    let repo = Repo::new(SHOP);
    let replace = |target: &str| {
        let (target, code, thought) =
            (target.into(), "def remove_book(id): ...".into(), "Why.".into());
        repo.open().replace(ReplaceRequest { target, code, thought, ..ReplaceRequest::default() })
    };
    assert_mentions(&replace(REMOVAL).unwrap_err().to_string(), "is a route");
    repo.assert_clean();
    assert_eq!(replace("remove_book").unwrap().target, "books.py#function:remove_book");
    assert_eq!(repo.json("routes")["total"], 2);
}

#[test]
fn a_listener_is_referred_to_at_the_line_of_its_event() {
    let repo = Repo::new(
        "
        --- Sold.java
        package shop;

        public class Sold {}
        --- Stock.java
        package shop;
        import org.springframework.context.event.EventListener;
        class Stock { @EventListener void reduce(Sold event) {} }
        ",
    );
    let reference = &repo.json("references Stock.reduce")["references"][0];
    assert_eq!((reference.text("file"), &reference["line"]), ("Sold.java", &json!(3)));
}

#[test]
fn orient_counts_routes_and_names_models_and_jobs() {
    let repo = Repo::new(SHOP);
    repo.write("models.py", "class Book(Base):\n    __tablename__ = 'books'\n");
    repo.write("jobs.py", "from celery import shared_task\n@shared_task\ndef reindex(): ...\n");
    let application = &repo.json("orient")["application"];
    assert_eq!(application["routes"], json!([{ "prefix": "/api", "routes": 2 }]));
    assert_eq!(application["models"], json!(["models.py#class:Book"]));
    assert_eq!(application["jobs"], json!(["jobs.py#function:reindex"]));
}

#[test]
fn a_description_is_neither_boilerplate_nor_an_instruction() {
    let repo = Repo::new(SHOP);
    for (readme, description) in [
        (
            "# A Small Book Shop\n\n## Use\n\nFork it and then add your books.",
            json!("A Small Book Shop"),
        ),
        (
            "# Shop\n\n<!--\n\nKeep this file very short.\n\n-->\n\n[Shop](https://a.b) sells used books.",
            json!("Shop sells used books."),
        ),
        (
            "# Shop\n\n> ### It sells used books.\n\nPull requests are very welcome.",
            json!("It sells used books."),
        ),
        (
            "# Shop\n\n## Status\n\nAll tests pass today.\n\n## About\n\nIt sells used books.",
            json!("It sells used books."),
        ),
        ("This is a Next.js project bootstrapped with `create-next-app`.", json!(null)),
    ] {
        repo.write("README.md", readme);
        assert_eq!(repo.json("orient")["description"], description, "{readme}");
    }
}

#[test]
fn a_generated_client_does_not_use_up_the_depth() {
    let repo = Repo::new(SHOP);
    repo.write_files(
        r#"
        --- web/sdk.ts
        // Code generated by a tool. DO NOT EDIT.
        function send() { return fetch("/api/books/"); }
        export function listBooks() { return send(); }
        --- web/shelf.ts
        import { listBooks } from "./sdk";
        export function showShelf() { return listBooks(); }
        export function showPage() { return showShelf(); }
        "#,
    );
    let blast = repo.json("blast list_books --direction dependents");
    assert_eq!(
        blast["dependents"].column("symbol"),
        ["route:GET /api/books/", "function:showShelf"]
    );
    assert_eq!(blast["collapsed"], 2);
}

#[test]
fn putting_a_route_before_one_that_it_hides_is_a_change() {
    let repo = Repo::new("");
    let write = |paths: [&str; 3]| {
        let routes = paths.map(|path| format!("app.get('{path}', show);\n")).concat();
        repo.write("app.js", format!("const app = require('express')();\n{routes}"));
    };
    write(["/about", "/books/new", "/books/:id"]);
    repo.commit("Serve books");
    write(["/books/new", "/books/:id", "/about"]);
    assert_eq!(repo.json("impact")["changed"], json!([]));
    write(["/about", "/books/:id", "/books/new"]);
    let changed = repo.json("impact")["changed"].column("symbol");
    assert_eq!(changed, ["route:GET /books/{id}", "route:GET /books/new"]);
}

#[test]
fn a_request_that_fits_too_many_routes_is_a_blind_spot_of_the_rest() {
    let repo = Repo::new("");
    let routes = (10..22).map(|n| format!("@app.get('/api/p{n}/list')\ndef list_{n}(): ...\n"));
    repo.write(
        "app.py",
        format!("from fastapi import FastAPI\napp = FastAPI()\n{}", String::from_iter(routes)),
    );
    repo.write("test_app.py", "def test_all(client, name):\n    client.get(f'/api/{name}/list')\n");
    repo.commit("Serve lists");
    repo.replace("app.py", "list_21(): ...", "list_21(): pass");
    let impact = repo.json("impact");
    assert_eq!(impact["tests"].column("symbol"), ["function:test_all"]);
    assert!(impact["doubt"].column("kind").contains(&"unknown_call".to_owned()));
}

#[test]
fn a_route_is_no_caller_of_what_other_code_gives_it() {
    let repo = Repo::new(SHOP);
    repo.replace("main.py", "prefix=\"/api\"", "prefix=\"/api\", dependencies=[Depends(is_admin)]");
    repo.replace("main.py", "import books", "import books\nfrom access import is_admin");
    repo.run("add is_admin 'For the whole API.' --severity critical --only-called-by main.py")
        .success();
    repo.run("add list_books 'Only over HTTP.' --severity critical --only-called-by main.py")
        .success();
    repo.run("check").success();
}

#[test]
fn each_route_that_is_listed_is_a_target() {
    let repo = Repo::new(
        r#"
        --- config/routes.rb
        Rails.application.routes.draw do
          resources :users, only: [] do
            member { get :following, :followers }
          end
        end
        --- api.py
        from flask_restx import Namespace, Resource

        awards = Namespace("awards")

        @awards.route("/<id>")
        @awards.param("id", "Which one")
        class Award(Resource):
            def delete(self, id): ...
        "#,
    );
    let routes = &repo.json("routes")["routes"];
    let paths = ["/awards/{id}", "/users/{id}/followers", "/users/{id}/following"];
    assert_eq!(routes.column("path"), paths);
    for route in routes.items() {
        let blast = repo.json(&format!("blast '{} {}'", route.text("method"), route.text("path")));
        assert_eq!((&blast["root"]["target"], &route["guards"]), (&route["target"], &json!([])));
    }
}
