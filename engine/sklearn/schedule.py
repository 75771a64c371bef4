"""scikit-learn's descent: an exaggerated phase and a plain one, either of which may stop early."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..embedding import OPTIMISING
from ..solvers.descent import Descent

EXAGGERATED_STEPS = 250
STEPS_BETWEEN_CHECKS = 50


@dataclass(frozen=True)
class Schedule:
    """When to stop, and where to say so."""

    max_iter: int
    n_iter_without_progress: int
    min_grad_norm: float
    log: Callable[[int, str], None]
    """Takes the least verbosity at which a line is shown, and the line."""

    def follow(self, run: Descent) -> None:
        self._phase(run, EXAGGERATED_STEPS, patience=EXAGGERATED_STEPS)
        self._log_cost(run, " with early exaggeration")
        now = run.iteration
        run.retune(replace(run.settings, exaggeration_iterations=now, momentum_switch=now))
        run.velocity[...], run.gains[...] = 0, 1
        self._phase(run, self.max_iter, patience=self.n_iter_without_progress)
        self._log_cost(run, "")

    def _phase(self, run: Descent, last: int, patience: int) -> None:
        lowest_cost, best_iteration = math.inf, run.iteration
        while run.iteration < last:
            run.host.report(OPTIMISING, (run.iteration + 1) / self.max_iter)
            if (run.iteration + 1) % STEPS_BETWEEN_CHECKS:
                run.advance()
                continue
            cost, force = run.frame().cost, np.add(*run.forces())
            run.advance()
            norm = math.sqrt(np.square(run.gains.T * force).sum())
            self.log(
                2, f"Iteration {run.iteration}: error = {cost:.7f}, gradient norm = {norm:.7f}"
            )
            if cost < lowest_cost:
                lowest_cost, best_iteration = cost, run.iteration
            elif run.iteration - best_iteration > patience:
                self.log(
                    2, f"Iteration {run.iteration}: no progress in {patience} steps. Finished."
                )
                return
            if norm <= self.min_grad_norm:
                self.log(2, f"Iteration {run.iteration}: the gradient has vanished. Finished.")
                return

    def _log_cost(self, run: Descent, phase: str) -> None:
        self.log(1, f"KL divergence after {run.iteration} iterations{phase}: {run.frame().cost:f}")
