"""The names by which the server may be reached, and whether others can reach it."""

import os

OTHER_HOSTS = "TREESTEP_HOSTS"  # the environment variable that `treestep --allow-host` sets
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "[::1]")
EVERY_INTERFACE = ("0.0.0.0", "::")


def named_hosts() -> list[str]:
    return os.environ.get(OTHER_HOSTS, "").replace(",", " ").split()


def others_can_join(address: str | None) -> bool:
    """`address` is the one that the server listens on."""
    return address not in (None, *THIS_COMPUTER) or bool(named_hosts())
