"""Two workers share the tests: one has the Galaxy of `make serve`, and the other all the rest."""

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))
