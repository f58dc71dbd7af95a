"""A view is one source of similarity between compounds. To add one, write it and list it here."""

from collections.abc import Sequence

from nounsense.errors import InputError
from nounsense.relations.views.base import View
from nounsense.relations.views.encoder import EncoderView, ReaderView
from nounsense.relations.views.lexical import LexicalView
from nounsense.relations.views.relational import PatternsView, RelationalView
from nounsense.relations.views.resources import Resources
from nounsense.relations.views.senses import SensesView

VIEWS: dict[str, type[View]] = {
    view.name: view
    for view in (EncoderView, LexicalView, SensesView, ReaderView, PatternsView, RelationalView)
}
DEFAULT_VIEWS = ("encoder", "lexical", "senses", "reader", "patterns")


def make_views(names: Sequence[str], resources: Resources) -> list[View]:
    for name in names:
        if name not in VIEWS:
            message = f"There is no view named {name!r}. The views are {', '.join(VIEWS)}."
            raise InputError(message, field="views")
    return [VIEWS[name](resources) for name in dict.fromkeys(names)]
