import subprocess
import sys
from pathlib import Path

import pytest

MARKET = """
knobs: {price: {value: 6, min: 2, max: 10}}
qualities: {coin: 0, wet: false}
cards:
  - {id: busk, sticky: true, do: "coin += random(1, 3)"}
  - {id: slip, sticky: true, when: chance(0.1), end: soaked}
  - {id: ferry, when: coin >= price and not wet, end: across}
  - {id: never, when: coin < 0}
endings: [{id: across}, {id: soaked}]
"""


@pytest.fixture
def market(tmp_path):
    path = tmp_path / "market.yaml"
    path.write_text(MARKET)
    return path


@pytest.fixture
def command():
    """Runs the `storydeck` that came with the package."""

    def run(*words):
        line = [Path(sys.executable).with_name("storydeck"), *words]
        return subprocess.run(line, capture_output=True, text=True, check=False)

    return run
