"""The tree as a Python function that needs nothing but the standard library."""

import math
from collections.abc import Iterator

from ..analysis.conditions import Values, branch_conditions
from ..analysis.importance import used_features
from ..data.features import UNSEEN, Feature, label
from ..induction.tree import ROOT, Tree
from .python_cells import copied

MOST_NESTED = 30  # Python refuses code that is indented 100 times
MOST_ELIFS = 20  # and each elif counts as a level when it is compiled
_INDENT = "    "


def to_python(tree: Tree) -> str:
    """The source of a module with `predict(row)`, where `row` maps column names to values."""
    features = [tree.data.features[feature] for feature in used_features(tree)]
    lines = [
        "def predict(row):",
        '    """The answer for one row: a dict or a pandas row, with None or NaN where missing."""',
        "    x = {",
        *(f"        {feature.name!r}: {_reading(feature)}," for feature in features),
        "    }",
    ]
    later = [ROOT]
    for top in later:
        if top != ROOT:
            lines += ["", "", f"def node_{top}(x):"]
        lines += _statements(tree, top, 1, later)
    readers = {"Categories" if feature.is_category else feature.kind for feature in features}
    imports, definitions = copied({"cell_in", *readers} if readers else set())
    function = "\n".join(lines)
    opening = '"""A decision tree from Treestep. Call predict(row)."""'
    return "\n\n\n".join([f"{opening}\n\n{imports}".strip(), function, *definitions]) + "\n"


def _reading(feature: Feature) -> str:
    column = feature.column if type(feature.column) in (int, float) else feature.name
    if feature.is_category:
        return f"Categories({list(feature.categories)!r}).read(cell_in(row, {column!r}))"
    return f"{feature.kind}(cell_in(row, {column!r}))"


def _statements(tree: Tree, node: int, depth: int, later: list[int]) -> Iterator[str]:
    """The code for a node. Those that are too deep join `later`, for functions of their own."""
    indent, children = _INDENT * depth, tree.children(node)
    if not children:
        yield f"{indent}return {_answer(tree, node)!r}"
    elif depth > MOST_NESTED:
        later.append(node)
        yield f"{indent}return node_{node}(x)"
    else:
        ways = [
            (condition.taken, child)
            for condition, child in zip(branch_conditions(tree, node), children, strict=True)
        ]
        # Unseen categories have no test that names them, so their branch is the `else`.
        *tested, (_, otherwise) = sorted(ways, key=lambda way: UNSEEN in way[0].categories)
        for place, (values, child) in enumerate(tested):
            word = "elif" if place and len(children) <= MOST_ELIFS else "if"
            yield f"{indent}{word} {_test(tree, node, values)}"
            yield from _statements(tree, child, depth + 1, later)
        yield f"{indent}else:"
        yield from _statements(tree, otherwise, depth + 1, later)


def _test(tree: Tree, node: int, values: Values) -> str:
    feature, split = tree.subject(node), tree.split(node)
    cells = [f"x[{tree.data.features[place].name!r}]" for place in split.features]
    value = f" {'+' if split.slope > 0 else '-'} {abs(split.slope)!r} * ".join(cells)
    if feature.is_category:
        names = [feature.show(code) for code in sorted(values.categories)] + [None] * values.missing
        return (
            f"{value} == {names[0]!r}:"
            if len(names) == 1 and names[0]
            else f"{value} in {names!r}:"
        )
    limits = [limit for limit in (values.low, values.high) if math.isfinite(limit)]
    tests = [f"math.isnan({value})"] * values.missing
    if limits:
        low = f"{values.low!r} < " * math.isfinite(values.low)
        tests.insert(0, f"{low}{value}" + f" <= {values.high!r}" * math.isfinite(values.high))
    elif values.low < values.high:
        tests.insert(0, f"not math.isnan({value})")
    # A date or a duration is compared in seconds, which mean nothing to a reader.
    note = (
        f"  # {' to '.join(map(feature.show, limits))}"
        if limits and feature.kind != "number"
        else ""
    )
    return f"{' or '.join(tests)}:{note}"


def _answer(tree: Tree, leaf: int) -> object:
    if tree.data.is_regression:
        return float(tree.outcome[leaf])
    value = tree.classes.tolist()[tree.outcome[leaf]]
    is_plain = type(value) in (str, int, bool) or (type(value) is float and math.isfinite(value))
    return value if is_plain else label(value)
