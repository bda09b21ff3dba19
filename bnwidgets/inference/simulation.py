"""One run of a sampler: its samples, its estimate of one node, and whether to trust that."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from bnwidgets.inference import gibbs
from bnwidgets.inference.estimates import FEW, estimates
from bnwidgets.inference.queries import joint
from bnwidgets.inference.sampling import Samples, rejection_sample, require_rows, weighted_sample
from bnwidgets.inference.traps import trap_text, zeros
from bnwidgets.model.arrays import Codes, Floats, Ints
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.evidence import Findings
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing, suggestion
from bnwidgets.model.refusals import ONE_SAMPLE, refuse

Method = Literal["rejection", "weighting", "gibbs"]
METHODS = {"rejection": "rejection", "weighting": "likelihood weighting", "gibbs": "Gibbs sampling"}

_CHAIN_LENGTH, _FEWEST_CHAINS, _MOST_CHAINS = 200, 4, 100
_SCOUTS = 200
"""Starts that are drawn, used or not. They show which nodes the chains should vary."""
_MOST_R_HAT = 1.1


@dataclass(frozen=True, eq=False)
class Simulated:
    model: Model
    findings: Findings
    target: int
    method: str
    samples: Samples
    values: Floats
    errors: Floats
    """By state, how far the further end of a 95% interval is."""
    effective_size: float
    chains: int = 0
    trapped: bool = False
    problem: str = ""
    """Why the estimate and its errors are not to be trusted, if so."""

    @property
    def n(self) -> int:
        return len(self.samples.log_weights)

    @property
    def converged(self) -> bool:
        return not self.problem and self.effective_size >= FEW

    @cached_property
    def exact(self) -> Floats | None:
        """None past the limit of exact inference."""
        try:
            return joint(self.model, [self.target], self.findings)
        except TooLargeError:
            return None

    def running(self, state: int, counts: Ints) -> Floats:
        """The estimate of a state from each of these numbers of samples; NaN while none counts."""
        logs = self.samples.log_weights
        weights = np.exp(logs - logs.max())
        inside = weights * (self.samples.codes[self.target] == state)
        with np.errstate(invalid="ignore"):
            return np.asarray(inside.cumsum()[counts - 1] / weights.cumsum()[counts - 1])


def simulated(
    model: Model,
    findings: Findings,
    target: int,
    method: str,
    n: int,
    random: np.random.Generator,
    most_lookups: float = np.inf,
) -> Simulated:
    """A Gibbs run is refused if it takes over `most_lookups`; see `Sweep.lookups`."""
    if not isinstance(method, str) or method not in METHODS:
        raise NetworkError(f"There is no method {method!r}. {suggestion(str(method), METHODS)}")
    refuse(model.dag, over_time=ONE_SAMPLE)
    require_rows(model, n, spare_bytes=64)
    if method == "gibbs":
        return _by_gibbs(model, findings, target, n, random, most_lookups)
    sampler = rejection_sample if method == "rejection" else weighted_sample
    return _estimated(model, findings, target, method, sampler(model, findings, n, random))


def _estimated(
    model: Model, findings: Findings, target: int, method: str, samples: Samples
) -> Simulated:
    found = estimates(model, findings, [samples])
    own = slice(*model.dag.offsets[target : target + 2])
    figures = found.values[own], found.errors[own], found.effective_size
    return Simulated(model, findings, target, method, samples, *figures)


def _by_gibbs(
    model: Model,
    findings: Findings,
    target: int,
    n: int,
    random: np.random.Generator,
    most_lookups: float,
) -> Simulated:
    """Several chains take turns to give a sample, after a burn-in of a fifth as many."""
    chains = min(max(n // _CHAIN_LENGTH, _FEWEST_CHAINS), _MOST_CHAINS, n)
    length, scouts = -(-n // chains), gibbs.starts(model, findings, _SCOUTS, random)
    sweep = gibbs.Sweep(model, findings, random)
    if sweep.lookups * length > most_lookups:
        raise TooLargeError(f"{n:,} samples would take too long with such large Markov blankets.")
    drawn = sweep.run(scouts[:, :chains], length, burn_in=length // 5)
    samples = Samples(drawn.reshape(len(model), -1)[:, :n], np.zeros(n), np.zeros(len(model)))
    run = _estimated(model, findings, target, "gibbs", samples)
    # Samples of one chain are alike, so the error comes from how far the chains differ.
    spare = max(chains - 1, 1)
    variance = _shares(drawn[target], len(run.values)).var(axis=0) / spare
    student = 1.96 + 2.4 / spare + 3.7 / spare**2
    sizes = (run.values * (1 - run.values))[variance > 1e-20] / variance[variance > 1e-20]
    trapped, problem = _diagnosis(model, findings, drawn, scouts)
    return replace(
        run,
        errors=np.maximum(run.errors, student * np.sqrt(variance)).clip(max=1),
        effective_size=float(sizes.min(initial=n)),
        chains=chains,
        trapped=trapped,
        problem=problem,
    )


def _diagnosis(model: Model, findings: Findings, drawn: Codes, scouts: Codes) -> tuple[bool, str]:
    """Whether zeros have trapped the chains, and what is wrong with them."""
    dag, suspects = model.dag, list(zeros(model, findings))
    shares = [_shares(own, size) for own, size in zip(drawn, dag.sizes, strict=True)]
    within = [(own * (1 - own)).mean(axis=0) for own in shares]
    stuck = {
        node
        for node in dag.order
        if not within[node].any() and np.bincount(scouts[node]).max() < 0.97 * _SCOUTS
    }

    def named(nodes: list[int]) -> str:
        return listing([dag.titles[node] for node in nodes], 4)

    seen = stuck if drawn.shape[1] >= _CHAIN_LENGTH // 2 else set()
    if traps := [n for z in suspects if z.split or seen.intersection(z.nodes) for n in z.tables]:
        return True, trap_text(model, traps)
    # Gelman and Rubin's R-hat sets the variance of all the chains against that within each.
    apart = [
        (s.var(axis=0) > (_MOST_R_HAT**2 - 1) * w + 1e-12).any()
        for s, w in zip(shares, within, strict=True)
    ]
    if unmixed := [node for node in dag.order if apart[node] or node in stuck]:
        return False, (
            f"Gibbs sampling has not converged: its chains have not mixed at {named(unmixed)}. "
            "Use more samples, or likelihood weighting."
        )
    if suspects:
        return False, (
            f"Zeros at {named([n for z in suspects for n in z.tables])} may have trapped Gibbs "
            "sampling; there are too many cases to check. Compare it with likelihood weighting."
        )
    return False, ""


def _shares(states: Codes, size: int) -> Floats:
    """From one node's states of shape `(steps, chains)`, the share of each in each chain."""
    steps, chains = states.shape
    cells = (states + size * np.arange(chains)).ravel()
    return np.asarray(np.bincount(cells, minlength=chains * size).reshape(chains, size) / steps)
