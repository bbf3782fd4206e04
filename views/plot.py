"""A plot of an evaluation. It needs the `plot` extra."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from ..classifier.experiments.evaluation import Evaluation
from ..errors import InputError, UnavailableError
from ..files.outputs import output_file


def check_plot(path: Path) -> None:
    """Refuse a plot that could not be saved."""
    if not find_spec("matplotlib"):
        raise UnavailableError("--plot needs matplotlib. Install clte with its `plot` extra.")
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{path}: a plot is PNG, SVG or PDF. End the name in .png, .svg or .pdf.")


def save_plot(results: Sequence[Evaluation], path: Path) -> None:
    """For each file, each system's accuracy and interval beside the baselines."""
    from matplotlib.figure import Figure

    files = list(dict.fromkeys(result.file for result in results))
    figure = Figure(figsize=(1.5 + 3.2 * len(files), 1.8 + 0.3 * len(results) / len(files)), layout="constrained")
    for axes, file in zip(figure.subplots(1, len(files), sharey=True, squeeze=False)[0], files):
        own = [result for result in results if result.file == file][::-1]
        axes.barh([one.system for one in own], [one.figures["accuracy"] for one in own], color="#7aa6c9")
        for at, one in enumerate(own):
            axes.plot(one.figures["accuracy_interval"], (at, at), color="black")
        for (name, value), dashes in zip(own[0].baselines.items(), (":", "--")):
            axes.axvline(value, color="#b2432f", linestyle=dashes, label=name.replace("_", " "))
        axes.set_title(Path(file).name, parse_math=False)
        axes.set(xlim=(0, 1), xlabel="accuracy, with 95% interval")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    with output_file(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), dpi=130)
