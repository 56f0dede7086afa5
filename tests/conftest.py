"""To keep CI within 15 minutes, some long tests wait for an option."""

import pytest

SAMPLED = 3  # of a sweep's cases, one in so many always runs


def pytest_addoption(parser):
    parser.addoption(
        "--thorough", action="store_true", help="run the slow journeys, and every case of a sweep"
    )
    parser.addoption(
        "--every-screen", action="store_true", help="inspect every example on every page"
    )
    parser.addoption(
        "--other-browsers", action="store_true", help="run the main journey in Firefox and WebKit"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--thorough"):
        return
    n_cases = {}
    for item in items:
        place = n_cases[item.function] = n_cases.get(item.function, -1) + 1
        if item.get_closest_marker("slow") or (
            item.get_closest_marker("sweep") and place % SAMPLED
        ):
            item.add_marker(pytest.mark.skip("needs --thorough"))
