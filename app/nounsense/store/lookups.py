"""The queries behind requests, compiled once. Each is one statement and only reads."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import orjson
from sqlalchemy import (
    ColumnElement,
    FromClause,
    Join,
    Select,
    Text,
    bindparam,
    cast,
    func,
    literal_column,
    select,
    true,
    union_all,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.types import ARRAY

from nounsense.store.database import Database, Row
from nounsense.store.tables import code_pairs, sense_codes, sublanguages

_SUBLANGUAGE = (
    select(sublanguages.c.id).where(sublanguages.c.name == bindparam("name")).scalar_subquery()
)
_ZERO = literal_column("0", Text)


class InOrder(Join):
    """A join that reads its left side first. Left to guess, SQLite scans a whole role."""

    inherit_cache = True


@compiles(InOrder, "sqlite")
def _cross_join(join: InOrder, compiler: SQLCompiler, **options: Any) -> str:
    left, right = (compiler.process(side, **options) for side in (join.left, join.right))
    assert join.onclause is not None
    return f"{left} CROSS JOIN {right} ON {compiler.process(join.onclause)}"


class Lookups:
    def __init__(self, database: Database):
        self._database = database

    def codes(self, name: str, role: int, head: str, dependent: str) -> list[Row]:
        """Fetch all codes of a head in `role`, and of a dependent in the next role.

        A row is (role, number, sense number, count, share, the class of the code it may pair with).
        """
        parameters = {"name": name, "role": role, "other": role + 1}
        return self._database.fetch(
            self._codes, parameters | {"head": head, "dependent": dependent}
        )

    def allowed(self, name: str, role: int, pairs: Sequence[tuple[str, str]]) -> list[Row]:
        """Find the allowed code pairs of each (head, dependent).

        A row is (place in `pairs`, weight, number, head's sense number, dependent's sense number).
        """
        parameters: dict[str, Any] = {"name": name, "role": role, "other": role + 1}
        if len(pairs) == 1:
            parameters["head"], parameters["dependent"] = pairs[0]
            return self._database.fetch(self._allowed_one, parameters)
        if self._database.remote:
            parameters["heads"], parameters["dependents"] = map(list, zip(*pairs, strict=True))
        else:
            parameters["pairs"] = orjson.dumps(pairs).decode()
        return self._database.fetch(self._allowed_many, parameters)

    @cached_property
    def _codes(self) -> str:
        senses = sense_codes.c
        sides = [
            select(*senses["role", "number", "sense", "count", "share"], partner_class)
            .select_from(InOrder(sense_codes, code_pairs, _same_number(sense_codes, code_pairs)))
            .where(_word(sense_codes, role, bindparam(word)))
            for role, word, partner_class in (
                ("role", "head", code_pairs.c.dependent_class),
                ("other", "dependent", code_pairs.c.head_class),
            )
        ]
        return self._database.compile(union_all(*sides))

    @cached_property
    def _allowed_one(self) -> str:
        return self._database.compile(
            _allowed(None, _ZERO, bindparam("head"), bindparam("dependent"))
        )

    @cached_property
    def _allowed_many(self) -> str:
        if not self._database.remote:
            items = func.json_each(bindparam("pairs")).table_valued("key", "value")
            words = (func.json_extract(items.c.value, literal_column(f"'$[{n}]'")) for n in (0, 1))
            return self._database.compile(_allowed(items, items.c.key, *words))
        lists = (cast(bindparam(name), ARRAY(Text)) for name in ("heads", "dependents"))
        items = func.unnest(*lists).table_valued("head", "dependent", with_ordinality="place")
        items = items.render_derived()
        place = items.c.place - literal_column("1")
        return self._database.compile(_allowed(items, place, items.c.head, items.c.dependent))


def _word(codes: FromClause, role: str, lemma: ColumnElement[Any]) -> ColumnElement[bool]:
    in_role = (codes.c.sublanguage_id == _SUBLANGUAGE) & (codes.c.role == bindparam(role))
    return in_role & (codes.c.lemma == lemma)


def _same_number(left: FromClause, right: FromClause) -> ColumnElement[bool]:
    return (left.c.sublanguage_id == right.c.sublanguage_id) & (left.c.number == right.c.number)


def _allowed(
    items: FromClause | None,
    place: ColumnElement[Any],
    head: ColumnElement[Any],
    dependent: ColumnElement[Any],
) -> Select[Any, Any, Any, Any, Any]:
    heads, dependents = sense_codes.alias("heads"), sense_codes.alias("dependents")
    source = heads if items is None else InOrder(items, heads, true())
    source = InOrder(source, dependents, heads.c.number == dependents.c.number)
    weight = code_pairs.c["count"] * heads.c.share * dependents.c.share
    return (
        select(place, weight, code_pairs.c.number, heads.c.sense, dependents.c.sense)
        .select_from(InOrder(source, code_pairs, _same_number(dependents, code_pairs)))
        .where(_word(heads, "role", head), _word(dependents, "other", dependent))
    )
