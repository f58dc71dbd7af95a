"""Build models/lexicon from WordNet 3.0 and its information content file, found by $NLTK_DATA."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Arrays, builtin, pack_strings, write_folder
from nounsense.lexicon.wordnet import TRANSITIVE
from scripts import wordnet
from scripts.build.options import parse_options
from scripts.build.wordnet_files import FILES, Address, Entry, nltk_corpus, read_entries

POINTERS = dict(zip(("#p", "#s", "#m", "+", "\\", ";c", "!"), wordnet.LINKS, strict=True))
PERSON_OBJECT = {9, 10, 14, 17, 18, 20, 24, 25, 30}
THING_OBJECT = {5, 8, 11, 14, 15, 16, 19, 21, 31}
THING_SUBJECT = {1, 3, 4, 5, 6, 10, 11, 12, 23, 34, 35}
CARD = """# Lexicon

WordNet 3.0's lemmas, sense keys, tag counts, irregular forms, verb frames and links, without its
glosses. Built by `python -m scripts.build.lexicon`.

Information content is in nats. For nouns and verbs it comes from `ic-brown-resnik-add1.dat` of
Ted Pedersen's WordNet-InfoContent 3.0 (Brown corpus, Resnik's counting, add-one smoothing). For
adjectives and adverbs it comes from WordNet's tag counts plus one, summed over similar-to links.

WordNet 3.0 Copyright 2006 by Princeton University. Its licence is in `LICENSE`.
"""


def frame_bits(entry: Entry, place: int) -> int:
    frames = {frame for frame, word in entry.frames if word in (0, place + 1)}
    facts = {
        TRANSITIVE: frames & (PERSON_OBJECT | THING_OBJECT),
        wordnet.PERSON_SUBJECT: frames - THING_SUBJECT,
        wordnet.THING_SUBJECT: frames & THING_SUBJECT,
        wordnet.PERSON_OBJECT: frames & PERSON_OBJECT,
        wordnet.THING_OBJECT: frames & THING_OBJECT,
    }
    return sum(bit for bit, found in facts.items() if found)


def sense_arrays(folder: Path, entries: list[Entry]) -> tuple[Arrays, dict[str, int]]:
    numbers = {entry.address: number for number, entry in enumerate(entries)}
    places = [list(dict.fromkeys(word.lower() for word in entry.words)) for entry in entries]
    words = defaultdict(list)
    for line in (folder / "index.sense").read_text(encoding="utf-8").splitlines():
        key, offset, rank, frequency = line.split()
        lemma, _, rest = key.replace("_", " ").partition("%")
        kind, _, lex_id, *_ = rest.split(":")
        pos = " nvara"[int(kind)]
        synset = numbers[pos, int(offset)]
        entry = entries[synset]
        lower = [word.lower() for word in entry.words]
        frames = frame_bits(entry, lower.index(lemma))
        row = (synset, int(frequency), lemma not in entry.words, frames, int(lex_id))
        words[list(FILES).index(pos), lemma].append((int(rank), *row, places[synset].index(lemma)))
    order = sorted(words)
    columns = np.array([row[1:] for word in order for row in sorted(words[word])]).T
    types = {"synset": "i4", "frequency": "u2", "capitalised": "?"}
    types |= {"frames": "u1", "lex_id": "u1", "place": "u1"}
    arrays = {f"sense_{name}": columns[at].astype(types[name]) for at, name in enumerate(types)}
    arrays["words"] = pack_strings([lemma for _, lemma in order])
    arrays["word_senses"] = np.array([len(words[word]) for word in order], np.uint8)
    parts = [part for part, _ in order]
    return arrays, {pos: parts.index(part) for part, pos in enumerate(FILES)}


def parents_of(entries: list[Entry], numbers: dict[Address, int]) -> list[list[int]]:
    parents = [
        [numbers[to] for kind, to in entry.pointers if kind in ("&" if entry.satellite else "@i")]
        for entry in entries
    ]
    for number, above in enumerate(parents):  # WordNet 3.0 has "restrain" and "inhibit" in a loop
        above[:] = [up for up in above if not (number in parents[up] and len(above) > 1)]
    return parents


def information(entries: list[Entry], parents: list[list[int]], senses: Arrays) -> NDArray[Any]:
    counts = np.bincount(senses["sense_synset"], senses["sense_frequency"]) + 1.0
    pos = np.array([entry.address[0] for entry in entries])
    totals = {part: counts[pos == part].sum() * (part in "ar") for part in FILES}
    for number, entry in enumerate(entries):
        if entry.satellite:
            counts[parents[number]] += counts[number]
    numbers = {f"{entry.address[1]}{entry.address[0]}": at for at, entry in enumerate(entries)}
    lines = (nltk_corpus("wordnet_ic") / "ic-brown-resnik-add1.dat").read_text(encoding="utf-8")
    for name, count, *root in map(str.split, lines.splitlines()[1:]):
        counts[numbers[name]] = float(count)
        totals[name[-1]] += float(count) * bool(root)
    return np.asarray(np.log([totals[part] for part in pos] / counts), np.float32)


def main() -> None:
    parse_options(__doc__)
    folder = nltk_corpus("wordnet")
    entries = list(read_entries(folder))
    numbers = {entry.address: number for number, entry in enumerate(entries)}
    parents = parents_of(entries, numbers)
    arrays, first_word = sense_arrays(folder, entries)
    types = [5 if e.satellite else " nvar".index(e.address[0]) for e in entries]
    arrays |= {
        "synset_lexfile": np.array([entry.lexfile for entry in entries], np.uint8),
        "synset_instance": np.array(["@i" in dict(entry.pointers) for entry in entries]),
        "synset_type": np.array(types, np.uint8),
        "synset_information": information(entries, parents, arrays),
        "parent_count": np.array([len(above) for above in parents], np.uint8),
        "parent": np.array([up for above in parents for up in above], np.int32),
    }
    lexfiles = (folder / "lexnames").read_text(encoding="utf-8").split()[1::3]
    meta = {"wordnet": "3.0", "core": list(arrays), "first_word": first_word, "lexfiles": lexfiles}
    for symbol, name in POINTERS.items():
        links = {
            (number, numbers[to])
            for number, entry in enumerate(entries)
            for kind, to in entry.pointers
            if kind == symbol
        }
        arrays[name] = np.array(sorted(links), np.int32).T.copy()
    offsets = [entry.address[1] for entry in entries]
    arrays["synset_offset_step"] = np.diff(offsets, prepend=0).astype(np.int32)
    arrays["exceptions"] = pack_strings(
        [
            "\t".join([pos, *line.split()]).replace("_", " ")
            for pos, name in FILES.items()
            for line in (folder / f"{name}.exc").read_text(encoding="utf-8").splitlines()
        ]
    )
    files = {"LICENSE": (folder / "LICENSE").read_bytes()}
    write_folder(builtin("lexicon"), "lexicon", card=CARD, meta=meta, arrays=arrays, files=files)


if __name__ == "__main__":
    main()
