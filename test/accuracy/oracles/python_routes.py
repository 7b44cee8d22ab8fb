"""Lists the routes of a Flask, Django or FastAPI application, in the format of build_routes.py.

Usage, in the project's root and environment: python_routes.py FRAMEWORK OUTPUT STATEMENTS
The statements leave the application in `app`.
"""

from __future__ import annotations

import importlib
import inspect
import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Route = tuple[str, str, Any]  # method, path, and the handler's function or class


def flask_routes(app: Any) -> Iterator[Route]:
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        implied = {"OPTIONS"} if rule.provide_automatic_options else set()
        for method in without_implied_head(rule.methods - implied):
            yield method, from_angles(rule.rule), getattr(view, "view_class", view)


def fastapi_routes(app: Any, prefix: str = "") -> Iterator[Route]:
    for route in app.routes:
        path = prefix + re.sub(r"\{(\w+)(?::(\w+))?\}", lambda m: parameter(m[1], m[2]), route.path)
        if hasattr(route, "routes"):
            yield from fastapi_routes(route, path)
        else:
            for method in without_implied_head(getattr(route, "methods", None) or {"ANY"}):
                yield method, path, route.endpoint


def django_routes(_app: Any) -> Iterator[Route]:
    return below(importlib.import_module("django.urls").get_resolver(), "/")


def below(resolver: Any, prefix: str) -> Iterator[Route]:
    for entry in resolver.url_patterns:
        is_regex = type(entry.pattern).__name__ == "RegexPattern"
        path = prefix + (from_regex if is_regex else from_angles)(str(entry.pattern))
        if hasattr(entry, "url_patterns"):
            yield from below(entry, path)
            continue
        view = entry.callback
        handler = getattr(view, "view_class", None) or getattr(view, "cls", view)
        if "basename" not in getattr(view, "initkwargs", {}):
            yield "ANY", path, handler
            continue
        # The REST framework's router gives each route a twin with a suffix, such as `.json`.
        is_twin = "format" in entry.pattern.regex.groupindex
        for method in view.actions:
            yield method.upper(), path, None if is_twin else handler


def without_implied_head(methods: Iterable[str]) -> set[str]:
    found = set(methods)
    return found - {"HEAD"} if "GET" in found else found


def parameter(name: str, converter: str | None) -> str:
    return f"{{{name}*}}" if converter == "path" else f"{{{name}}}"


def from_angles(pattern: str) -> str:
    return re.sub(r"<(?:(\w+)[^>]*:)?(\w+)>", lambda m: parameter(m[2], m[1]), pattern)


def from_regex(pattern: str) -> str:
    def group(match: re.Match[str]) -> str:
        return parameter(match[1], "path" if match[2] in (".*", ".+") else None)

    path = re.sub(r"\(\?P<(\w+)>([^()]*)\)", group, pattern)
    return re.sub(r"^\^|\$$|\\Z$|(?<=/)\?|\\", "", path)


def project_file(handler: Any) -> str | None:
    module = sys.modules.get(getattr(inspect.unwrap(handler), "__module__", ""))
    path = Path(getattr(module, "__file__", None) or "/")
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else None


def main() -> None:
    framework, output, statements = sys.argv[1:]
    scope: dict[str, Any] = {}
    exec(statements, scope)
    routes: Any = {"flask": flask_routes, "django": django_routes, "fastapi": fastapi_routes}
    with open(output, "w") as log:
        for method, path, handler in routes[framework](scope["app"]):
            row = {"method": method, "path": path, "file": project_file(handler)}
            print(json.dumps(row), file=log)


if __name__ == "__main__":
    main()
