"""A report as text."""

from diceapp.core import escaping
from diceapp.core.clip import Clip
from diceapp.core.odds import wording
from diceapp.core.odds.report import SUMMARY_TITLES, Measure, Report

_DECIMALS = 4


def as_table(report: Report) -> Clip:
    rows = [["Roll", *SUMMARY_TITLES]]
    for column in report.columns:
        *numbers, extent = column.summary
        rows.append([escaping.cell(column.name), *numbers, escaping.cell(extent)])
    titles = [f"{column.name} {each.lower()}" for column in report.columns for each in Measure]
    rows += [[], ["Total", *map(escaping.cell, titles)]]
    for span, chances in zip(report.rows, _chances(report), strict=True):
        low, high = span
        total = escaping.number_cell(low) if low == high else escaping.cell(f"{low} to {high}")
        rows.append([total, *chances])
    return Clip(escaping.table(rows), "the table")


def as_terminal_text(report: Report, reading: str) -> str:
    (column,) = report.columns
    mean, *others = column.summary
    odds = column.odds
    if not odds.is_cut and odds.mean.denominator > 1:
        mean += f" ({wording.fraction_text(odds.mean.numerator, odds.mean.denominator)})"
    summary = [
        f"{title:<8} {text}" for title, text in zip(SUMMARY_TITLES, (mean, *others), strict=True)
    ]
    rows = [["Total", *Measure]]
    for (low, high), chances in zip(report.rows, _chances(report), strict=True):
        rows.append([str(low) if low == high else f"{low} to {high}", *chances])
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    table = ["  ".join(map(str.rjust, cells, widths)) for cells in rows]
    return "\n".join([f"{column.name}: {reading}", *summary, *report.notes, "", *table])


def _chances(report: Report) -> list[list[str]]:
    return [
        [column.chance(each, span, _DECIMALS) for column in report.columns for each in Measure]
        for span in report.rows
    ]
