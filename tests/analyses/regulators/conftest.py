import re

import numpy as np
import pytest

import sitesift


@pytest.fixture
def network(tmp_path):
    """From words such as A>B (activates) and A|B (inhibits). A word that is repeated is a further row of evidence."""

    def read(edges, lone=()):
        rows = (re.sub(r"\|", " inhibits ", edge.replace(">", " activates ")) for edge in edges.split())
        (tmp_path / "network.sif").write_text("\n".join([*rows, *lone]) + "\n")
        return sitesift.read_network(tmp_path / "network.sif")

    return read


@pytest.fixture(scope="session")
def hubs():
    """The edges of a random network among N0 to N599, whose degrees have heavy tails."""
    random = np.random.default_rng(0)
    weights = 1 / np.arange(1, 601) ** 0.7
    ends = (random.choice(random.permutation(600), 2400, p=weights / weights.sum()) for _ in range(2))
    return " ".join(f"N{a}{random.choice(['>', '|'])}N{b}" for a, b in zip(*ends, strict=True))
