"""The steps of `fusion`, told with its signals and parts."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from ukx_core.rankers.interface import Bars, Experiment, Focus, Matrix, Step
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.interface.steps import spell
from ukx_core.rankers.maths import Array

_MAIN = ("similarity", "frequency", "position")


def steps(
    signals: Mapping[str, Array], weights: Values, parts: Mapping[str, Array]
) -> list[Callable[[Focus], Step]]:
    weighted = {name: part for name, part in parts.items() if name != "redundancy"}
    return [
        partial(_signals, signals),
        partial(_sum, weights, weighted),
        partial(_redundancy, np.sum(list(weighted.values()), axis=0), parts["redundancy"]),
    ]


def _signals(signals: Mapping[str, Array], focus: Focus) -> Step:
    sizes = np.abs([signal[focus.phrases] for signal in signals.values()]).T
    names = [f"− {name}" if signal.min() < 0 else name for name, signal in signals.items()]

    def worked(phrase: int) -> str:
        return ", ".join(f"{n} {spell(x[phrase], 3)}" for n, x in signals.items() if x[phrase])

    return Step(
        "Measure plain signals",
        "Each phrase is measured in several simple ways: how close it is to the text in meaning, "
        "how often and how early it occurs, how rare its words are, and more. No signal is good "
        "alone, but they go wrong in different places.",
        Matrix(
            focus.labels,
            sizes / np.maximum(sizes.max(axis=0), 1e-9), columns=names, zero="zero",
        ),
        caption="Each column is shaded against its own largest value. A minus marks a deduction. "
        "z is a cosine's standard score among the text's phrases, so any encoder will do.",
        equations=[
            r"x_\text{similarity} = 0.3 + 0.15\, z(\cos(e_c, e_\text{text}))",
            r"x_\text{frequency} = \ln(n_c) \qquad "
            r"x_\text{position} = \ln \frac{N + 10}{\mathrm{first}(c) + 10}",
        ],
        worked=worked,
    )  # fmt: skip


def _sum(weights: Values, weighted: Mapping[str, Array], focus: Focus) -> Step:
    others = np.sum([part for name, part in weighted.items() if name not in _MAIN], axis=0)
    series = {name: weighted[name] for name in _MAIN} | {"the other signals": others}

    def worked(phrase: int) -> str:
        terms = [
            f"{weights[name]:g} × {spell(weighted[name][phrase] / weights[name], 3)}"
            for name in _MAIN
            if weights[name]
        ]
        total = sum(part[phrase] for part in series.values())
        rest = f"{spell(others[phrase], 3)} from the others"
        return f"M(c) = {' + '.join([*terms, rest])} = {spell(total)}"

    return Step(
        "Weigh them, and add them up",
        "Each signal is multiplied by a weight, and the sum is the phrase's merit. The weights "
        "were fitted on labelled texts, for broad topics, for readers and for specific terms. "
        "Specificity blends those three sets, and you can also set a weight yourself.",
        Bars(
            focus.labels,
            {name: part[focus.phrases] for name, part in series.items()}, "Merit M",
        ),
        equations=[r"M(c) = \sum_s w_s\, x_s(c)"],
        worked=worked,
        parameters=["specificity", *_MAIN],
    )  # fmt: skip


def _redundancy(merit: Array, deduction: Array, focus: Focus) -> Step:
    score = merit + deduction

    def worked(phrase: int) -> str:
        return (
            f"S(c) = {spell(merit[phrase])} − {spell(-deduction[phrase])} = "
            f"{spell(score[phrase], 3)}"
        )

    return Step(
        "Deduct for repeating a better phrase",
        "A list is of little use if it says one thing ten times. So it is filled from the top, and "
        "each phrase loses something for what it repeats of the phrases already in it.",
        Bars(
            focus.labels,
            {"score": score[focus.phrases], "deducted": -deduction[focus.phrases]},
            "Score S", lost="deducted",
        ),
        equations=[r"S(c) = M(c) - w_\text{redundancy}\, \mathrm{repeats}(c)"],
        worked=worked,
        parameters=["redundancy"],
    )  # fmt: skip


def experiments() -> list[Experiment]:
    return [
        Experiment(
            "Lower specificity to 0",
            [{"specificity": 0}],
            "These are the weights for broad topics, which are often single words.",
        ),
        Experiment(
            "Set frequency and position to 0",
            [{"frequency": 0, "position": 0}],
            "How often and how early a phrase occurs no longer count, so meaning weighs more.",
        ),
        Experiment(
            "Set redundancy to 0",
            [{"redundancy": 0}],
            "Nothing is deducted for repeating a better phrase.",
        ),
    ]
