"""CHAID's arithmetic for one feature at one node."""

import math

import numpy as np

from ...induction.branch_labels import branch_labels, conditions, listing
from ...induction.candidates import NodeCandidates
from ...induction.search import chaid
from ...induction.search.bins import N_BINS
from ...induction.search.chi_square import bonferroni, chi_square, log_p_value
from ...induction.search.f_test import ROUNDING, f_statistic, log_p_of_f, sums_of_squares
from ...induction.search.merging import ALIKE, DIFFERENT, MISSING_APART, MISSING_JOINS, TOO_SMALL
from ...induction.splits import Split
from ..wording import count, figure, p_apart, p_value, power_of_ten
from .calculation import DIGITS, MOST_BRANCHES, Section, blocked_text, first_terms
from .node_text import MOST_CATEGORIES

MOST_TERMS = 12
OUTCOMES = {
    ALIKE: "merge",
    DIFFERENT: "stop",
    MISSING_JOINS: "join: it lowers the table's p",
    MISSING_APART: "keep apart: joining would not lower the table's p",
    TOO_SMALL: "join",
}


def chaid_calculation(found: NodeCandidates, feature: int) -> list[Section]:
    problem, settings = found.search.problem, found.tree.settings
    merged = found.merging(feature)
    names = category_names(found, feature, merged.table.categories)
    is_binned = not found.tree.data.features[feature].is_category
    n_bins = N_BINS[settings.cut_rule]
    rule = "two neighbours" if problem.is_ordered[feature] else "two groups"
    sections = [
        Section(
            "Count the rows",
            f"Numbers were put in at most {n_bins:,} bins before growing." if is_binned else "",
            _table(found, names, merged.table.totals, merged.table.weight),
        ),
        Section(
            "Merge the groups that look alike",
            f"While more than two groups remain, the {rule} with the largest p merge, if that p is "
            f"above {settings.alpha_merge:g}."
            if len(merged.rounds)
            else "Two groups are as few as a split can have, so nothing is merged.",
            _rounds_table(found, feature, merged, 0),
        ),
        *_test(found, feature, merged),
    ]
    final = found.merging(feature, problem.rows_in_leaf)
    if len(final.rounds) > len(merged.rounds):
        sections.append(_small_groups(found, feature, final, len(merged.rounds)))
    return sections


def binary_calculation(found: NodeCandidates, feature: int, place: int) -> list[Section]:
    """The classroom form: one test of one split, with nothing merged and nothing adjusted."""
    split = found.split(feature, place)
    names = conditions(split, found.tree.data.features[feature], MOST_CATEGORIES)
    is_blocked = found.of_feature(feature).blocked[place]
    note = "The smallest p wins. It is not adjusted for the many splits tried, so it is optimistic."
    return [
        _compare(found, names, *branch_totals(found, split))[0],
        Section("Compare the splits", blocked_text(found, feature, place) if is_blocked else note),
    ]


def branch_totals(found: NodeCandidates, split: Split) -> tuple[np.ndarray, np.ndarray]:
    """What the test takes: each branch's class counts or its sums about the mean, and its size."""
    branches = found.branches(split)
    if not found.tree.data.is_regression:
        return branches.totals, branches.weight
    shift = branches.mean - found.frontier.nodes.mean[0]
    return (np.array([shift, branches.impurity + shift**2]) * branches.weight).T, branches.weight


def category_names(found: NodeCandidates, feature: int, categories: np.ndarray) -> list[str]:
    """Categories by name, and bins by the values that this node has in them."""
    return [_group_name(found, feature, categories, [at]) for at in range(len(categories))]


def _group_name(
    found: NodeCandidates, feature: int, categories: np.ndarray, members: list[int]
) -> str:
    column, tops = found.tree.data.features[feature], categories[members]
    known = tops[~np.isnan(tops)]
    if column.is_category or len(known) == 0:
        return listing([column.show(category) for category in tops], MOST_CATEGORIES)
    rows = found.frontier.rows(0, feature)
    binned, values = found.search.problem.values[feature, rows], found.tree.data.values[feature]
    first, last = binned.searchsorted(known[0]), binned.searchsorted(known[-1], side="right") - 1
    span = " to ".join(dict.fromkeys(column.show(values[rows[at]]) for at in (first, last)))
    return span if len(known) == len(tops) else f"{span}, {column.missing_label}"


def _table(
    found: NodeCandidates, names: list[str], totals: np.ndarray, sizes: np.ndarray
) -> list[list[str]]:
    if not found.tree.data.is_regression:
        return _count_table(found, names, totals)
    mean, rows = found.frontier.nodes.mean[0], []
    for name, (total, squares), n in zip(names[:MOST_BRANCHES], totals, sizes, strict=False):
        within = squares - total * total / n
        shown = mean + total / n, within if within > ROUNDING * squares else 0
        rows.append([name, f"{n:,.0f}", *(figure(value, DIGITS) for value in shown)])
    rows += [[f"and {len(names) - MOST_BRANCHES:,} more"]] * (len(names) > MOST_BRANCHES)
    whole = ["all", f"{sizes.sum():,.0f}", figure(mean, DIGITS)]
    return [["", "rows", "mean", "Σ (y − mean)²"], *rows, whole]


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
    categories, alpha = merging.table.categories, found.tree.settings.alpha_merge
    members = [[at] for at in range(len(categories))]
    of_means = found.tree.data.is_regression
    first_df = "1,\u00a0" * of_means
    table = [["groups", "F" if of_means else "χ²", "df", "p", ""]]
    first_shown = max(start, len(merging.rounds) - MOST_BRANCHES)
    if first_shown > start:
        table.append([f"{count(first_shown - start, 'earlier merge')} not listed"])
    for number, (outcome, one, other, statistic, df, log_p) in enumerate(merging.rounds.tolist()):
        a, b = sorted((int(one), int(other)))
        if number >= first_shown:
            pair = [f"{{{_group_name(found, feature, categories, members[g])}}}" for g in (a, b)]
            test = [figure(statistic, DIGITS), f"{first_df}{df:.0f}", p_apart(log_p, alpha)]
            table.append([" and ".join(pair), *test, OUTCOMES[outcome]])
        if outcome not in (DIFFERENT, MISSING_APART):
            members[a] = sorted(members[a] + members[b])
    return table if len(table) > 1 else []


def _test(found: NodeCandidates, feature: int, merging: chaid.Merging) -> list[Section]:
    """The test of the merged table, and its adjustment."""
    totals = np.zeros((merging.group_of.max() + 1, merging.table.totals.shape[1]))
    np.add.at(totals, merging.group_of, merging.table.totals)
    split = chaid.split_groups(found.search.problem, feature, merging)
    names = branch_labels(split, found.tree.data.features[feature], MOST_CATEGORIES)
    sizes = np.bincount(merging.group_of, merging.table.weight)
    section, log_p = _compare(found, names, totals, sizes)
    return [section, _adjustment(found, feature, merging, log_p)]


def _compare(
    found: NodeCandidates, names: list[str], totals: np.ndarray, sizes: np.ndarray
) -> tuple[Section, float]:
    """The test of some groups, and its log p."""
    test = _compare_means if found.tree.data.is_regression else _compare_counts
    return test(found, names, totals, sizes)


def _compare_counts(
    found: NodeCandidates, names: list[str], counts: np.ndarray, sizes: np.ndarray
) -> tuple[Section, float]:
    expected = np.outer(sizes, counts.sum(axis=0)) / sizes.sum()
    statistic, df = chi_square(counts, sizes, np.arange(len(counts)))
    log_p, used = log_p_value(statistic, df), expected > 0
    cells = zip(counts[used], map(figure, expected[used]), strict=True)
    terms = first_terms([f"({n:.0f} − {e})²/{e}" for n, e in cells], MOST_TERMS)
    return Section(
        "Compare the observed counts with the expected ones, in brackets",
        "expected = the group's rows × the class's rows / all rows",
        _count_table(found, names, counts, expected),
        [
            ("χ²", f"{' + '.join(terms)} = {figure(statistic, DIGITS)}"),
            ("df", f"({len(counts)} − 1) × ({used[0].sum()} − 1) = {df}"),
            ("unadjusted p", f"P(χ² ≥ {figure(statistic, DIGITS)}) = {p_value(log_p, DIGITS)}"),
        ],
    ), log_p


def _compare_means(
    found: NodeCandidates, names: list[str], sums: np.ndarray, sizes: np.ndarray
) -> tuple[Section, float]:
    between, within, n = sums_of_squares(sums, sizes, np.arange(len(sums)))
    df, df_within, mean = len(sums) - 1, n - len(sums), found.frontier.nodes.mean[0]
    statistic = f_statistic(between, within, df, df_within)
    log_p, shown = log_p_of_f(statistic, df, df_within), figure(statistic, DIGITS)
    centre = f"({figure(mean, DIGITS)})" if mean < 0 else figure(mean, DIGITS)
    groups = zip(sizes, mean + sums[:, 0] / sizes, strict=True)
    terms = [
        f"{size:.0f} × ({figure(group_mean, DIGITS)} − {centre})²" for size, group_mean in groups
    ]
    ratio = f"({figure(between, DIGITS)} / {df}) / ({figure(within, DIGITS)} / {df_within:.0f})"
    note = "F compares the spread between the groups' means with the spread within the groups."
    if statistic == 0:
        ratio, note = (
            "F",
            "The means are equal, or each group is one row: there is nothing to test.",
        )
    elif within <= 2 * ROUNDING * between:
        note += " There is no spread within them, so a tiny amount stands in for it."
    lines = [
        ("between", f"{' + '.join(first_terms(terms, MOST_TERMS))} = {figure(between, DIGITS)}"),
        ("within", f"the sum of the last column = {figure(within, DIGITS)}"),
        ("df", f"{len(sums)} − 1 and {n:.0f} − {len(sums)} = {df} and {df_within:.0f}"),
        ("F", f"{ratio} = {shown}"),
        ("unadjusted p", f"P(F ≥ {shown}) = {p_value(log_p, DIGITS)}"),
    ]
    table = _table(found, names, sums, sizes)
    return Section("Compare the groups' means (F test)", note, table, lines), log_p


def _adjustment(
    found: NodeCandidates, feature: int, merging: chaid.Merging, log_p: float
) -> Section:
    c, r = len(merging.group_of), int(merging.group_of.max()) + 1
    ordered = bool(found.search.problem.is_ordered[feature])
    has_missing = bool(np.isnan(merging.table.categories[-1]))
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
    lines = [("", "One group is left, so there is no split. CHAID tries no other feature.")]
    if final.group_of.max() > 0:
        lines = [line for section in _test(found, feature, final) for line in section.lines]
    return Section(
        "Join the groups that are too small",
        f"A group of under {least:,} rows joins the sibling most like it. Features compete on "
        "the p above; this one describes the final groups.",
        _rounds_table(found, feature, final, start),
        lines,
    )
