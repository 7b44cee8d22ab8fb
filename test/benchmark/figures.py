"""A measurement, with its bar and its row in the table."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    bar: float | None = None
    detail: str = ""

    @property
    def is_missed(self) -> bool:
        return self.bar is not None and self.value > self.bar

    def row(self) -> str:
        verdict = " MISSED" if self.is_missed else ""
        bar = "" if self.bar is None else rounded(self.bar) + verdict
        return f"| {self.what} | {rounded(self.value)} {self.unit} | {bar} | {self.detail} |"


def rounded(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def ratio(what: str, seconds: float, base: float, unit: str, bar: float | None = None) -> Figure:
    detail = f"{seconds * 1000:,.0f} ms against {base * 1000:,.0f}"
    return Figure(what, seconds / base, f"x {unit}", bar, detail)
