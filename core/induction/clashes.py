"""Which settings go with which. The library, the sidebar and the Compare page all ask here."""

from collections.abc import Mapping
from typing import Any

from .methods import BINNINGS, method_for

NEED_CLASSES = ("pruning", "class_weight")  # with a numeric target they are errors


def idle_settings(values: Mapping[str, Any]) -> dict[str, str]:
    """The fields of `Settings` that do not apply beside the others.

    Each has the reason why setting it is an error, or "" if it is merely ignored.
    """
    method = method_for(values["criterion"], values["merging"], values["c45_rules"])
    has_p, prunes = method.uses_p_value, bool(values["pruning"])
    counter = "CHAID's test" if has_p else "Pessimistic pruning"
    rules = {  # for each field: whether it applies, and the reason
        "alpha_split": (has_p, ""),
        "merging": (has_p, ""),
        "alpha_merge": (method.merges, ""),
        "allow_zero_gain": (not has_p, ""),
        "categories": (not has_p, ""),
        "empty_leaves": (not has_p and values["categories"] == "each_value", ""),
        "confidence": (prunes, ""),
        "subtree_raising": (prunes, ""),
        "min_impurity_decrease": (
            not has_p,
            "CHAID has no gain to limit. Lower alpha_split to stop it sooner.",
        ),
        "cuts": (
            not method.merges or values["cuts"] in (None, *BINNINGS),
            f"CHAID merges bins, so cuts must be one of: {', '.join(BINNINGS)}.",
        ),
        "c45_rules": (
            values["criterion"] == "gain_ratio",
            'c45_rules refine the gain ratio: they need criterion="gain_ratio".',
        ),
        "class_weight": (
            not (has_p or prunes),
            f"{counter} counts real rows, so it cannot be used with class weights.",
        ),
        "early_stop": (not prunes, "Choose pessimistic pruning or early stopping, not both."),
        "slanted": (
            method.can_be_oblique,
            "Oblique splits need Gini, entropy, misclassification error, the gain ratio alone "
            "or squared error.",
        ),
    }
    return {name: reason for name, (applies, reason) in rules.items() if not applies}
