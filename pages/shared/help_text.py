"""The tooltips of the sidebar, in Markdown."""

HELP = {
    "target": "The column to predict. Rows where it is blank are left out.",
    "criterion": (
        "How a split is scored.\n\n"
        "- **Gini**: the chance that two random rows differ in class, 1 − Σ p².\n"
        "- **Entropy**: the bits needed to name a row's class, −Σ p log₂ p.\n"
        "- **CHAID**: merges categories that look alike, then takes the most significant "
        "chi-square test.\n"
        "- **MSE**, for a number: the mean squared distance from the mean."
    ),
    "max_depth": "Nodes on this level become leaves. The root is level 0. Clear it for no limit.",
    "min_samples_split": "A node with fewer rows becomes a leaf.",
    "min_samples_leaf": (
        "A split that would leave fewer rows in a branch is blocked. "
        "CHAID joins such a branch to the one most like it."
    ),
    "max_leaf_nodes": "With a limit, the tree grows best first. Step by node to see the order.",
    "min_impurity_decrease": "A split's gain times its node's share of the rows must reach this.",
    "allow_zero_gain": "Lets a node split although no split improves it. XOR needs that.",
    "alpha_split": "The significance level: a node splits if its best adjusted p is at most this.",
    "alpha_merge": "Two groups of categories merge while their p is above this.",
    "categories": "CART makes two groups. ID3 gives each value its own branch.",
    "ties": "Which of several equally good features is used. The tie is shown either way.",
    "early_stop": (
        "Sets validation rows aside, and adds a level only while it lowers the error on them."
    ),
}
