"""Print, as constraints for pip, the lowest version that pyproject.toml allows of each package that users install."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = (listed for name, listed in project["optional-dependencies"].items() if name not in ("test", "dev"))
for requirement in map(Requirement, sum(extras, project["dependencies"])):
    for bound in requirement.specifier:
        if bound.operator == ">=":
            print(f"{requirement.name}=={bound.version}")
