import json
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pygraphviz
import pytest

import gamespec
from benchmarks.drawing import tangled_spec
from gamespec.diagrams import dot, graphviz, layout, palette
from gamespec.diagrams.drawing import Drawing
from gamespec.diagrams.formats import draw
from gamespec.diagrams.graphviz import render
from gamespec.diagrams.heat import measure_heat
from gamespec.diagrams.inline import inline_svg
from gamespec.diagrams.layout import A4, best_dot, size_of
from gamespec.diagrams.mermaid import mermaid_warning, to_mermaid
from gamespec.diagrams.outline import to_outline
from gamespec.diagrams.ranking import with_signposts
from gamespec.diagrams.replay_page import replay_page
from gamespec.diagrams.tracing import trace
from gamespec.files.library import bundled_games
from tests.diagrams.specs import AWKWARD_TEXTS, RACE, SVG, awkward_spec, texts_in
from tests.laws.laws import played
from tests.npm import installed
from tests.specs import EVERY_GAME, load

HERE = Path(__file__).parent


@EVERY_GAME
def test_graphviz_reads_the_dot_back(name):
    flow = trace(load(name))
    graph = pygraphviz.AGraph(string=best_dot(flow, variation=1))
    flow = with_signposts(flow)
    assert set(graph.nodes()) == {dot.START, *(box.key for box in flow.boxes)}
    ends = [edge[::-1] if edge.attr["dir"] == "back" else edge[:] for edge in graph.edges()]
    assert sorted(ends) == sorted([(dot.START, flow.start), *((arrow.tail, arrow.head) for arrow in flow.arrows)])


@pytest.mark.parametrize("name", ["fruit_ninja", "fruit_spy"])
def test_the_founding_games_can_be_read_on_one_a4_page(name):
    pdf = draw(Drawing(load(name)), ".pdf")
    assert re.findall(rb"/MediaBox \[ ?0 0 (\d+) (\d+) ?\]", pdf) == [(b"595", b"842")]
    width, height = size_of(best_dot(trace(load(name))))
    assert 9.75 * min((A4[0] - 56) / width, (A4[1] - 56) / height) >= 6  # points, of the doc comments


def test_the_kinds_of_box_differ_without_colour(load_text):
    graph = pygraphviz.AGraph(string=best_dot(trace(load_text(RACE))))
    boxes = [graph.get_node(key).attr for key in ("setup", "play", "next_turn", "lost")]
    assert len({(box["style"], box["peripheries"]) for box in boxes}) == 4
    assert len({colour.light for colour in palette.ALL}) == len(palette.ALL)


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_awkward_texts_come_out_as_text(load_text, text):
    flow = trace(load_text(awkward_spec(text)), detail=True)
    assert to_outline(flow).count(text) == 4
    for svg in (draw(Drawing(load_text(awkward_spec(text))), ".svg"), render(best_dot(flow), "svg")):
        assert texts_in(svg).count(text) >= 3
        assert {"End", "Subgraph", "Node", "终局"} <= set(texts_in(svg))
        tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()}
        assert tags <= {"svg", "g", "title", "path", "polygon", "polyline", "text"}
    assert render(best_dot(flow), "png").startswith(b"\x89PNG")


@pytest.mark.parametrize("text", ["x" * 5_000, "word " * 2_000, "あ" * 500, "\uffff a", "a: b"])
def test_any_text_leaves_a_picture_of_a_sane_size(load_text, text):
    width, height = size_of(best_dot(trace(load_text(awkward_spec(text.strip()))), variation=0))
    assert width < 1_600 and height < 1_600


@pytest.mark.slow
def test_dead_mans_treasure_shows_no_word_of_fruit_spy():
    game = load("dead_mans_treasure")
    drawing = Drawing(game, detail=True, heat=measure_heat(game, 2, 0))
    outputs = [draw(drawing, suffix).decode() for suffix in (".svg", ".dot", ".mmd", ".html")]
    outputs += [to_outline(drawing.flow()), replay_page(played(game, 1), None)]
    outputs += [str(gamespec.to_networkx(game).adj), str(gamespec.to_networkx(game).nodes(data=True))]
    for output in outputs:
        assert not re.findall(r"(?i)fruit|farm|(?<![a-z])(?:spy|spies|daly|papa|yum|barn|orchard)", output)
    assert "for island in circle" in "".join(re.findall(r'\["([^"]*)","(?:name|keyword|sign)"\]', outputs[3]))


def test_a_large_game_gets_signposts_and_stays_narrow(load_text):
    svg = inline_svg(load_text(tangled_spec(80)))
    assert {f"Room {number}" for number in range(80)} <= set(texts_in(svg))
    assert any(text.startswith("go to Room") for text in texts_in(svg))
    assert float(ElementTree.fromstring(svg).get("viewBox").split()[2]) < 1_500


def test_too_many_arrows_are_refused_but_a_part_can_be_drawn(load_text, monkeypatch):
    monkeypatch.setattr(dot, "MOST_ARROWS", 20)
    game = load_text(tangled_spec(20))
    with pytest.raises(gamespec.Error, match=r"40 arrows.*--focus"):
        draw(Drawing(game), ".svg")
    assert "Room 3" in texts_in(draw(Drawing(game, focus="room_3"), ".svg"))


def test_a_game_that_only_ends_can_be_drawn(load_text):
    game = load_text('game "Nothing"\nplayers 1\nstate only: end: nobody wins\n')
    for suffix in (".svg", ".dot", ".mmd", ".html"):
        assert b"Nobody wins" in draw(Drawing(game), suffix)


def test_a_notebook_shows_the_diagram():
    svg = load("tic_tac_toe")._repr_svg_()
    assert "Tic-tac-toe" in texts_in(svg)
    assert " id=" not in svg


def contents(svg):
    """What each box and arrow says, joins and looks like: all but the geometry, which depends on the fonts."""

    def content(group):
        parts = [
            (part.text or "", part.get("fill", ""), part.get("stroke", "")) for part in group if part.tag != f"{SVG}g"
        ]
        return group.get("class"), group.get("data-between", ""), sorted({part for part in parts if any(part)})

    return sorted(map(content, ElementTree.fromstring(svg).iter(f"{SVG}g")))


@pytest.mark.parametrize(("name", "focus"), [("fruit_ninja.svg", None), ("take.svg", "take")])
def test_the_manuals_pictures_are_up_to_date(name, focus):
    kept = (HERE.parent.parent / "docs" / "images" / name).read_bytes()
    hint = f"Run: gamespec graph fruit_ninja -o docs/images/{name}" + (f" --focus {focus}" if focus else "")
    assert contents(kept) == contents(draw(Drawing(load("fruit_ninja"), focus=focus), ".svg")), hint


def test_that_comparison_notices_a_redirected_arrow(load_text):
    redirected = RACE.replace("if die == 6: -> play", "if die == 6: -> setup")
    assert contents(inline_svg(load_text(RACE))) != contents(inline_svg(load_text(redirected)))


@pytest.fixture
def mermaid_folder():
    return installed("mermaid-11", "mermaid@11", "jsdom@22")


@pytest.mark.slow
def test_the_real_mermaid_parser_accepts_every_chart(mermaid_folder, load_text):
    flows = [trace(load(name), detail=True) for name in bundled_games()]
    flows += [trace(load_text(awkward_spec(text))) for text in AWKWARD_TEXTS]
    variant = load("fruit_ninja_last_round")
    flows += [Drawing(variant, heat=measure_heat(variant, 3, 0), base=load("fruit_ninja")).flow()]
    charts = [*map(to_mermaid, flows), "flowchart TD\n  a --> end\n"]
    script = shutil.copy(HERE / "parse_mermaid.mjs", mermaid_folder)
    done = subprocess.run(["node", script], input=json.dumps(charts), capture_output=True, encoding="utf-8", check=True)
    *results, broken = json.loads(done.stdout)
    assert "error" in broken
    # Besides the flow's own, there is the title, its arrow, the frames, and the legend with its boxes in a chain.
    assert results == [
        {
            "boxes": len(flow.boxes) + len(flow.frames()) + len(flow.legend()) + 2,
            "arrows": len(flow.arrows) + len(flow.legend()),
        }
        for flow in flows
    ]


def wordy_spec(states, words):
    return tangled_spec(states).replace("two doors", "two doors" + " é🎲" * words)


@pytest.mark.slow
def test_a_long_chart_is_brought_within_mermaids_own_limits(mermaid_folder, load_text):
    script = "import m from 'mermaid'; console.log(JSON.stringify(m.mermaidAPI.defaultConfig))"
    done = subprocess.run(
        ["node", "--input-type=module", "-e", script], cwd=mermaid_folder, capture_output=True, check=True
    )
    limits = json.loads(done.stdout)
    flow = trace(load_text(wordy_spec(60, 100)))
    assert len(to_mermaid(flow)) < limits["maxTextSize"] and f"{limits['maxTextSize']:,}" in mermaid_warning(flow)
    assert f"{limits['maxEdges']} arrows" in mermaid_warning(trace(load_text(tangled_spec(250))))


def test_a_chart_loses_its_doc_comments_only_if_mermaid_needs_that(load_text):
    short, long = (trace(load_text(wordy_spec(60, words))) for words in (1, 100))
    assert "two doors" in to_mermaid(short) and not mermaid_warning(short)
    assert "two doors" not in to_mermaid(long) and "Room 59" in to_mermaid(long)
    assert "go without doc comments" in mermaid_warning(long)
    hopeless = trace(load_text(tangled_spec(200).replace("wander", "wander" * 60)))
    assert "two doors" in to_mermaid(hopeless) and "raise `maxTextSize`" in mermaid_warning(hopeless)


def test_on_macos_graphviz_gets_one_name_for_each_font(load_text, monkeypatch):
    source = best_dot(trace(load_text(awkward_spec(f'<b> fontname="{graphviz.FONT}"'))), variation=0)
    given, real, elsewhere = [], pygraphviz.AGraph, texts_in(render(source, "svg"))
    monkeypatch.setattr(graphviz, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(pygraphviz, "AGraph", lambda string: given.append(string) or real(string=string))
    svg = render(source, "svg")
    assert texts_in(svg) == elsewhere and set(re.findall(r'fontname="(.*?)"', given[0])) == {"Arial"}
    fonts = {
        (text.get("font-family"), text.get("font-weight")) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")
    }
    assert fonts == {("Arial", None), ("Arial Bold", "bold")}


@pytest.mark.parametrize("loops", [1, 2, 5])
def test_the_loops_of_one_state_keep_clear_of_each_others_labels(load_text, loops):
    moves = "".join(
        f"    try{at}(x in 1 to 9) if n + x < {at} or n - x > 40 or x == n: -> play\n" for at in range(loops)
    )
    flow = trace(load_text(f'game "L"\nplayers 1\nvar n = 0\nstate play:\n  P1 chooses:\n{moves}    stop: end: draw\n'))
    edges = json.loads(render(best_dot(flow), "json"))["edges"]
    lines = [line for edge in edges for line in layout._text_lines(edge)]
    assert len(lines) > 2 * loops
    assert not any(layout._cross(line, layout._curve(edge["pos"])) for line in lines for edge in edges)
    assert ("back to Play" in best_dot(flow)) == (loops > 1)
