"""Parsing a whole file: each line by the rule that the line above it calls for."""

from attrs import evolve

from gamespec_compiler.diagnostics import Diagnostic, Mistake, Report
from gamespec_compiler.sources import Source
from gamespec_compiler.syntax.lines import Grammar
from gamespec_compiler.syntax.outline import LogicalLine, outline
from gamespec_compiler.syntax.tree import ABSENT, DECISIONS, Node, leaf, members

# The lines whose last child is the optional statement after their colon.
_HOLD_STATEMENTS = ("state", "action", "move", "if", "else_if", "else", "for", "repeat", "when", "def_with_lines")
_WRAPPERS = ("assumed", "telltale", "example", "add", "replace", "add_move", "replace_move")
_RULE_UNDER = {
    **dict.fromkeys(_HOLD_STATEMENTS, "statement"),
    **dict.fromkeys(DECISIONS, "move"),
    "map": "place",
    "piece": "field",
    "face": "face",
    "zone": "contents",
    "table": "table",
    "language": "translation",
    "test": "step",
    "preparation": "step",
    "strategy": "advice",
    "within": "edit",
}


def parse(source: Source, grammar: Grammar, report: Report) -> tuple[Node, ...]:
    """The file's top-level lines. A faulty line is reported, and stands in the tree as "broken"."""

    def parse_block(rule: str, lines: list[LogicalLine]) -> tuple[Node, ...]:
        return tuple(node for line in lines for node in parse_line(rule, line))

    def parse_line(rule: str, line: LogicalLine) -> list[Node]:
        if not line.broken:
            with report.catching():
                return [attach(grammar.parse(rule, line.tokens), line, line.doc)]
        return [_broken(line)]

    def attach(node: Node, line: LogicalLine, doc: str) -> Node:
        """Hangs the indented lines on the part of the line that their colon belongs to."""
        attached = hang_lines(node, line, doc)
        if attached.kind == "def_with_lines":
            return evolve(attached, kind="def", children=(*attached.children, ABSENT))
        return attached

    def hang_lines(node: Node, line: LogicalLine, doc: str) -> Node:
        if node.kind in _WRAPPERS:
            inner = attach(node.children[0], line, doc)
            if node.kind == "telltale":
                return evolve(inner, telltale=True)
            if node.kind == "example":
                return evolve(inner, example=True)
            return evolve(inner, assumed=True) if node.kind == "assumed" else evolve(node, children=(inner,))
        if node.kind == "map_from":  # a map with the table under it, and no places yet
            table = attach(node.children[0], line, "")
            return Node("map", table.children[:1], node.span, ("map ", 0, ":"), (table,), doc)
        if node.kind == "enum_from":  # an enum with the table under it, and no values yet
            table = attach(node.children[0], line, "")
            values = members((), table.children[1].span)
            return Node("enum", (table.children[0], values), node.span, ("enum ", 0, ": ", 1), (table,), doc)
        if node.kind == "add_pieces" and node.children[0].kind == "table":
            return evolve(node, children=(attach(node.children[0], line, ""), node.children[1]), doc=doc)
        if node.kind in _HOLD_STATEMENTS:
            *children, inline = node.children
            layout = (*node.layout[:-3], str(node.layout[-3]).rstrip()) if inline else node.layout
            node = evolve(node, children=tuple(children), layout=layout)
            if inline:
                return evolve(node, body=(attach(inline, line, ""),), doc=doc)
        if node.kind not in _RULE_UNDER:
            if line.under and not line.under[0].broken:
                hint = "Line it up with the line above. Only a line that ends in a colon has lines under it."
                raise Mistake(line.under[0].tokens[0].span, "This line is indented too far.", hint)
            return evolve(node, doc=doc) if doc else node
        may_stand_alone = node.kind in ("piece", "zone") or (node.kind == "table" and line.tokens[-1].text != ":")
        if not line.under and not may_stand_alone:
            hint = "Indent the lines that belong to it."
            report.add(Diagnostic(line.tokens[-1].span, "Nothing follows this colon.", hint))
            return evolve(node, body=(_broken(line),), doc=doc)
        return evolve(node, body=parse_block(_RULE_UNDER[node.kind], line.under), doc=doc)

    return parse_block("top", outline(source, report))


def _broken(line: LogicalLine) -> Node:
    """Keeps the names of a faulty line, so that later passes do not report them as unknown."""
    names = tuple(leaf("name", token.span, token.text) for token in line.tokens if token.kind == "name")
    return Node("broken", names, line.span, (), tuple(map(_broken, line.under)))
