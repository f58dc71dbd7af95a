"""Write a graph in each of the formats that other programs load."""

import re
import zipfile
from collections.abc import Callable, Mapping
from html import escape
from io import BytesIO
from typing import IO, Any, BinaryIO, NamedTuple, cast

import orjson

from nounsense.documents.rdf import write_jsonld, write_turtle
from nounsense.schemas.collection import Graph, GraphFormat
from nounsense.tables.text_writers import delimited_writer

# Each attribute's type, under the name that GraphML and Neo4j share.
_NODE = {"count": "int", "is_compound": "boolean"}
_EDGE = {
    "confidence": "double",
    "count": "int",
    "source": "string",
    "unclear": "boolean",
    "compound": "string",
    "documents": "int",
    "document": "string",
    "sentence": "string",
}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graphml(graph: Graph, file: IO[bytes]) -> None:
    """`label` is what drawing programs show."""
    keys = {
        "node": {"label": "string", **_NODE},
        "edge": {"label": "string", "predicate": "string", **_EDGE},
    }

    def element(kind: str, attributes: str, values: Mapping[str, Any]) -> bytes:
        data = [f'<data key="{kind}_{key}">{_xml(values[key])}</data>' for key in keys[kind]]
        return _NOT_XML.sub("\ufffd", f"<{kind} {attributes}>{''.join(data)}</{kind}>\n").encode()

    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    file.write(b'<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for kind, types in keys.items():
        for key, name in types.items():
            attributes = f'id="{kind}_{key}" for="{kind}" attr.name="{key}" attr.type="{name}"'
            file.write(f"<key {attributes}/>\n".encode())
    file.write(b'<graph edgedefault="directed">\n')
    for node in graph["nodes"]:
        file.write(element("node", f'id="{_xml(node["id"])}"', {**node, "label": node["id"]}))
    for edge in graph["edges"]:
        ends = f'source="{_xml(edge["head"])}" target="{_xml(edge["modifier"])}"'
        file.write(element("edge", ends, {**edge, "label": edge["predicate"]}))
    file.write(b"</graph>\n</graphml>\n")


def write_nodes(graph: Graph, file: BinaryIO) -> None:
    with delimited_writer(file, ",") as write:
        write(["name:ID", ":LABEL", *map(":".join, _NODE.items())])
        for node in graph["nodes"]:
            write([node["id"], "Term", *_values(node, _NODE)])


def write_relationships(graph: Graph, file: BinaryIO) -> None:
    with delimited_writer(file, ",") as write:
        write([":START_ID", ":TYPE", ":END_ID", *map(":".join, _EDGE.items())])
        for edge in graph["edges"]:
            triple = edge["head"], edge["predicate"].upper(), edge["modifier"]
            write([*triple, *_values(edge, _EDGE)])


NEO4J_TABLES = {"nodes.csv": write_nodes, "relationships.csv": write_relationships}


def write_neo4j(graph: Graph, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, write in NEO4J_TABLES.items():
            with archive.open(name, "w") as table:
                write(graph, cast(BinaryIO, table))


class Format(NamedTuple):
    ending: str
    media_type: str
    write: Callable[[Graph, IO[bytes]], object]


FORMATS: dict[GraphFormat, Format] = {
    "json": Format(".json", "application/json", lambda it, file: file.write(orjson.dumps(it))),
    "graphml": Format(".graphml", "application/graphml+xml", write_graphml),
    "turtle": Format(".ttl", "text/turtle", write_turtle),
    "jsonld": Format(".jsonld", "application/ld+json", write_jsonld),
    "neo4j": Format(".zip", "application/zip", write_neo4j),
}


def graph_file(graph: Graph, chosen: GraphFormat) -> bytes:
    FORMATS[chosen].write(graph, file := BytesIO())
    return file.getvalue()


def _values(item: Mapping[str, Any], types: Mapping[str, str]) -> list[Any]:
    return [str(item[key]).lower() if it == "boolean" else item[key] for key, it in types.items()]


def _xml(value: object) -> str:
    return escape(value) if isinstance(value, str) else str(value).lower()
