"""What `classify --input` reads from each row, and what it adds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nounsense.cli.file_rows import Job, Outcome, words_in
from nounsense.cli.results import meaning_cells
from nounsense.cli.titles import compounds_in, looks_like_title
from nounsense.errors import InputError
from nounsense.interpreter.interpreter import Interpreter
from nounsense.schemas.requests import ClassifyRequest
from nounsense.schemas.validation import check_each, classify_request
from nounsense.tables.cells import Cell, cell_text
from nounsense.tables.table import Row


@dataclass(frozen=True)
class CompoundJob(Job):
    """Which columns are read, where the user has named them, and which model answers."""

    column: str | None = None
    context_column: str | None = None
    titles: bool = False
    model: str = "default"
    explain: bool = False
    sublanguage: str | None = None

    field, doubt = "compound", "uncertain"
    columns = (
        "modifier",
        "head",
        "relation",
        "confidence",
        "paraphrase",
        "flags",
        "error",
        "predicate",
        "meaning_confidence",
    )

    @property
    def required(self) -> list[tuple[str, ...]]:
        nouns: list[tuple[str, ...]] = [("compound",), ("modifier", "head")]
        context = (self.context_column,) if self.context_column else ()
        return [names + context for names in ([(self.column,)] if self.column else nouns)]

    @property
    def remedy(self) -> str:
        sentences = ", and the sentences' with --context-column"
        return super().remedy + sentences * bool(self.context_column)

    def check(self, interpreter: Interpreter) -> None:
        interpreter.choose(self.model, self.explain, self.sublanguage)

    def answer(self, interpreter: Interpreter, rows: Sequence[Row]) -> Sequence[Outcome]:
        compounds = [words_in(row, self.column or "compound") for row in rows]
        if self.titles:
            titles = list(dict.fromkeys(it for it in compounds if isinstance(it, str)))
            cut = dict(zip(titles, compounds_in(titles), strict=True))
            compounds = [cut[it] if isinstance(it, str) else it for it in compounds]

        def request(given: tuple[Row, Cell]) -> ClassifyRequest:
            return classify_request(self._fields(*given), interpreter.settings)

        return interpreter.answer(check_each(request, zip(rows, compounds, strict=True)))

    def cells(self, result: Mapping[str, Any]) -> dict[str, Cell]:
        return {**result, "confidence": round(result["confidence"], 4), **meaning_cells(result)}

    def hint(self, row: Row) -> str | None:
        if self.titles or not looks_like_title(row.get(self.column or "compound")):
            return None
        return "If these are product titles, --titles leaves out their sizes and remarks."

    def _fields(self, row: Row, compound: Cell) -> dict[str, Any]:
        if compound:
            nouns = {"compound": compound}
        elif not self.column and (row.get("modifier") or row.get("head")):
            nouns = {"modifier": words_in(row, "modifier"), "head": words_in(row, "head")}
        else:
            raise InputError("The row has no compound. Fill it in, or remove the row.")
        names = [self.context_column] if self.context_column else ["context", "contexts"]
        contexts = [text for name in names for text in _sentences(row.value(name))]
        choices = {"model": self.model, "explain": self.explain, "sublanguage": self.sublanguage}
        return {**nouns, "contexts": contexts, **choices}


def _sentences(cell: Cell) -> list[Cell]:
    if isinstance(cell, list):
        return cell
    return [text] if (text := cell_text(cell).strip()) else []
