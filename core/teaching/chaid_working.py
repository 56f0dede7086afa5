"""CHAID's arithmetic for one feature at one node."""

import math

import numpy as np

from ..induction import chaid
from ..induction.branch_labels import branch_labels, listing
from ..induction.candidates import NodeCandidates
from ..induction.chi_square import bonferroni, chi_square, log_p_value
from ..induction.merging import ALIKE, DIFFERENT, MISSING_APART, MISSING_JOINS, TOO_SMALL
from .node_text import MOST_LEVELS
from .wording import count, figure, p_apart, p_value, power_of_ten
from .working import DIGITS, MOST_BRANCHES, Section

MOST_TERMS = 12
OUTCOMES = {
    ALIKE: "merge",
    DIFFERENT: "stop",
    MISSING_JOINS: "join: it lowers the table's p",
    MISSING_APART: "keep apart: joining would not lower the table's p",
    TOO_SMALL: "join",
}


def chaid_working(found: NodeCandidates, feature: int) -> list[Section]:
    problem, settings = found.search.problem, found.tree.settings
    merged = chaid.merge(problem, found.level, 0, feature, 0)
    names = level_names(found, feature, merged.table.levels)
    is_binned = not found.tree.data.features[feature].is_category
    rule = "neighbours" if problem.is_ordered[feature] else "pair"
    sections = [
        Section(
            "Count the rows",
            "Numbers were put in at most ten bins before growing." if is_binned else "",
            _count_table(found, names, merged.table.totals),
        ),
        Section(
            "Merge what looks alike",
            f"While more than two groups remain, the {rule} with the largest p merge if it is "
            f"above {settings.alpha_merge:g}."
            if len(merged.rounds)
            else "Two groups are as few as a split can have, so nothing is merged.",
            _rounds_table(found, feature, merged, 0),
        ),
        *_test(found, feature, merged),
    ]
    final = chaid.merge(problem, found.level, 0, feature, problem.rows_in_leaf)
    if len(final.rounds) > len(merged.rounds):
        sections.append(_small_groups(found, feature, final, len(merged.rounds)))
    return sections


def level_names(found: NodeCandidates, feature: int, levels: np.ndarray) -> list[str]:
    """Categories by name, and bins by the values that this node has in them."""
    return [_group_name(found, feature, levels, [at]) for at in range(len(levels))]


def _group_name(found: NodeCandidates, feature: int, levels: np.ndarray, members: list[int]) -> str:
    own, tops = found.tree.data.features[feature], levels[members]
    known = tops[~np.isnan(tops)]
    if own.is_category or len(known) == 0:
        return listing([own.show(level) for level in tops], MOST_LEVELS)
    rows = found.level.rows(0, feature)
    binned, values = found.search.problem.values[feature, rows], found.tree.data.values[feature]
    first, last = binned.searchsorted(known[0]), binned.searchsorted(known[-1], side="right") - 1
    span = " to ".join(dict.fromkeys(own.show(values[rows[at]]) for at in (first, last)))
    return span if len(known) == len(tops) else f"{span}, {own.missing_label}"


def _count_table(
    found: NodeCandidates, names: list[str], counts: np.ndarray, expected: np.ndarray | None = None
) -> list[list[str]]:
    present = np.flatnonzero(counts.sum(axis=0))
    table = [["", *(found.tree.data.class_names[k] for k in present), "rows"]]
    for at, name in enumerate(names[:MOST_BRANCHES]):
        cells = [f"{counts[at, k]:,.0f}" for k in present]
        if expected is not None:
            cells = [
                f"{n} ({figure(e)})" for n, e in zip(cells, expected[at, present], strict=True)
            ]
        table.append([name, *cells, f"{counts[at].sum():,.0f}"])
    if len(names) > MOST_BRANCHES:
        table.append([f"and {len(names) - MOST_BRANCHES:,} more"])
    totals = counts.sum(axis=0)
    return [*table, ["all", *(f"{n:,.0f}" for n in totals[present]), f"{totals.sum():,.0f}"]]


def _rounds_table(
    found: NodeCandidates, feature: int, merging: chaid.Merging, start: int
) -> list[list[str]]:
    levels, alpha = merging.table.levels, found.tree.settings.alpha_merge
    members = [[at] for at in range(len(levels))]
    table = [["groups", "χ²", "df", "p", ""]]
    first_shown = max(start, len(merging.rounds) - MOST_BRANCHES)
    if first_shown > start:
        table.append([f"{count(first_shown - start, 'earlier merge')} not listed"])
    for number, (outcome, one, other, statistic, df, log_p) in enumerate(merging.rounds.tolist()):
        a, b = sorted((int(one), int(other)))
        if number >= first_shown:
            pair = [f"{{{_group_name(found, feature, levels, members[g])}}}" for g in (a, b)]
            test = [figure(statistic, DIGITS), f"{df:.0f}", p_apart(log_p, alpha)]
            table.append([" and ".join(pair), *test, OUTCOMES[outcome]])
        if outcome not in (DIFFERENT, MISSING_APART):
            members[a] = sorted(members[a] + members[b])
    return table if len(table) > 1 else []


def _test(found: NodeCandidates, feature: int, merging: chaid.Merging) -> list[Section]:
    """The chi-square test of the merged table, and its adjustment."""
    counts = np.zeros((merging.group_of.max() + 1, merging.table.totals.shape[1]))
    np.add.at(counts, merging.group_of, merging.table.totals)
    sizes = counts.sum(axis=1)
    expected = np.outer(sizes, counts.sum(axis=0)) / sizes.sum()
    statistic, df = chi_square(counts, sizes, np.arange(len(counts)))
    log_p, used = log_p_value(statistic, df), expected > 0
    cells = list(zip(counts[used], map(figure, expected[used]), strict=True))
    terms = [f"({n:.0f} − {e})²/{e}" for n, e in cells[:MOST_TERMS]] + ["…"] * (
        len(cells) > MOST_TERMS
    )
    split = chaid.split_groups(found.search.problem, feature, merging)
    names = branch_labels(split, found.tree.data.features[feature], MOST_LEVELS)
    return [
        Section(
            "Compare observed with (expected) counts",
            "expected = the group's rows × the class's rows / all rows",
            _count_table(found, names, counts, expected),
            [
                ("χ²", f"{' + '.join(terms)} = {figure(statistic, DIGITS)}"),
                ("df", f"({len(counts)} − 1) × ({used[0].sum()} − 1) = {df}"),
                ("raw p", f"P(χ² ≥ {figure(statistic, DIGITS)}) = {p_value(log_p, DIGITS)}"),
            ],
        ),
        _adjustment(found, feature, merging, log_p),
    ]


def _adjustment(
    found: NodeCandidates, feature: int, merging: chaid.Merging, log_p: float
) -> Section:
    c, r = len(merging.group_of), int(merging.group_of.max()) + 1
    ordered = bool(found.search.problem.is_ordered[feature])
    has_missing = bool(np.isnan(merging.table.levels[-1]))
    ways = bonferroni(c, r, ordered, has_missing)
    shown = f"{ways:,}" if ways < 10**12 else power_of_ten(math.log(ways), DIGITS)
    formula = f"C({c - 1}, {r - 1})" if ordered else f"Stirling number S({c}, {r})"
    if ordered and has_missing:
        formula = f"C({c - 2}, {r - 2}) + {r} × C({c - 2}, {r - 1})"
    product = f"{shown} × {p_value(log_p, DIGITS)}"
    adjusted = log_p + math.log(ways)
    if adjusted > 0:
        product, adjusted = f"min(1, {product})", 0
    return Section(
        "Adjust for the search (Bonferroni)",
        f"The multiplier counts the ways to turn {c:,} categories into {count(r, 'group')}.",
        lines=[
            ("multiplier", f"{formula} = {shown}"),
            ("adjusted p", f"{product} = {p_value(adjusted, DIGITS)}"),
        ],
    )


def _small_groups(found: NodeCandidates, feature: int, final: chaid.Merging, start: int) -> Section:
    least = found.tree.settings.rows_in_leaf(found.tree.data.n_rows)
    lines = [("", "One group is left, so there is no split.")]
    if final.group_of.max() > 0:
        lines = [line for section in _test(found, feature, final) for line in section.lines]
    return Section(
        "Join the groups that are too small",
        f"A group of under {least:,} rows joins the sibling most like it. Features compete on "
        "the p above; this one describes the final groups.",
        _rounds_table(found, feature, final, start),
        lines,
    )
