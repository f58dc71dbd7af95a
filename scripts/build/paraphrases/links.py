"""Count the verbs and prepositions between two nouns, and make `VerbEvidence`'s arrays."""

from collections import Counter
from collections.abc import Callable, Mapping

import numpy as np

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.reading.phrases.associations import LOG_STEP, pack_sorted, pair_hash
from nounsense.reading.spelling import fold
from nounsense.training.corpus.counts import Counts
from nounsense.training.corpus.shard import Shard
from scripts.build.paraphrases.inventory import Verb, normalise

_NOUNS = 8000
_PRIOR = 20  # uses at the average rate that are added to each noun's own


def noun_links(shard: Shard) -> Counts:
    """Count (subject, link, object). A link is "carry", "come from", "be made of" or "be about".

    The subject is "" where the parse has no noun for it.
    """
    noun, head = shard.where(shard.pos, "NOUN", "PROPN"), shard.head
    verb = shard.where(shard.pos, "VERB")
    subject = np.where(noun, np.arange(len(noun)), -1)
    clauses = np.flatnonzero(verb & shard.where(shard.dep, "acl", "relcl") & noun[head])
    subject[clauses] = head[clauses]
    subjects = np.flatnonzero(noun & shard.where(shard.dep, "nsubj", "nsubjpass") & verb[head])
    subject[head[subjects]] = subjects
    passive = shard.where(shard.tag, "VBN") & shard.where(shard.dep, "acl")
    passive[head[shard.where(shard.dep, "auxpass")]] = True

    forms = np.array([*map(fold, shard.strings), ""], object)
    words = forms[np.append(shard.form, -1)]
    names = np.where(noun, "be", forms[shard.lemma])
    names[passive] = "be " + words[:-1][passive]
    direct = np.flatnonzero(noun & shard.where(shard.dep, "dobj") & verb[head])
    oblique = np.flatnonzero(noun & shard.where(shard.dep, "pobj") & (noun | verb)[head[head]])
    governors = np.append(head[direct], head[head[oblique]])
    links = names[governors]
    links[len(direct) :] += " " + words[head[oblique]]
    objects = words[np.append(direct, oblique)]
    return Counter(zip(words[subject[governors]], links, objects, strict=True))


def wanted_links(verbs: Mapping[Verb, int], shard: Shard) -> Counts:
    """Count only the links that are among `verbs`."""
    counts = noun_links(shard)
    wanted = {link for link in {link for _, link, _ in counts} if normalise(link) in verbs}
    return Counter({key: count for key, count in counts.items() if key[1] in wanted})


def evidence_arrays(
    links: Counts, verbs: Mapping[Verb, int], lemma: Callable[[str], str]
) -> Arrays:
    numbers = {link: verbs[normalise(link)] for link in {link for _, link, _ in links}}
    counts: Counter[tuple[str, int, str]] = Counter()
    uses: Counter[str] = Counter()
    for (subject, link, object_), count in links.items():
        counts[lemma(subject), numbers[link], lemma(object_)] += count
        uses[lemma(object_)] += count
    nouns = [noun for noun, _ in uses.most_common() if noun.isalpha()][:_NOUNS]
    row = {noun: at for at, noun in enumerate(nouns)}
    tables = np.zeros((2, len(nouns) + 1, len(verbs)))
    best: dict[int, tuple[int, int]] = {}
    for (subject, verb, object_), count in counts.items():
        for table, noun in zip(tables, (subject, object_), strict=True):
            if noun in row:
                table[row[noun], verb] += count
        if count > 1 and subject and verb != verbs["be of", False]:  # "of" links nearly any two
            key = pair_hash(object_, subject)
            best[key] = max(best.get(key, (0, 0)), (count, verb))
    rate = (tables.sum(1, keepdims=True) + 1) / (tables.sum((1, 2), keepdims=True) + 1)
    lift = (tables + _PRIOR * rate) / ((tables.sum(2, keepdims=True) + _PRIOR) * rate)
    steps = (
        np.where(tables > 1, np.log(lift).clip(0, 4) / (2 * LOG_STEP), 0).round().astype(np.uint8)
    )
    hashes = sorted(best)
    return {
        "verb_nouns": pack_strings(nouns),
        "as_subject": steps[0],
        "as_object": steps[1],
        "link_steps": pack_sorted(np.array(hashes, np.uint32)),
        "link_verbs": np.array([best[key][1] for key in hashes], np.uint16),
        "link_counts": np.log2([best[key][0] for key in hashes]).round().astype(np.uint8),
    }
