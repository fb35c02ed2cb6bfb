"""Two workers share the tests: one has the Galaxy of `make serve`, and the other all the rest."""

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # A browser's tests run one by one, so they go first. The others fill both cores once the second worker is done.
    browsing = {item.path for item in items if "page" in item.fixturenames}
    items.sort(key=lambda item: (item.path.parent, item.path not in browsing))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))
