"""Models that are not trees, from scikit-learn, to set the trees' scores in proportion."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..data.dataset import Dataset
from ..data.features import UNSEEN

type Model = Callable[[np.ndarray], np.ndarray]  # from encoded rows to outcomes

N_NEIGHBOURS = 5
MOST_CATEGORIES = 30  # the rarer levels of a category share one column


def neighbours(data: Dataset, standardise: bool) -> Model:
    from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor  # slow to import

    kind = KNeighborsRegressor if data.is_regression else KNeighborsClassifier
    return _fitted(data, kind(min(N_NEIGHBOURS, data.n_rows)), standardise)


def linear(data: Dataset) -> Model:
    """Least squares, or logistic regression with scikit-learn's usual penalty."""
    from sklearn.linear_model import LinearRegression, LogisticRegression

    if np.ptp(data.target) == 0 and not data.is_regression:
        raise ValueError("It needs rows of two classes to learn from.")
    model = LinearRegression() if data.is_regression else LogisticRegression(max_iter=1_000)
    return _fitted(data, model, standardise=True)


def _fitted(data: Dataset, model: Any, standardise: bool) -> Model:
    """Categories become columns of 0 and 1, and a missing number becomes the median."""
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    is_nominal = np.array([feature.kind == "nominal" for feature in data.features])
    categories = OneHotEncoder(
        handle_unknown="ignore", max_categories=MOST_CATEGORIES, sparse_output=False
    )
    numbers = make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True),
        StandardScaler() if standardise else "passthrough",
    )
    columns = make_column_transformer((categories, is_nominal), (numbers, ~is_nominal))
    pipeline = make_pipeline(columns, model).fit(data.values.T, data.target)
    # scikit-learn takes no infinity, so a category that it has never seen counts as missing.
    return lambda values: np.asarray(pipeline.predict(np.where(values == UNSEEN, np.nan, values).T))
