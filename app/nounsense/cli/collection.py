"""What `extract` and `terms` share: reading documents on every core, with progress and faults."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from nounsense.artifacts.files import is_compressed
from nounsense.cli.common import open_interpreter
from nounsense.cli.outputs import check_output
from nounsense.cli.progress import progress_bar
from nounsense.documents.pieces import BATCH_CHARACTERS, Piece, in_batches
from nounsense.documents.sources import KINDS, ending, find_documents, read_pieces
from nounsense.errors import InputError
from nounsense.interpreter.interpreter import Interpreter
from nounsense.processes import Item, Mapper, Result, core_count, process_pool
from nounsense.settings import Settings

Paths = Annotated[
    list[str],
    typer.Argument(
        metavar="PATH...",
        help="Text, Markdown, HTML, PDF or DOCX files (also .gz, .xz, .bz2), folders of them, or - "
        "for standard input.",
    ),
]
_PACKED = 4  # about how many times smaller compression makes text


class Collection:
    """The documents at `paths`, and the processes that work on them."""

    def __init__(
        self,
        paths: Sequence[str],
        outputs: Sequence[Path | None],
        encoding: str | None,
        model_dir: Path | None,
    ) -> None:
        self._encoding, self._model_dir, self._output = encoding, model_dir, outputs[0]
        self._documents, others = find_documents(paths)
        if not self._documents:
            raise InputError(
                f"There is no document in {', '.join(paths)}. A folder's are those that end in "
                f"{', '.join(filter(None, KINDS))}. Name other text files one by one."
            )
        for output in outputs:
            check_output(output, [*(str(it.path) for it in self._documents), model_dir])
        if others := [it for it in others if it.resolve() not in map(_resolved, outputs)]:
            endings = ", ".join(sorted(set(map(ending, others)))[:8])
            _tell(f"Files of other kinds were left out: {len(others):,} ({endings}).")
        self._mapper: Mapper = map
        self._interpreter: Interpreter | None = None
        self._show: Callable[[str, float], None] = lambda *_: None
        self._workers, self._unread = 1, 0

    @contextmanager
    def working(self, workers: int | None) -> Iterator[None]:
        """Exit with status 1 after the block if a document was unreadable."""
        size = sum(it.size * _PACKED ** is_compressed(it.path) for it in self._documents)
        self._workers = count = workers or (core_count() if size > BATCH_CHARACTERS else 1)
        with ExitStack() as resources:
            if count > 1:
                self._mapper = resources.enter_context(process_pool(count, fork=True)).map
            else:
                self._interpreter = resources.enter_context(open_interpreter(self._model_dir))
            self._show = resources.enter_context(progress_bar(self._output))
            yield
        if self._unread:
            _tell(f"{self._unread:,} of {len(self._documents):,} documents couldn't be read.")
            raise typer.Exit(1)

    def map(
        self, job: Callable[[Interpreter, Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        if self._interpreter:
            return map(partial(job, self._interpreter), items)
        return self._mapper(partial(_in_worker, job, self._model_dir), items)

    def batches(self) -> Iterator[list[Piece]]:
        return in_batches(self._pieces())

    def _pieces(self) -> Iterator[Piece]:
        documents, most, words = self._documents, Settings().max_text_characters, 0
        for piece in read_pieces(documents, self._encoding, most, self._workers, self._report):
            words += piece.text.count(" ") + 1
            done = f"Document {piece.number + 1:,} of {len(documents):,}, {words:,} words"
            self._show(done, piece.number / len(documents))
            yield piece
        self._show("Finishing", 0.99)

    def _report(self, error: InputError) -> None:
        self._unread += 1
        if self._unread == len(self._documents):
            raise error
        _tell(f"Skipped: {error}")


def _resolved(output: Path | None) -> Path | None:
    return output and output.resolve()


def _tell(message: str) -> None:
    print(message, file=sys.stderr)  # a progress bar replaces sys.stderr, to stay below the lines


def _in_worker(
    job: Callable[[Interpreter, Item], Result], model_dir: Path | None, item: Item
) -> Result:
    return job(_workers_interpreter(model_dir), item)


_workers_interpreter = cache(open_interpreter)
