"""Joining continued lines, and nesting lines by their indentation."""

from collections.abc import Iterator

from attrs import Factory, define

from gamespec_compiler import limits
from gamespec_compiler.diagnostics import Diagnostic, Mistake, Report, TooMuch
from gamespec_compiler.sources import Source, Span
from gamespec_compiler.syntax.tokens import SPACES, WORD, Token, tokenize

_CLOSERS = {"(": ")", "[": "]"}


@define
class LogicalLine:
    """It goes on while a bracket is open, or after a comma."""

    indent: str
    tokens: list[Token]
    doc: str
    broken: bool = False  # its mistake has been reported
    under: list["LogicalLine"] = Factory(list)

    @property
    def span(self) -> Span:
        return self.tokens[0].span.through(self.tokens[-1].span)


def outline(source: Source, report: Report) -> list[LogicalLine]:
    """The lines at the left margin, each with the lines under it."""
    margin = LogicalLine("", [], "")
    open_blocks = [("", margin)]  # the indentation of each block, and the line that heads it
    for line in _logical_lines(source, report):
        indent, head = open_blocks[-1]
        if head.under and line.indent.startswith(indent) and line.indent != indent:
            if len(open_blocks) > limits.NESTING:
                raise TooMuch(line.span, f"Blocks are nested more than {limits.NESTING} deep here.")
            open_blocks.append((line.indent, head.under[-1]))
        elif all(line.indent != indent for indent, _ in open_blocks):
            report.add(_misaligned(line, indent))
            line.broken = True
        else:
            while open_blocks[-1][0] != line.indent:
                open_blocks.pop()
        open_blocks[-1][1].under.append(line)
    return margin.under


def _misaligned(line: LogicalLine, above: str) -> Diagnostic:
    span = line.tokens[0].span
    if above and ("\t" in above) != ("\t" in line.indent):
        message = "Tabs and spaces are mixed here, so it is not clear what this line belongs to."
        return Diagnostic(span, message, "Indent the whole block with spaces, or the whole block with tabs.")
    return Diagnostic(span, "This line does not line up with any line above it.", "Indent it like its neighbours.")


def _logical_lines(source: Source, report: Report) -> Iterator[LogicalLine]:
    current: LogicalLine | None = None
    unclosed: list[Token] = []
    for line in _physical_lines(source, report):
        if current and _continues(current, line, bool(unclosed)):
            current.tokens += line.tokens
            current.broken |= line.broken
        else:
            if current:
                yield _finished(current, unclosed, report)
            current, unclosed = line, []
        for token in line.tokens:
            if token.text in _CLOSERS:
                unclosed.append(token)
            elif unclosed and token.text == _CLOSERS[unclosed[-1].text]:
                unclosed.pop()
    if current:
        yield _finished(current, unclosed, report)


def _continues(current: LogicalLine, line: LogicalLine, in_brackets: bool) -> bool:
    deeper = len(line.indent) > len(current.indent)
    if in_brackets:
        return current.tokens[-1].text != ":" and (deeper or line.tokens[0].text in _CLOSERS.values())
    return deeper and current.tokens[-1].text == ","


def _finished(line: LogicalLine, unclosed: list[Token], report: Report) -> LogicalLine:
    if unclosed and not line.broken:
        bracket = unclosed[-1]
        hint = f"Add the missing `{_CLOSERS[bracket.text]}`."
        report.add(Diagnostic(bracket.span, f"This `{bracket.text}` is never closed.", hint))
        line.broken = True
    return line


def _physical_lines(source: Source, report: Report) -> Iterator[LogicalLine]:
    doc: list[str] = []
    count = 0
    for number, text in enumerate(source.lines, 1):
        if not text.strip(SPACES):
            continue
        broken = False
        try:
            tokens = tokenize(source, number, text)
        except Mistake as mistake:
            report.add(mistake.diagnostic)
            broken = True
            words = WORD.findall(text.partition("#")[0]) or [""]
            tokens = [Token("name", word, mistake.diagnostic.span) for word in words]
        count += len(tokens)
        if count > limits.TOKENS:
            raise TooMuch(tokens[-1].span, f"This file has more than {limits.TOKENS:,} words and signs.")
        if tokens[-1].kind == "comment":
            comment = tokens.pop().text
            if comment.startswith("##"):
                doc.append(comment.lstrip("#").strip(SPACES))
        if tokens:
            margin = text[: len(text) - len(text.lstrip(SPACES))]
            indent = "".join(space if space == "\t" else " " for space in margin if space not in "\f\u200b\ufeff")
            yield LogicalLine(indent, tokens, " ".join(filter(None, doc)), broken)
            doc = []
