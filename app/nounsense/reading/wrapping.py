"""Undo the wrapping of prose, so that it reads the same at any width."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise

_BREAKS = r"\n\r\t\v\f\x1c-\x1e\x85\u2028\u2029"
_LINE = re.compile(rf"[^\s][^{_BREAKS}]*+")
_NEW_LINE = r" *+(?:\r\n?+|\n) *+"
_WRAP = re.compile(_NEW_LINE)
_ENDED = re.compile(r"""[\w)][.!?:]["'\u2019\u201d)\]]*+(?:\s|$)""")
_BULLET = re.compile(r"[-*+#>|\u2022\u00b7\u2013\u25aa\u25cf]|(?:\d\d?|[a-z])[.)]\s+\w")
_UNFINISHED = re.compile(
    r"(?:,|\w[-\u2010\u00ad]| (?:the|an?|of|and|or|in|on|to|for|with|by|from|at|that))$"
)
_BREAK = re.compile(
    rf"(?<![^\W_])([^\W_]++)([-\u2010\u00ad]){_NEW_LINE}(?=(\w++))|(?<! ){_NEW_LINE}"
)
_NARROWEST, _FULL = 15, 0.85


def blocks(text: str) -> Iterator[tuple[int, int]]:
    """Give the span of each paragraph of wrapped prose, and of every other line by itself."""
    run: list[re.Match[str]] = []
    for line in _LINE.finditer(text):
        if run and (
            not _WRAP.fullmatch(text, run[-1].end(), line.start()) or _BULLET.match(line[0])
        ):
            yield from _joined(run)
            run = []
        run.append(line)
    if run:
        yield from _joined(run)


def _joined(run: list[re.Match[str]]) -> list[tuple[int, int]]:
    """A line was wrapped if the next word wouldn't have fitted, and its text reaches a full stop,
    as a list of titles doesn't. Going backwards tells that."""
    lines = [line[0].rstrip() for line in run]
    width = max(_NARROWEST, *map(len, lines))
    full = [len(a) + 1 + len(b.partition(" ")[0]) > _FULL * width for a, b in pairwise(lines)]
    evenly_filled = sum(full) > max(1, len(full) / 2)
    spans, joined = [run[-1].span()], False
    for at in reversed(range(len(full))):
        line, below = lines[at : at + 2]
        stops, heading = joined or bool(_ENDED.search(below)), line.istitle() and " " in line
        if below[0].islower():
            runs_on = full[at] or (line.count(" ") >= 3 and not heading and not joined)
        else:
            opens_sentence = below.partition(" ")[0].istitle() and below[:2].isalpha()
            runs_on = full[at] and not heading and (evenly_filled or not opens_sentence)
        joined = bool(_UNFINISHED.search(line[-8:])) or (stops and runs_on)
        spans.append((run[at].start(), spans.pop()[1] if joined else run[at].end()))
    return spans[::-1]


class Unwrapped:
    """A sentence on one line, with the words that were hyphenated at a line's end made whole."""

    def __init__(self, written: str, start: int, is_word: Callable[[str], bool]) -> None:
        self.text, self._offsets, self._shifts = "", [0], [start]
        done = 0
        for found in _BREAK.finditer(written) if "\n" in written or "\r" in written else ():
            first, hyphen, second = found.groups()
            if first is None:
                kept = " "
            else:
                own = hyphen != "\u00ad" and not is_word(first + second) and is_word(second)
                kept = first + hyphen * (own or not (first[-1].isalpha() and second.islower()))
            self.text += written[done : found.start()] + kept
            done = found.end()
            self._offsets.append(len(self.text))
            self._shifts.append(start + done - len(self.text))
        self.text += written[done:]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Give the place in the document of some of the sentence's characters."""
        first, last = (self._shifts[bisect_right(self._offsets, at) - 1] for at in (start, end - 1))
        return start + first, end + last
