"""Measures `impact`, `check --base` and an agent's hooks, after a change to django."""

from __future__ import annotations

import itertools
import json
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from figures import Figure, ratio
from projects import NO_MODEL, Checkout
from timing import BenchmarkError, Command, Run, in_turns, median, run

RUNS = 9
IMPACT_BAR, CHECK_BAR, HOOK_BAR = 4, 1, 1.5
# Each gets a new first statement.
EDITED = [
    "django/db/models/query.py#QuerySet.get",
    "django/contrib/admin/options.py#ModelAdmin.save_model",
    "django/contrib/auth/hashers.py#make_password",
    "django/core/handlers/base.py#BaseHandler.get_response",
    "django/forms/fields.py#Field.clean",
    "django/http/request.py#HttpRequest.get_host",
    "django/middleware/csrf.py#CsrfViewMiddleware.process_view",
    "django/template/base.py#FilterExpression.resolve",
    "django/urls/resolvers.py#URLResolver.resolve",
    "django/utils/html.py#strip_tags",
]
# This edit breaks the first rule.
OFFENDER, OFFENCE = "django/utils/html.py#strip_tags", "eval(value + '{}')"
# A target, the kind of its check, the check's value, and its other keys.
RULES: list[tuple[str, str, str, dict[str, Any]]] = [
    ("django/utils/html.py", "never_calls", "eval", {"direct": True}),
    ("django/template", "never_calls", "os.system", {"direct": True}),
    ("django/http", "never_calls", "pickle.loads", {"direct": True}),
    ("django/contrib/auth/hashers.py", "never_calls", "subprocess.*", {"direct": True}),
    ("django/utils/crypto.py", "never_calls", "random.random", {}),
    ("django/utils", "never_imports", "django/contrib", {"direct": True}),
    ("django/db", "never_imports", "django/contrib/admin", {"direct": True}),
    ("django/dispatch", "never_imports", "sqlite3", {"direct": True}),
    (
        "django/middleware/csrf.py#_unmask_cipher_token",
        "only_called_by",
        "django/middleware",
        {"except": ["tests"]},
    ),
    (
        "django/utils/html.py#_strip_once",
        "only_called_by",
        "django/utils/html.py",
        {"except": ["tests"]},
    ),
    ("django/contrib/auth/hashers.py#make_password", "must_call", "get_hasher", {}),
    ("django/middleware/csrf.py#_does_token_match", "must_call", "constant_time_compare", {}),
    ("django/contrib/auth/views.py#LoginView", "must_use", "csrf_protect", {}),
    ("./django", "grep_absent", r"\bbreakpoint\(\)", {"scope": ["django/**/*.py"]}),
    ("django/db/models/query.py", "grep_absent", r"^\s*print\(", {}),
    ("django/db/models/query.py#QuerySet.get", "grep", "MAX_GET_RESULTS", {}),
    ("django/db/models/query.py", "symbol_exists", "QuerySet.get_or_create", {}),
    (".", "file_exists", "LICENSE", {}),
    ("./django", "layers", "django/contrib/admin,django/forms,django/dispatch", {"direct": True}),
    ("django/middleware", "no_cycles", "files", {}),
]
NOTED = "Two rows are enough to tell that there is more than one."


def expect(is_so: bool, what: str, answer: Run) -> None:
    if not is_so:
        raise BenchmarkError(f"expected {what}, but the answer was:\n{answer.stdout[:2000]}")


class Change:
    """Each measurement starts from the checkout's last commit, indexed."""

    def __init__(self, checkout: Checkout) -> None:
        self.checkout, self.numbers = checkout, itertools.count()
        self.originals = {
            file_of(it): (checkout.root / file_of(it)).read_text("utf-8") for it in EDITED
        }
        self.lines: dict[str, int] = {
            target: json.loads(checkout.shadowgraph("definition", target).stdout)[0]["line"]
            for target in EDITED
        }

    def add_note(self) -> None:
        self.checkout.shadowgraph("add", EDITED[0], NOTED)
        self.checkout.commit()

    def add_rules(self) -> None:
        rules = (
            {
                "target": target,
                "text": f"Rule {number}.",
                "severity": "critical",
                "checks": [{"kind": kind, "value": value, **more}],
            }
            for number, (target, kind, value, more) in enumerate(RULES)
        )
        self.restore()
        self.checkout.shadowgraph("add", "--batch", stdin="\n".join(map(json.dumps, rules)))
        self.checkout.commit()

    def edit(self, targets: list[str]) -> None:
        for target in targets:
            lines, line = self.originals[file_of(target)].split("\n"), self.lines[target]
            indent = " " * (4 + lines[line - 1].index("def "))
            statement = OFFENCE if target == OFFENDER else "id({})"
            lines.insert(line, indent + statement.format(next(self.numbers)))
            (self.checkout.root / file_of(target)).write_text("\n".join(lines), "utf-8")

    def restore(self) -> None:
        for file, text in self.originals.items():
            if (self.checkout.root / file).read_text("utf-8") != text:
                (self.checkout.root / file).write_text(text, "utf-8")
        # Nothing trusts the time of a file that is only just written.
        time.sleep(0.1)
        self.checkout.shadowgraph("index")

    def after_change(self, step: Callable[[], Run]) -> Run:
        self.restore()
        self.edit(EDITED)
        return step()

    def status(self) -> Run:
        return self.checkout.git("status")

    def impact(self) -> Run:
        answer = self.checkout.shadowgraph("impact")
        impact = json.loads(answer.stdout)
        changed = {
            it["target"].replace("method:", "").replace("function:", "") for it in impact["changed"]
        }
        expect(changed == set(EDITED), "the ten functions to have changed", answer)
        expect(impact["total_tests"] > 10_000, "most tests to be listed", answer)
        return answer

    def check(self) -> Run:
        command: Command = [self.checkout.programs.cli, "--json", "check", "--base", "HEAD"]
        answer = run(command, self.checkout.root, env=NO_MODEL, status=1)
        verdict = json.loads(answer.stdout)
        found = [(it["text"], it["inherited"]) for it in verdict["violations"]]
        expect(verdict["constraints"] == len(RULES), "every rule to be checked", answer)
        expect(found == [("Rule 0.", False)], "one new violation", answer)
        return answer

    def hook(self, moment: str, session: str, expected: str | None) -> Run:
        """As Claude Code calls it."""
        root = self.checkout.root
        event = {
            "session_id": session,
            "cwd": str(root),
            "tool_name": "Edit",
            "tool_input": {"file_path": str(root / file_of(EDITED[0]))},
        }
        command: Command = [self.checkout.programs.cli, "hook", moment, "--client", "claude"]
        answer = run(command, root, json.dumps(event), NO_MODEL)
        is_right = expected in answer.stdout if expected else not answer.stdout
        expect(is_right, f"`{expected}`" if expected else "silence", answer)
        return answer

    def two_turns(self) -> dict[str, Run]:
        """The hooks of a new conversation, in whose second turn a noted function is edited."""
        hook = partial(self.hook, session=str(next(self.numbers)))
        self.restore()
        times = {"first": hook("before-edit", expected=NOTED)}
        hook("end-turn", expected=None)
        times["next turn"] = hook("before-edit", expected=NOTED)
        self.edit(EDITED[:1])
        times["after an edit"] = hook("before-edit", expected=None)
        times["end"] = hook("end-turn", expected="These notes are stale")
        return {**times, "git": self.status()}

    def hooks(self, suffix: str, bar: float | None) -> Iterator[Figure]:
        rounds = [self.two_turns() for _ in range(RUNS)]
        times = {name: median(it[name] for it in rounds).seconds for name in rounds[0]}
        base, end = times.pop("git"), times.pop("end")
        each = ", ".join(f"{name} {seconds * 1000:.0f}" for name, seconds in times.items())
        what, detail = f"Hook before an edit{suffix}", f"{each} ms against {base * 1000:.0f}"
        yield Figure(what, max(times.values()) / base, "x git status", bar, detail)
        yield ratio(f"Hook at the end of a turn{suffix}", end, base, "git status", bar)

    def all(self, cold_seconds: float) -> Iterator[Figure]:
        """Leaves the checkout as it found it."""
        start = self.checkout.git("rev-parse", "HEAD").stdout.strip()
        self.add_note()
        yield from self.hooks("", HOOK_BAR)
        steps: dict[str, Callable[[], Run]] = {
            "first": partial(self.after_change, self.impact),
            "again": self.impact,
        }
        base, first, again = in_turns(RUNS, {"git": self.status, **steps}).values()
        what = "impact after a ten-file change"
        yield ratio(what, first.seconds, base.seconds, "git status", IMPACT_BAR)
        yield ratio("The same, asked again", again.seconds, base.seconds, "git status")

        self.add_rules()
        yield from self.hooks(f", {len(RULES)} rules", None)
        steps = {"git": self.status, "check": partial(self.after_change, self.check)}
        base, check = in_turns(RUNS, steps).values()
        what = f"check --base after that change, {len(RULES)} rules"
        yield ratio(what, check.seconds, cold_seconds, "cold index", CHECK_BAR)
        yield ratio("The same", check.seconds, base.seconds, "git status")
        self.checkout.git("reset", "--hard", start)
        self.checkout.shadowgraph("index")


def file_of(target: str) -> str:
    return target.split("#")[0]
