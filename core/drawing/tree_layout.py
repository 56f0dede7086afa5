"""Ask Graphviz where a tree's nodes stand, or for a finished picture."""

import threading
from functools import lru_cache

import graphviz
import pygraphviz

_graphviz_lock = threading.Lock()  # Graphviz keeps global state, and each visitor is a thread


def draw(graph: graphviz.Digraph, file_format: str) -> bytes:
    with _graphviz_lock:
        laid_out = pygraphviz.AGraph(string=graph.source)
        drawn: bytes = laid_out.draw(format=file_format, prog="dot")
        laid_out.close()
    return drawn


@lru_cache(maxsize=1024)
def positions_across(parents: tuple[int, ...]) -> tuple[float, ...]:
    """Each node's position from left to right, where neighbours are at least 1 apart.

    Nodes are numbered from 0, which is the top one, and `parents` has the parent of each other.
    """
    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "nodesep": "0.5", "splines": "none"},
        node_attr={"shape": "box", "label": "", "width": "0.5", "fixedsize": "true"},
    )
    graph.node("0")
    graph.edges((str(parent), str(child)) for child, parent in enumerate(parents, 1))
    lines = (line.split() for line in draw(graph, "plain").decode().splitlines())
    across = {int(words[1]): float(words[2]) for words in lines if words[0] == "node"}
    return tuple(round(across[node], 3) for node in range(len(across)))
