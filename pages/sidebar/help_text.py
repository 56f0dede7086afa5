"""The tooltips of the sidebar, in Markdown."""

HELP = {
    "target": "The column to predict. Rows where it is blank are left out.",
    "method": (
        "A method is a set of the settings below, and choosing one resets them all. ID3 and C4.5 "
        "need classes. The correlation tree needs a number to predict."
    ),
    "criterion": (
        "How a split is scored.\n\n"
        "- **Gini**: the chance that two random rows differ in class, 1 − Σ p².\n"
        "- **Entropy**: the bits needed to name a row's class, −Σ p log₂ p.\n"
        "- **CHAID**: merges categories that look alike, then takes the most significant "
        "chi-square test or, for a number, F test.\n"
        "- **Gain ratio**: the information gain, divided by the entropy of the branch sizes.\n"
        "- **Error**: the share of rows outside the commonest class.\n"
        "- **Random**: no score; a feature is drawn by lot.\n"
        "- **Correlation**, for a number: the feature's absolute correlation with the target.\n"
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
    "empty_leaves": "A value that none of a node's rows has still gets a leaf, as in ID3 and C4.5.",
    "merging": "Off gives the classroom form: the two-way split with the smallest unadjusted p.",
    "c45_rules": (
        "A cut is chosen by gain and pays a penalty. Only features with at least average gain "
        "compete, and branches that get no fewer rows wrong are taken back."
    ),
    "cuts": (
        "The usual places are every midpoint; for CHAID deciles, for correlation the median, "
        "and for the random tree the mean of two random rows."
    ),
    "slanted": "Also tries lines through two numbers, such as x + 0.8 × y ≤ 3. See the map.",
    "class_weight": "Weighs the rows so that each class counts equally. The working shows how.",
    "max_features": "Each node may use only so many features, drawn at random, as in a forest.",
    "pruning": "Pessimistic pruning, from the training rows alone. The Prune page shows its steps.",
    "confidence": "The smaller, the more is pruned. J48's default is 0.25.",
    "subtree_raising": "Lets a node's largest branch take its place.",
    "ties": "Which of several equally good features is used. The tie is shown either way.",
    "early_stop": (
        "Sets validation rows aside, and adds a level only while it lowers the error on them."
    ),
    "test": "Rows that take no part in any choice, kept to score the tree fairly.",
    "validation_share": "Set aside only for stopping early and for reduced-error pruning.",
    "shuffle": "For a time series: keeps file order. Otherwise held-out rows are drawn at random.",
    "seed": "Decides which rows are held out, and every other random draw.",
}
