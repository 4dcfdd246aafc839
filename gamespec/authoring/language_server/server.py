"""The protocol: each request is handed to the file that answers it."""

import asyncio
import gc
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from gamespec import __version__
from gamespec.authoring.language_server import answers, renaming
from gamespec.authoring.language_server.documents import Analysis, Desk, Document, split_lines
from gamespec.authoring.language_server.problems import list_problems
from gamespec.errors import Error
from gamespec.files.formatting import formatted_text
from gamespec.files.library import Shelf, compiler
from gamespec_compiler.editing.navigation import definitions
from gamespec_compiler.sources import Source, Span

_PAUSE = 0.005  # seconds; long enough for a backlog of keystrokes to arrive, so that only the last is compiled
_Pointing = (
    types.CompletionParams | types.HoverParams | types.DefinitionParams | types.PrepareRenameParams | types.RenameParams
)


class SpecServer(LanguageServer):
    def __init__(self) -> None:
        # Specs are small, and with whole texts the two sides cannot come to disagree about what is in one.
        super().__init__("gamespec", __version__, types.TextDocumentSyncKind.Full)
        self._desk: Desk | None = None
        self._waiting: list[str] = []
        self._timer: asyncio.TimerHandle | None = None

    @property
    def desk(self) -> Desk:
        if not self._desk:
            documents = self.workspace.text_documents.values()
            by_path = {_path(document.uri): Document(document.uri, document.source) for document in documents}
            self._desk = Desk(by_path, self.workspace.position_codec)
        return self._desk

    def analysis(self, document: types.TextDocumentIdentifier) -> Analysis:
        with _refusing():
            return self.desk.analyse(_path(document.uri))

    def pointed_at(self, params: _Pointing) -> tuple[Analysis, Span]:
        analysis = self.analysis(params.text_document)
        return analysis, self.desk.cursor(analysis.source, params.position)

    def recheck(self, first: str = "") -> None:
        """Any open file may extend the one that has changed, so all are checked again, that one first."""
        self._desk = None
        uris = (document.uri for document in self.workspace.text_documents.values())
        self._waiting = sorted(uris, key=lambda uri: uri != first)
        self._check_soon()

    def stop_checking(self) -> None:
        self._waiting = []
        self._check_soon()

    def _check_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE, self._check_next) if self._waiting else None

    def _check_next(self) -> None:
        uri = self._waiting.pop(0)
        try:
            problems = list_problems(self.desk.analyse(_path(uri)))
            version = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, problems, version))
        finally:
            self._check_soon()


def serve() -> None:
    """Answers one editor on standard input and output, until it says to stop or goes away."""
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_a_fault)
    server = SpecServer()
    _follow_changes(server)
    _answer_questions(server)
    _offer_edits(server)
    compiler(Shelf()).compile(Source("", ""))  # loads the grammar
    gc.freeze()  # or the collector would go through all the libraries again and again, between keystrokes
    # pygls closes its output when it stops, and the command line still needs its own.
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as output:
        server.start_io(stdout=output)


def _follow_changes(server: SpecServer) -> None:
    @server.feature(types.INITIALIZED)
    def watch_files(_: types.InitializedParams) -> None:
        workspace = server.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            options = types.DidChangeWatchedFilesRegistrationOptions(
                [types.FileSystemWatcher("**/*.{game,csv,tsv,xlsx,ods}")]
            )
            registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.recheck(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        server.recheck(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        server.recheck(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))
        server.recheck()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(_: types.DidChangeWatchedFilesParams) -> None:
        server.recheck()

    @server.feature(types.EXIT)
    def leaving(_: None) -> None:
        server.stop_checking()  # the output is about to be closed


def _answer_questions(server: SpecServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[".", "{"]))
    def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
        return answers.completions(*server.pointed_at(params))

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def describe(params: types.HoverParams) -> types.Hover | None:
        return answers.description(*server.pointed_at(params))

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def define(params: types.DefinitionParams) -> list[types.Location]:
        analysis, cursor = server.pointed_at(params)
        return [server.desk.location(span) for span in definitions(analysis.compilation, cursor)]

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
        return answers.outline(server.analysis(params.text_document))


def _offer_edits(server: SpecServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare_rename(params: types.PrepareRenameParams) -> types.Range:
        with _refusing():
            return server.desk.range(renaming.renameable(*server.pointed_at(params)).span)

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def rename(params: types.RenameParams) -> types.WorkspaceEdit:
        roots = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri]
        with _refusing():
            edits = renaming.rename(*server.pointed_at(params), params.new_name, [_path(uri) for uri in roots if uri])
        changes: dict[str, list[types.TextEdit]] = {}
        for span, text in edits:
            location = server.desk.location(span)
            changes.setdefault(location.uri, []).append(types.TextEdit(location.range, text))
        return types.WorkspaceEdit(changes=changes)

    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    def format_document(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        analysis = server.analysis(params.text_document)
        text = server.desk.text_of(analysis.source)
        # Editors format on every save, and the mistakes are underlined already, so there is nothing to say.
        if not analysis.compilation.graph or (tidy := formatted_text(analysis.compilation, text)) == text:
            return []
        lines = split_lines(text)
        end = types.Position(len(lines) - 1, server.desk.codec.client_num_units(lines[-1]))
        return [types.TextEdit(types.Range(types.Position(0, 0), end), tidy)]


def _path(uri: str) -> Path:
    """A buffer that was never saved counts as a file in the current folder."""
    return Path(to_fs_path(uri) or quote(uri, safe="")[-200:]).resolve()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Error as problem:
        raise JsonRpcException(str(problem), types.LSPErrorCodes.RequestFailed) from None


def _is_a_fault(record: logging.LogRecord) -> bool:
    """pygls logs a traceback for every refusal, although the editor has been given the reason."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcException))
