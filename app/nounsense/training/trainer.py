"""Embed a labelled set once, then fit a model's two sets of SVMs on any subset of its rows."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nounsense.errors import InputError
from nounsense.relations.calibration import Blend, Calibration
from nounsense.relations.views import DEFAULT_VIEWS, VIEWS, make_views
from nounsense.relations.views.base import Batch, Matrix, Pair, Rows, View
from nounsense.relations.views.resources import Resources
from nounsense.training.bags import make_bags
from nounsense.training.examples import NEUTRAL, Example, respell
from nounsense.training.fit_calibration import fit_blend, fit_calibration
from nounsense.training.folds import inner_folds
from nounsense.training.svm import NO_LABEL, Machine, fit_machine

MOST_EXAMPLES = 20_000
MOST_LABELS = 200
_LEAST_BAGS = 5


@dataclass(frozen=True)
class Recipe:
    """`most_contexts` is the paper's q: how many of a compound's sentences are sampled."""

    views: Sequence[str] = DEFAULT_VIEWS
    most_contexts: int = 50
    seed: int = 0

    def with_contexts(self) -> "Recipe":
        """Add the paper's relational view, if no view here reads contexts."""
        if any(VIEWS[name].reads_contexts for name in self.views if name in VIEWS):
            return self
        return replace(self, views=[*self.views, "relational"])


@dataclass(frozen=True)
class Fit:
    bare: Machine
    calibration: Calibration
    context: Machine | None = None
    blend: Blend | None = None


class Embedded:
    """A batch under some views, with a label for each row."""

    def __init__(self, views: Sequence[View], batch: Batch, labels: Rows) -> None:
        self.pairs, self.labels = batch.pairs, labels
        self.kernels = [(view, kernel) for view in views for kernel in view.kernels(batch)]
        self.learned = np.any([view.has_learned(batch) for view in views], axis=0)

    def fit(self, rows: Rows, count: int, seed: int) -> Machine:
        labels = self.labels[rows]
        folds = inner_folds([self.pairs[row] for row in rows], labels, self.learned[rows], seed)
        return fit_machine([kernel.block for _, kernel in self.kernels], rows, labels, folds, count)


class Trainer:
    """`context_examples` teach the context SVMs alone; there, NONE marks an idle sentence.

    The bare rows are the examples, then the context examples, then (from `unknown_offset`) the
    examples with one noun misspelt, which show how far to trust an answer about an unknown noun.
    """

    def __init__(
        self,
        examples: Sequence[Example],
        recipe: Recipe,
        context_examples: Sequence[Example] = (),
        resources: Resources | None = None,
    ) -> None:
        self.examples, self.recipe = examples, recipe
        self.resources = resources or Resources()
        self.labels = sorted({example.relation for example in examples})
        respell(context_examples, [*self.labels, NEUTRAL])
        views = make_views(recipe.views, self.resources)
        bare_views = [view for view in views if not view.reads_contexts]
        context_views = [view for view in views if view.reads_contexts]
        _check(examples, context_examples, self.labels, bare_views)

        everything = [*examples, *context_examples]
        most, seed = recipe.most_contexts, recipe.seed
        self.bags = make_bags(everything, self.resources, most, seed) if context_views else []
        if len(self.bags) > MOST_EXAMPLES:
            raise InputError(
                f"The sentences make {len(self.bags):,} training sets, and the limit is "
                f"{MOST_EXAMPLES:,}. Give sentences for fewer compounds."
            )
        numbers = {label: number for number, label in enumerate(self.labels)}
        labels = np.array([numbers.get(example.relation, NO_LABEL) for example in everything])
        chance = random.Random(seed)
        pairs = [example.pair for example in everything]
        self.unknown_offset = len(pairs)
        pairs += [misspell(example.pair, chance) for example in examples]
        self.bare = Embedded(bare_views, Batch(pairs), np.append(labels, labels[: len(examples)]))
        self.unknown_nouns = np.array(
            [sum(not any(v.knows(noun) for v in bare_views) for noun in pair) for pair in pairs]
        )
        self.owners = np.array([bag.owner for bag in self.bags], np.intp)
        self.context = None
        if len({pairs[owner] for owner in self.owners}) >= _LEAST_BAGS:
            sets = [bag.contexts for bag in self.bags]
            batch = Batch([pairs[owner] for owner in self.owners], contexts=sets)
            self.context = Embedded(context_views, batch, labels[self.owners])

    def fit_all(self) -> Fit:
        return self.fit(np.arange(len(self.examples)))

    def fit(self, rows: Rows) -> Fit:
        """Fit on these examples. Nothing is learned about the compounds of the others."""
        count, seed = len(self.labels), self.recipe.seed
        bare = self.bare.fit(rows, count, seed)
        tested, margins = bare.out_of_fold()
        misspelt = bare.out_of_fold(self.unknown_offset)[1]
        unknown = self.unknown_nouns[tested + self.unknown_offset] == 1
        labels = self.bare.labels[tested]
        calibration = fit_calibration(margins, labels, misspelt[unknown], labels[unknown])
        pairs = self.bare.pairs
        withheld = {example.pair for example in self.examples} - {pairs[row] for row in rows}
        bags = np.flatnonzero([pairs[owner] not in withheld for owner in self.owners])
        if self.context is None or len(set(self.context.labels[bags])) < 2:
            return Fit(bare, calibration)

        context = self.context.fit(bags, count, seed)
        bags, context_margins = context.out_of_fold()
        owners = self.owners[bags]
        # A bag's compound gets out-of-fold margins if it was trained on, and else the final ones.
        priors = bare.margins(owners)
        fresh = dict(zip((pairs[row] for row in tested), margins, strict=True))
        trained = {pairs[row] for row in rows}
        for prior, owner in zip(priors, owners, strict=True):
            prior[:] = fresh.get(pairs[owner], prior)
        fair = [pairs[owner] in fresh or pairs[owner] not in trained for owner in owners]
        keep = np.flatnonzero(fair) if any(fair) else np.arange(len(owners))
        scores = calibration(priors, self.unknown_nouns[owners])
        blend = fit_blend(scores[keep], context_margins[keep], self.bare.labels[owners][keep])
        return Fit(bare, calibration, context, blend)

    def probabilities(self, fit: Fit, rows: Rows, contexts: bool = True) -> Matrix:
        """Score bare rows as the stored model would, each with all its sampled sentences."""
        scores = fit.calibration(fit.bare.margins(rows), self.unknown_nouns[rows])
        whole = {bag.owner: number for number, bag in enumerate(self.bags) if bag.whole}
        having = np.flatnonzero([row in whole for row in rows])
        if contexts and fit.context and fit.blend and len(having):
            bags = np.array([whole[row] for row in rows[having]])
            scores[having] = fit.blend(scores[having], fit.context.margins(bags))
        return scores


def misspell(pair: Pair, chance: random.Random) -> Pair:
    """Replace a letter in the last word of one noun."""
    side = chance.randrange(2)
    noun = pair[side]
    at = chance.randrange(noun.rfind(" ") + 1, len(noun))
    noun = noun[:at] + chance.choice("abcdefghijklmnopqrstuvwxyz") + noun[at + 1 :]
    return (pair[0], noun) if side else (noun, pair[1])


def _check(
    examples: Sequence[Example],
    context_examples: Sequence[Example],
    labels: Sequence[str],
    bare_views: Sequence[View],
) -> None:
    if not bare_views:
        raise InputError("These views read only contexts. Add lexical, senses or encoder to them.")
    if len(examples) > MOST_EXAMPLES:
        raise InputError(
            f"There are {len(examples):,} compounds, and the limit is {MOST_EXAMPLES:,}, since "
            "memory grows with the square of their number. Use a sample of them."
        )
    if not 2 <= len(labels) <= MOST_LABELS:
        raise InputError(
            f"Training needs 2 to {MOST_LABELS} different relations, and the file has "
            f"{len(labels)}, such as {labels[0]!r}. Check its relation column."
        )
    if len({example.pair for example in examples}) < 4:
        raise InputError("Training needs at least 4 different compounds. Add labelled rows.")
    for example in context_examples:
        if example.relation not in (*labels, NEUTRAL):
            raise InputError(
                f"The context examples have the relation {example.relation!r}, which the labelled "
                f"file lacks. Use one of {', '.join(labels)}, or {NEUTRAL}."
            )
