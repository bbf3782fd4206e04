"""Labels that a model gave to rows of the shared data."""

from pathlib import Path


def model_labels(name: str) -> list[tuple[int, str]]:
    """Each row's number, from 0, with its label."""
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    return [(int(line.split()[0]), line.partition(" ")[2]) for line in lines if not line.startswith("#")]
