"""A graph as RDF, in Turtle or JSON-LD."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import IO, Any

import orjson

from nounsense.documents.graph import KIND_OF, TRIPLE
from nounsense.meanings.predicates import DEFINITIONS
from nounsense.schemas.collection import Graph

PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "cn": "http://api.conceptnet.io/r/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "ns": "urn:nounsense:property:",
    "predicate": "urn:nounsense:predicate:",
    "term": "urn:nounsense:term:",
}
# The nearest ConceptNet and Wikidata properties that run in the same direction.
NEAREST = {
    KIND_OF: "cn:IsA wdt:P279",
    "is": "cn:IsA",
    "resembles": "cn:SimilarTo",
    "made_of": "cn:MadeOf wdt:P186",
    "consists_of": "wdt:P527",
    "part_of": "cn:PartOf wdt:P361",
    "has": "cn:HasA",
    "belongs_to": "wdt:P127",
    "located_in": "cn:AtLocation wdt:P276",
    "holds": "wdt:P4330",
    "done_by": "cn:CreatedBy wdt:P170",
    "produces": "wdt:P1056",
    "causes": "cn:Causes wdt:P1542",
    "caused_by": "wdt:P828",
    "uses": "wdt:P2283",
    "used_for": "cn:UsedFor wdt:P366",
    "meant_for": "wdt:P2360",
    "about": "wdt:P921",
    "deals_in": "wdt:P101",
    "works_for": "wdt:P108",
    "named": "wdt:P1716",
    "described_as": "cn:HasProperty wdt:P1552",
}
_DEFINITIONS = DEFINITIONS | {KIND_OF: "The compound is a kind of its head: steel knife, knife."}
_UNSAFE = re.compile(r"^-|[^A-Za-z0-9_-]")
# A property's value is a literal, or a list of prefixed names.
Resource = tuple[str | None, dict[str, Any]]


def write_turtle(graph: Graph, file: IO[bytes]) -> None:
    file.write("".join(f"@prefix {name}: <{iri}> .\n" for name, iri in PREFIXES.items()).encode())
    for name, properties in _resources(graph):
        lines = [f"{key} {_turtle(value)}" for key, value in properties.items()]
        file.write("\n{} {} .\n".format(name or "[]", " ;\n    ".join(lines)).encode())


def write_jsonld(graph: Graph, file: IO[bytes]) -> None:
    context = orjson.dumps(PREFIXES)
    file.write(b'{"@context": %b,\n"@graph": [' % context)
    for place, (name, properties) in enumerate(_resources(graph)):
        node: dict[str, object] = {"@id": name} if name else {}
        for key, value in properties.items():
            if key == "rdf:type":
                node["@type"] = value[0]
            else:
                node[key] = [{"@id": it} for it in value] if type(value) is list else value
        file.write(b",\n"[not place :] + orjson.dumps(node))
    file.write(b"\n]}\n")


def _resources(graph: Graph) -> Iterator[Resource]:
    """An edge is a plain triple, and a statement that describes the triple."""
    term, predicate = cache(partial(_name, "term")), cache(partial(_name, "predicate"))
    for name in sorted({edge["predicate"] for edge in graph["edges"]}):
        about = {"rdfs:comment": _DEFINITIONS.get(name), "skos:closeMatch": _nearest(name)}
        known = {key: value for key, value in about.items() if value}
        yield predicate(name), {"rdf:type": ["rdf:Property"], "rdfs:label": name, **known}
    links: dict[str, dict[str, list[str]]] = {node["id"]: {} for node in graph["nodes"]}
    for edge in graph["edges"]:
        own = links[edge["head"]]
        own.setdefault(predicate(edge["predicate"]), []).append(term(edge["modifier"]))
        if edge["predicate"] == KIND_OF:
            own["skos:broader"] = own[predicate(KIND_OF)]
    for node in graph["nodes"]:
        facts = {"rdf:type": ["skos:Concept"], "rdfs:label": node["id"], "ns:count": node["count"]}
        yield term(node["id"]), facts | links[node["id"]]
    for edge in graph["edges"]:
        statement = {
            "rdf:type": ["rdf:Statement"],
            "rdf:subject": [term(edge["head"])],
            "rdf:predicate": [predicate(edge["predicate"])],
            "rdf:object": [term(edge["modifier"])],
        }
        yield None, statement | {f"ns:{key}": it for key, it in edge.items() if key not in TRIPLE}


def _turtle(value: object) -> str:
    """JSON's strings, integers and booleans are Turtle's too, but a double needs an exponent."""
    if isinstance(value, list):
        return ", ".join(value)
    return f"{value:.4f}e0" if isinstance(value, float) else orjson.dumps(value).decode()


def _nearest(predicate: str) -> list[str]:
    return NEAREST.get(predicate, "").split()


def _name(prefix: str, text: str) -> str:
    """Give a prefixed name that both formats take as it is: term:steel%20knife."""
    escaped = _UNSAFE.sub(lambda it: "%" + it[0].encode().hex("%").upper(), text)
    return f"{prefix}:{escaped}"
