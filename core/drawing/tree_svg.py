"""Lay a tree's graph out as SVG that a page can style and update."""

import threading
from xml.etree import ElementTree

import graphviz
import pygraphviz

_graphviz_lock = threading.Lock()  # Graphviz keeps global state, and each visitor is a thread


def draw(graph: graphviz.Digraph, file_format: str) -> bytes:
    with _graphviz_lock:
        laid_out = pygraphviz.AGraph(string=graph.source)
        drawn: bytes = laid_out.draw(format=file_format, prog="dot")
        laid_out.close()
    return drawn


def tree_svg(graph: graphviz.Digraph) -> str:
    """The groups of the picture. Each node says where its box is, and names its parts."""
    picture = ElementTree.fromstring(draw(graph, "svg"))
    for element in picture.iter():
        element.tag = element.tag.rpartition("}")[2]
        for title in element.findall("{*}title"):
            element.remove(title)
    groups = picture.findall("g/g")
    for group in groups:
        if group.attrib["id"].startswith("node-"):
            _name_parts(group)
    return "".join(ElementTree.tostring(group, encoding="unicode") for group in groups)


def _name_parts(node: ElementTree.Element) -> None:
    box = node.findall("path")[-1]
    box.set("class", "box")
    node.remove(box)
    node.insert(0, box)  # behind the rest, so that it can be filled
    corners = box.attrib["d"].replace("M", " ").replace("C", " ").split()
    xs, ys = zip(*(map(float, corner.split(",")) for corner in corners), strict=True)
    texts = node.findall("text")
    parts = ["answer"] * (len(texts) - 3) + ["headline", "rows", "footer"]
    for text, part in zip(texts, parts, strict=True):
        # Graphviz placed each line by this machine's fonts. Centred, it suits any font.
        text.attrib.update(
            {"class": part, "text-anchor": "middle", "x": f"{(min(xs) + max(xs)) / 2:g}"}
        )
        text.attrib.pop("font-family")
    ElementTree.SubElement(node, "title")
    place = {"class": "number", "x": f"{min(xs) + 2:g}", "y": f"{min(ys) + 3:g}"}
    ElementTree.SubElement(node, "text", place).text = node.attrib["id"].removeprefix("node-")
