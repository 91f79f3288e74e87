import json
from xml.etree import ElementTree

import networkx
import pytest

import legalplay
from legalplay import drawing
from tests.paths import ROOT
from tests.stories import position

HOSTILE = '"]; <script>&\\\n'


@pytest.fixture
def graph():
    board = position(
        None, A={"hand": ["Stray Spark"], "battlefield": ["Mountain", {"id": HOSTILE, "card": "Millpond Ox"}]}
    )
    return legalplay.dependencies(board, {"source": "stray-spark", "targets": [[HOSTILE]]})


def test_json_is_read_back_by_networkx(graph):
    read = networkx.node_link_graph(json.loads(drawing.FORMATS["json"](graph)), edges="edges")
    assert networkx.utils.graphs_equal(read, graph)


def test_an_id_stays_text_in_svg(graph):
    svg = ElementTree.fromstring(drawing.as_svg(graph))
    tags = {node.tag.partition("}")[2] for node in svg.iter()}
    assert tags == {"svg", "defs", "marker", "path", "rect", "text", "g", "title"}
    assert "<script>&" in "".join(svg.itertext())


def test_an_id_stays_text_in_dot_and_mermaid(graph):
    nodes = [line for line in drawing.as_dot(graph).splitlines() if "label=" in line]
    assert [line.replace("\\\\", "").replace('\\"', "").count('"') for line in nodes] == [4] * len(graph)
    mermaid = drawing.as_mermaid(graph)
    assert (mermaid.count('"'), mermaid.count("<")) == (2 * len(graph), 0)


def test_the_picture_in_the_readme_is_current():
    board = legalplay.load_position(ROOT / "examples/naruto.yaml")
    picture = drawing.as_svg(legalplay.dependencies(board, "jutsu kiln user=hotaru x=2 -> [minoru]"))
    assert (ROOT / "docs/images/graph.svg").read_text(encoding="utf-8") == picture + "\n"
