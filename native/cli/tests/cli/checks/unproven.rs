//! What only seems to keep a rule: a guard that may not run, routes that cannot be listed, and calls
//! that no name spells out.

use insta::assert_snapshot;

use crate::repo::Repo;
use crate::run::Json;

/// For each `TARGET CHECK`, its status and all that it found.
fn findings(repo: &Repo, rules: &[&str]) -> String {
    let mut lines = Vec::new();
    for rule in rules {
        let (target, check) = rule.split_once(' ').unwrap();
        let note = repo.json(&format!("add {target} Why. --kind constraint {check}"));
        let found = &note["checks"][0];
        lines.push(format!("{rule}: {}", found.text("status")));
        let places = ["offences", "blind_spots"].map(|key| found[key].column("message"));
        lines.extend(places.concat().iter().map(|message| format!("  {message}")));
    }
    lines.join("\n")
}

#[test]
fn a_guard_that_may_not_run_and_routes_that_are_not_listed_are_blind_spots() {
    let repo = Repo::new(
        r#"
        --- js/guards.js
        exports.admin = (request, response, next) => next();
        exports.dump = (request, response) => response.send(1);
        --- js/app.js
        const express = require("express");
        const board = require("bull-board");
        const { admin, dump } = require("./guards");
        const app = express();
        app.use(express.json());
        app.use("/admin", limit());
        app.use("/admin/dump", dump);
        app.use("/admin/queues", board.router());
        app.use("/admin/jobs", admin, board.router());
        app.use("/files", express.static("public"));
        function add(path, handler) { app.get(path, handler); }
        if (process.env.STAFF) {
          app.use("/admin", admin);
          app.get("/admin/inside", (request, response) => response.send(1));
        }
        app.get("/admin/after", (request, response) => response.send(1));
        --- py/urls.py
        from django.contrib import admin
        from django.urls import path
        from views import Early, Late, Second
        urlpatterns = [
            path("early/", Early.as_view()),
            path("late/", Late.as_view()),
            path("second/", Second.as_view()),
            path("admin/", admin.site.urls),
        ]
        --- py/views.py
        from django.contrib.auth.mixins import LoginRequiredMixin
        from django.views.generic import ListView, View
        class Early(LoginRequiredMixin, View): ...
        class Late(View, LoginRequiredMixin): ...
        class StaffView(LoginRequiredMixin, View): ...
        class Second(ListView, StaffView): ...
        --- rb/config/routes.rb
        Rails.application.routes.draw do
          resources :books, only: :index
          resources :carts, only: :index
          mount Sidekiq::Web => "/jobs"
        end
        --- rb/app/controllers/books_controller.rb
        class BooksController < ActionController::Base
          before_action :sign_in, unless: :robot?
          def index; end
        end
        --- rb/app/controllers/carts_controller.rb
        class CartsController < ActionController::Base
          before_action :sign_in
          def index; end
        end
        "#,
    );
    let rules = [
        "js --for-each route --matching /admin --must-use admin",
        "py --for-each route --must-use LoginRequiredMixin",
        "py --for-each route --must-use LoginRequiredMixin --except /admin --except Late",
        "rb --for-each route --must-use sign_in",
    ];
    assert_snapshot!(findings(&repo, &rules), @r#"
    js --for-each route --matching /admin --must-use admin: unknown
      js/app.js hands /admin/dump to code whose routes are not known, and they may not use admin
      js/app.js hands /admin/queues to code whose routes are not known, and they may not use admin
      add adds routes under / whose paths are not known, and they may not use admin
      GET /admin/after uses admin, but only under a condition
    py --for-each route --must-use LoginRequiredMixin: unknown
      ANY /late/ uses LoginRequiredMixin, but only after a base that does not hand calls on to it
      urlpatterns hands /admin to code whose routes are not known, and they may not use LoginRequiredMixin
    py --for-each route --must-use LoginRequiredMixin --except /admin --except Late: ok
    rb --for-each route --must-use sign_in: unknown
      GET /books uses sign_in, but only under a condition
      rb/config/routes.rb hands /jobs to code whose routes are not known, and they may not use sign_in
    "#);
    let listed = repo.json("routes --matching /books");
    assert_eq!(listed["routes"][0]["guards"][0]["conditional"], true);
}

const UNSPELT: &str = r#"
    --- cs/Money.cs
    public class Money {
        public static Money operator +(Money a, Money b) { Log.Sum(); return a; }
        public int this[int at] { get { Log.Item(); return at; } }
        public static implicit operator int(Money money) { Log.Number(); return 1; }
    }
    public class Box { public Box() { Log.Made(); } }
    public class AuditAttribute : System.Attribute {}
    public static class Log {
        public static void Sum() {} public static void Item() {} public static void Number() {}
        public static void Made() {} public static bool Split() => true;
    }
    --- cs/Till.cs
    public class Till {
        Box box;
        [Audit] Money Twice(Money a) => a + a;
        int First(Money a) => a[0];
        Box Returned() { return new(); }
        void Assigned() { box = new(); }
        void Passed() { Take(new()); }
        void Take(Box given) {}
        void Branches() {
    #if DEBUG
            if (box == null) {
    #else
            if (Log.Split()) {
    #endif
            }
        }
    }
    --- cpp/sum.cpp
    struct Sum { int operator+(int) { return system("a"); } };
    int next(Sum& sum) { return sum + 1; }
    --- rs/Cargo.toml
    [package]
    name = "sums"
    --- rs/src/lib.rs
    pub struct Sum;
    impl std::ops::Add for Sum { type Output = Sum; fn add(self, _: Sum) -> Sum { std::process::exit(1) } }
    pub fn both(a: Sum, b: Sum) { a + b; }
    --- swift/Coin.swift
    struct Coin: Equatable { static func == (a: Coin, b: Coin) -> Bool { abort() } }
    func has(coins: [Coin], coin: Coin) -> Bool { coins.contains(coin) }
    --- kt/Shelf.kt
    class Shelf {
        @JvmName("erase") fun purge() {}
        operator fun compareTo(other: Shelf) = 0
        operator fun iterator(): Iterator<Int> = TODO()
        fun tidy() {}
    }
    fun tidy() {}
    fun compare() = lib.get() < lib.get()
    fun loop() { for (item in lib.get()) {} }
    fun build() = lib.build { tidy() }
    fun plain() = tidy()
    --- kt/Old.java
    class Old { void run() { lib.Lib.get().erase(); } }
    --- py/stores.py
    import os
    from typing import Protocol
    class Store(Protocol):
        def wipe(self): ...
    class Memory(Store):
        def wipe(self): ...
    class Disk:
        def wipe(self): os.system("rm")
    def reset(store: Store): store.wipe()
    def direct(): Disk().wipe()
    def joined(suffix): getattr(os, "exec" + suffix)()
    --- py/test_stores.py
    from stores import Disk, reset
    def test_reset(): reset(Disk())
    --- ts/ports.ts
    export interface Mailer { post(): void }
    export type Clock = { tick(): void };
    export class Fake { post() {} tick() {} }
    export function notify(mailer: Mailer, clock: Clock) { mailer.post(); clock.tick(); }
    --- php/Prices.php
    <?php
    class Prices extends \Illuminate\Support\Facades\Facade {}
    class PriceList { function reprice() {} }
    function sale() { Prices::reprice(); }
    --- rb/cart.rb
    class Cart
      def +(other); end
    end
"#;

#[test]
fn calls_that_no_name_spells_out_do_not_pass() {
    let rules = [
        "Till.Twice --never-calls Log.Sum",
        "Till.First --never-calls Log.Item",
        "Till.First --never-calls Log.Number",
        "Till.First --never-calls Log.Sum",
        "Till --never-calls Log.Made",
        "Till.Branches --never-calls Log.Split",
        "Till.Twice --must-use AuditAttribute",
        "Till.Twice --must-use Audit",
        "cpp/sum.cpp#next --never-calls system",
        "both --never-calls process.exit",
        "has --never-calls abort",
        "has --never-calls Coin",
        "kt/Old.java --never-calls Shelf.purge",
        "compare --never-calls Shelf.compareTo",
        "loop --never-calls Shelf.iterator",
        "build --never-calls Shelf.tidy",
        "plain --never-calls Shelf.tidy",
        "reset --never-calls Disk.wipe",
        "reset --never-calls os.system",
        "joined --never-calls os.execv",
        "sale --never-calls PriceList.reprice",
    ];
    assert_snapshot!(findings(&Repo::new(UNSPELT), &rules), @r#"
    Till.Twice --never-calls Log.Sum: drifted
      Till.Twice likely calls Log.Sum through Money.+
    Till.First --never-calls Log.Item: drifted
      Till.First likely calls Log.Item through Money.this
    Till.First --never-calls Log.Number: unknown
      Till.First may call Log.Number through Money.implicit
    Till.First --never-calls Log.Sum: ok
    Till --never-calls Log.Made: drifted
      Till.Returned calls Log.Made through Box.Box
      Till.Assigned calls Log.Made through Box.Box
      Till.Passed calls Log.Made through Box.Box
    Till.Branches --never-calls Log.Split: drifted
      Till.Branches calls Log.Split
    Till.Twice --must-use AuditAttribute: ok
    Till.Twice --must-use Audit: ok
    cpp/sum.cpp#next --never-calls system: unknown
      next may call system through Sum.operator+
    both --never-calls process.exit: unknown
      both may call std.process.exit through Sum.add
    has --never-calls abort: unknown
      has may call abort through Coin.==
    has --never-calls Coin: ok
    kt/Old.java --never-calls Shelf.purge: unknown
      Old.run calls `lib.Lib.get().erase`, which may be Shelf.purge
    compare --never-calls Shelf.compareTo: unknown
      compare uses `<`, which may be Shelf.compareTo
    loop --never-calls Shelf.iterator: unknown
      loop uses `in`, which may be Shelf.iterator
    build --never-calls Shelf.tidy: unknown
      build calls `tidy`, which may be Shelf.tidy
    plain --never-calls Shelf.tidy: ok
    reset --never-calls Disk.wipe: unknown
      reset calls `store.wipe`, which may be Disk.wipe
    reset --never-calls os.system: unknown
      reset may call os.system through Disk.wipe
    joined --never-calls os.execv: unknown
      joined uses `os[…]`, which may be os.execv
    sale --never-calls PriceList.reprice: drifted
      sale likely calls PriceList.reprice
    "#);
}

#[test]
fn such_calls_are_dependents_or_doubt() {
    let repo = Repo::new(UNSPELT);
    let users = |target: &str| {
        let found = repo.json(&format!("references {target}"));
        let doubt = found["doubt"].items().iter().flat_map(|it| it["places"].column("reason"));
        format!("{target}: {}, {:?}", found["total"], Vec::from_iter(doubt))
    };
    let targets = [
        "AuditAttribute",
        "Box.Box",
        "Disk.wipe",
        "Memory.wipe",
        "Fake.post",
        "Fake.tick",
        "PriceList.reprice",
        "Cart.+",
        "Sum.operator+",
    ];
    assert_snapshot!(targets.map(users).join("\n"), @r#"
    AuditAttribute: 1, []
    Box.Box: 3, []
    Disk.wipe: 1, ["it goes through Store.wipe, which this method may stand for"]
    Memory.wipe: 0, []
    Fake.post: 0, ["it goes through Mailer.post, which this method may stand for"]
    Fake.tick: 0, ["it goes through Clock.tick, which this method may stand for"]
    PriceList.reprice: 1, []
    Cart.+: 0, ["the language calls it without naming it"]
    Sum.operator+: 0, ["the language calls it without naming it"]
    "#);

    repo.commit("Start");
    repo.replace("py/stores.py", "\"rm\"", "\"ls\"");
    assert_eq!(repo.json("impact")["tests"].column("symbol"), ["function:test_reset"]);
}

#[test]
fn a_selection_of_tests_says_that_it_leaves_out_doctests() {
    let repo =
        Repo::new("--- Cargo.toml\n[package]\nname = \"sums\"\n--- src/lib.rs\npub fn one() {}\n");
    repo.commit("Start");
    repo.replace("src/lib.rs", "{}", "{ todo!() }");
    assert!(!repo.run("impact --tests-for cargo").stderr.contains("Doctests"));
    repo.replace("src/lib.rs", "pub fn", "/// ```\n/// sums::one();\n/// ```\npub fn");
    assert!(repo.run("impact --tests-for cargo").stderr.contains("Run `cargo test --doc` as well"));
}
