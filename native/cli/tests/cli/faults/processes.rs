//! Kills, and company.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::repo::Repo;
use crate::run::{Json, Run};

const KILLS: usize = 200;
const MODULES: usize = 8;

fn project() -> Repo {
    let repo = Repo::new("--- base.py\ndef base(): ...");
    (0..MODULES).for_each(|module| write_module(&repo, module, 0));
    repo.commit("Add modules");
    repo
}

fn write_module(repo: &Repo, module: usize, version: usize) {
    let code = format!("from base import base\ndef f{module}():\n    return base({version})\n");
    // An editor's save, which no reader sees half of.
    repo.write("saving", code);
    repo.rename("saving", &format!("m{module}.py"));
}

#[test]
fn kills_at_random_moments_lose_no_acknowledged_note() {
    let (repo, mut random) = (project(), fastrand::Rng::with_seed(1));
    let mut acknowledged = BTreeSet::new();
    // How long each kind of command takes here, so that the kills fall all over it.
    let mut spans = [Duration::from_millis(20); 5];
    let (mut kills, mut round) = (0, 0);
    while kills < KILLS {
        round += 1;
        assert!(round < 5 * KILLS, "only {kills} kills came in time");
        let (kind, module, text) = (round % 5, random.usize(..MODULES), format!("Note-{round}"));
        write_module(&repo, module, round);
        let arguments = match kind {
            0 | 1 => format!("add f{module} {text}"),
            2 => "index --rebuild".to_owned(),
            3 => "export".to_owned(),
            _ => {
                repo.delete(".shadow/cache");
                "index".to_owned()
            }
        };
        let start = Instant::now();
        let mut child = repo.command(&arguments).spawn().unwrap();
        let moment = spans[kind].mul_f64(random.f64() * 1.3);
        while child.try_wait().unwrap().is_none() && start.elapsed() < moment {
            thread::sleep(Duration::from_micros(500));
        }
        child.kill().unwrap();
        let run = Run::new(child.wait_with_output().unwrap(), &repo.root);
        if run.status.is_none() {
            kills += 1;
            spans[kind] = spans[kind].mul_f64(1.1);
        } else {
            spans[kind] = start.elapsed();
            run.success();
            acknowledged.extend((kind < 2).then_some(text));
        }

        let next = repo.run("--json notes").success();
        assert_eq!(next.stderr, "", "after `{arguments}`");
        let stored = BTreeSet::from_iter(next.json().column("text"));
        assert!(acknowledged.is_subset(&stored), "after `{arguments}`");
        if kind == 3 && repo.exists(".shadow/graph.jsonl") {
            let export = repo.read(".shadow/graph.jsonl");
            assert!(export.lines().all(|line| serde_json::from_str::<Value>(line).is_ok()));
        }
    }
    assert!(!acknowledged.is_empty());
    assert_eq!(repo.json("blast base")["dependents"].items().len(), MODULES);
    assert_eq!(repo.json("doctor")["healthy"], true);
    let untracked = repo.git("ls-files --others --exclude-standard");
    assert!(
        untracked.lines().all(|it| it.ends_with(".md") || it.ends_with(".jsonl")),
        "{untracked}"
    );
}

#[test]
fn eight_writers_with_readers_and_rebuilds_lose_nothing_and_never_fail() {
    const EACH: usize = 4;
    let (repo, is_done) = (&project(), &AtomicBool::new(false));
    let write = |writer: usize| {
        for number in 0..EACH {
            let id = repo.add(&format!("f{writer}"), "Draft.");
            repo.json(&format!("edit {id} Note-{writer}-{number}"));
        }
    };
    let repeat = |arguments: &str, check: fn(&Value)| {
        while !is_done.load(Ordering::Relaxed) {
            let run = repo.run(&format!("--json {arguments}")).success();
            assert_eq!(run.stderr, "");
            check(&run.json());
        }
    };
    thread::scope(|scope| {
        let writers: Vec<_> = (0..MODULES).map(|it| scope.spawn(move || write(it))).collect();
        scope.spawn(|| repeat("index --rebuild", |index| assert_eq!(index["files"], MODULES + 1)));
        scope.spawn(|| repeat("notes --status unknown", |notes| assert!(notes.items().is_empty())));
        scope.spawn(|| {
            repeat("blast base", |blast| assert_eq!(blast["total_dependents"], MODULES));
        });
        let outcomes: Vec<_> = writers.into_iter().map(|writer| writer.join()).collect();
        is_done.store(true, Ordering::Relaxed);
        assert!(outcomes.iter().all(Result::is_ok));
    });
    let all =
        (0..MODULES).flat_map(|writer| (0..EACH).map(move |it| format!("Note-{writer}-{it}")));
    assert_eq!(repo.texts("--status valid"), all.collect::<Vec<_>>());
}
