"""Count the words and phrases of a batch's noun groups."""

from collections import defaultdict
from collections.abc import Sequence

from nounsense.documents.pieces import Piece
from nounsense.documents.terms.abbreviations import abbreviation, are_initials, beside, stands_for
from nounsense.documents.terms.runs import NAME, NOUN, Word, runs
from nounsense.documents.terms.table import MOST_CONTEXTS, TermTable, Uses, awkwardness
from nounsense.reading.groups import read_texts
from nounsense.reading.tagger import Tagger

MOST_WORDS = 6
_COPY_CHARACTERS = 20  # an occurrence with the same surroundings as another is a copy
_NEAR_CHARACTERS, _NEAR_RUNS = 60, 3


def scan(tagger: Tagger, pieces: Sequence[Piece]) -> TermTable:
    scanner = _Scanner()
    read = read_texts(tagger, [piece.text for piece in pieces])
    for piece, sentences in zip(pieces, read, strict=True):
        scanner.table.size += len(piece.text.split())
        for sentence in sentences:
            text = sentence.passage.text
            scanner.read(text, list(runs(text, sentence.groups)), piece.number.to_bytes(4))
    return scanner.finish()


class _Scanner:
    def __init__(self) -> None:
        self.table = TermTable()
        self._seen: set[str] = set()
        self._contexts: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)

    def read(self, text: str, found: Sequence[Sequence[Word]], document: bytes) -> None:
        sentence = " ".join(text.split())
        for at, run in enumerate(found):
            self._count(text, sentence, run, document)
            head = run[-1]
            for *_, other in found[max(at - _NEAR_RUNS, 0) : at]:
                if head.start - other.end < _NEAR_CHARACTERS:
                    self._contexts[head.key, other.key].append(sentence)
                    self._contexts[other.key, head.key].append(sentence)

    def finish(self) -> TermTable:
        for uses in self.table.uses.values():
            if sentences := self._contexts.get(uses.words[-2:]):
                uses.contexts = tuple(dict.fromkeys(sentences))[:MOST_CONTEXTS]
        return self.table

    def _count(self, text: str, sentence: str, run: Sequence[Word], document: bytes) -> None:
        """Count each word, and each stretch of words that ends in a noun."""
        starts, ends, forms, keys, kinds = zip(*run, strict=True)
        passage = text[max(starts[0] - _COPY_CHARACTERS, 0) : ends[-1] + _COPY_CHARACTERS]
        is_new = (place := f"{forms[-1]} {passage}") not in self._seen
        self._seen.add(place)
        defined = self._define(text, run) if len(run) > 1 else 0
        for end in range(1, len(run) + 1):
            longest = min(end, MOST_WORDS) if kinds[end - 1] in (NOUN, NAME) else 1
            for start in range(end - longest, end):
                words, form = keys[start:end], " ".join(forms[start:end])
                key = (len(words) == 1 and abbreviation(form)) or "".join(words)
                uses = self.table.uses.get(key) or self.table.uses.setdefault(key, Uses((), ""))
                if len(words) > len(uses.words):
                    uses.words, uses.kinds = words, "".join(kinds[start:end])
                uses.forms[form] = uses.forms.get(form, 0) + 1
                if not uses.documents.endswith(document):
                    uses.documents += document
                if end == len(run) and start in (0, defined):
                    uses.alone += is_new
                else:
                    uses.nested += is_new
                uses.named += kinds[end - 1] == NAME
                if len(words) > 1 and awkwardness(sentence) < awkwardness(uses.example):
                    uses.example = sentence

    def _define(self, text: str, run: Sequence[Word]) -> int:
        """Note an abbreviation that the run's end defines, and give where that end starts."""
        if run[-1].kind not in (NOUN, NAME):
            return 0
        found = []
        for start in range(max(len(run) - MOST_WORDS, 0), len(run) - 1):
            if short := beside(text, run[start].start, run[-1].end):
                forms = [word.form for word in run[start:]]
                if short not in forms and stands_for(short, " ".join(forms)):
                    found.append((are_initials(short, forms), start, short))
        if not found:
            return 0
        _, start, short = max(found)  # the end that has those initials, or else the shortest
        self.table.definitions[short, "".join(word.key for word in run[start:])] += 1
        return start
