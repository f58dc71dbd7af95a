"""The queries behind requests. Each is one statement on the primary keys, and only reads."""

from collections.abc import Sequence
from functools import cache

import orjson
from sqlalchemy import text

from nounsense.store.database import Database, Row

# SQLite runs a CROSS JOIN in the order written. Left to guess, it scans a whole role.
_SUBLANGUAGE = "(SELECT id FROM sublanguages WHERE name = :name)"
_CODES = " UNION ALL ".join(
    f"""SELECT s.role, s.number, s.sense, s.count, s.share, p.{partner}_class
    FROM sense_codes s CROSS JOIN code_pairs p
    WHERE s.sublanguage_id = {_SUBLANGUAGE} AND s.role = :{role} AND s.lemma = :{word}
      AND p.sublanguage_id = s.sublanguage_id AND p.number = s.number"""
    for role, word, partner in (("role", "head", "dependent"), ("other", "dependent", "head"))
)
_ALLOWED = f"""WITH asked (place, head, dependent) AS ({{}})
    SELECT place, p.count * heads.share * dependents.share, p.number, heads.sense, dependents.sense
    FROM asked CROSS JOIN sense_codes heads CROSS JOIN sense_codes dependents
      CROSS JOIN code_pairs p
    WHERE (heads.sublanguage_id, heads.role, heads.lemma) = ({_SUBLANGUAGE}, :role, head)
      AND (dependents.sublanguage_id, dependents.role, dependents.lemma, dependents.number)
        = (heads.sublanguage_id, :other, dependent, heads.number)
      AND p.sublanguage_id = dependents.sublanguage_id AND p.number = dependents.number"""
_ALLOWED_ONE = _ALLOWED.format("SELECT 0, :head, :dependent")
_ALLOWED_SQLITE = _ALLOWED.format(
    "SELECT key, json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(:pairs)"
)
_ALLOWED_POSTGRES = _ALLOWED.format(
    "SELECT ordinality - 1, head, dependent FROM unnest(CAST(:heads AS text[]), "
    "CAST(:dependents AS text[])) WITH ORDINALITY AS pairs (head, dependent)"
)


class Lookups:
    def __init__(self, database: Database):
        self._database = database
        self._compile = cache(lambda sql: database.compile(text(sql)))

    def codes(self, name: str, role: int, head: str, dependent: str) -> list[Row]:
        """Fetch all codes of a head in `role`, and of a dependent in the next role.

        A row is (role, number, sense number, count, share, the class of the code it may pair with).
        """
        return self._fetch(_CODES, name, role, head=head, dependent=dependent)

    def allowed(self, name: str, role: int, pairs: Sequence[tuple[str, str]]) -> list[Row]:
        """Find the allowed code pairs of each (head, dependent).

        A row is (place in `pairs`, weight, number, head's sense number, dependent's sense number).
        """
        if len(pairs) == 1:
            return self._fetch(_ALLOWED_ONE, name, role, head=pairs[0][0], dependent=pairs[0][1])
        if not self._database.remote:
            return self._fetch(_ALLOWED_SQLITE, name, role, pairs=orjson.dumps(pairs).decode())
        heads, dependents = map(list, zip(*pairs, strict=True))
        return self._fetch(_ALLOWED_POSTGRES, name, role, heads=heads, dependents=dependents)

    def _fetch(self, sql: str, name: str, role: int, **words: object) -> list[Row]:
        parameters = {"name": name, "role": role, "other": role + 1, **words}
        return self._database.fetch(self._compile(sql), parameters)
