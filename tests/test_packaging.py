import re
import tomllib

import yaml

from pancanet.cli import snakefile

HOME = snakefile().parent
PROJECT = tomllib.loads((HOME / "pyproject.toml").read_text())["project"]


def test_the_conda_environment_has_the_same_dependencies():
    *conda, pip = yaml.safe_load((HOME / "envs/pancanet.yaml").read_text())["dependencies"]
    listed = {entry.replace("_", "-").replace("-base", "") for entry in conda + pip["pip"]}
    assert listed == {*PROJECT["dependencies"], "pip", f"python{PROJECT['requires-python']}"}


def test_the_lock_pins_every_dependency_and_names_no_address():
    lock = (HOME / "requirements.lock").read_text()
    declared = [PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()]
    assert {re.match(r"[\w-]+", entry)[0] for group in declared for entry in group} <= set(
        re.findall("(.+?)==", lock)
    )
    assert "://" not in lock
