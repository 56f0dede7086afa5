"""What the sentences, tables and working of pruning call things."""

from ...induction.criteria import CRITERIA
from ...pruning.cost_complexity import CostComplexityPath
from ...pruning.stopping_early import DepthPath, EarlyStopPath, LeafSizePath
from ..wording import error_text, figure
from .trial import Trial


def error_name(trial: Trial) -> str:
    return "MSE" if trial.is_regression else "error"


def error_at(trial: Trial, rows: str, number: int) -> str:
    return error_text(trial.error(rows, number), trial.is_regression)


def counts_errors(trial: Trial) -> bool:
    """Whether the method's costs are numbers of wrong rows."""
    recipe = trial.recipe
    on_impurity = recipe.method == "cost_complexity" and recipe.cost == "impurity"
    return not (trial.is_regression or on_impurity or recipe.method == "leaf_pairs")


def cost_name(trial: Trial) -> str:
    if counts_errors(trial):
        return "errors"
    measure = CRITERIA[trial.path.whole.settings.criterion].impurity_name
    return "MSE" if trial.is_regression else measure


def n_judging(trial: Trial) -> float:
    """The rows, or their weight, that the method's costs are summed over."""
    return trial.validation.n_rows if trial.validation else trial.path.whole.summary.weight[0]


def cost_text(trial: Trial, cost: float, digits: int = 3) -> str:
    """Wrong rows as a count. Any other cost as a part of the whole tree's mean."""
    if counts_errors(trial):
        return f"{cost:,.0f}".replace("-", "−") if cost == round(cost) else figure(cost, digits)
    return figure(cost / n_judging(trial), digits)


def alpha_text(path: CostComplexityPath, number: int) -> str:
    """A step's alpha, with the digits that set it apart from its neighbours'."""
    near = path.alphas[max(number - 1, 0) : number + 2].tolist()
    if number == 0 and near[1:] == [0]:
        return "unpruned"  # alpha 0 already drops the splits that save nothing
    apart = (d for d in range(4, 17) if len({f"{a:.{d}g}" for a in near}) == len(set(near)))
    return f"{path.alphas[number]:.{next(apart, 17)}g}"


def step_for_typed(path: CostComplexityPath, alpha: float) -> int:
    """The step for an alpha. One that was copied from the screen may have been rounded down."""
    number = int(path.step_for(alpha))
    is_next = number + 1 < len(path) and float(alpha_text(path, number + 1)) == alpha
    return number + is_next


def setting_at(trial: Trial, number: int) -> tuple[str, str]:
    """The name and value of what a step stands for."""
    match trial.path:
        case CostComplexityPath() as path:
            return "α", alpha_text(path, number)
        case DepthPath() as path:
            return "depth", f"{path.depths[number]}"
        case EarlyStopPath():
            return "depth", f"{number}"
        case LeafSizePath() as path:
            return "least rows", f"{path.sizes[number]:,}"
    return "step", f"{number:,}"


def picks(trial: Trial) -> dict[str, int]:
    """The steps that the method recommends, each under its sign and name."""
    if trial.folds:
        return {"★ least error": trial.folds.best, "◆ 1-SE rule": trial.folds.one_se}
    if isinstance(trial.path, EarlyStopPath):
        return {"★ stop here": trial.path.best}
    is_verdict = trial.recipe.method in ("reduced_error", "pessimistic")
    return {"★ result": trial.last} if is_verdict else {}
