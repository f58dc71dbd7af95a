import csv
import io
import zipfile

import networkx
import pytest
import rdflib
from rdflib.compare import isomorphic
from rdflib.namespace import RDF, RDFS, SKOS

from nounsense import Client, Interpreter
from nounsense.documents.graph import GraphBuilder, mentions
from nounsense.documents.graph_files import FORMATS, graph_file
from nounsense.documents.rdf import NEAREST
from nounsense.errors import InputError
from nounsense.meanings.predicates import PREDICATES

TEXT = "She washed the steel knife. He ate a hot dog."
AWKWARD = 'r&d "x" <b>_c++ é 100%.'
SENTENCE = '=1+1 </data> """ \\ \x01 . <urn:a> <urn:b> "c" .'
TERM, PREDICATE, ABOUT = (
    rdflib.Namespace(f"urn:nounsense:{name}:") for name in ("term", "predicate", "property")
)


def result(modifier, head, predicate, confidence=0.9, flags=(), parts=(), sentence="It is."):
    return {
        "modifier": modifier,
        "head": head,
        "meaning": predicate and {"predicate": predicate, "confidence": confidence},
        "relation": "my label",
        "confidence": 0.7,
        "literalness": 0.8,
        "source": "model",
        "flags": flags,
        "parts": parts,
        "sentence": sentence,
    }


def build(*results, unclear=False, ignored=()):
    builder = GraphBuilder(unclear)
    for number, found in enumerate(results):
        for it in mentions(found, f"{number // 2}.txt", found["sentence"], ignored.__contains__):
            builder.add(it)
    return builder.finish()


def triples(graph):
    return {f"{it['head']} {it['predicate']} {it['modifier']}" for it in graph["edges"]}


@pytest.fixture
def graph():
    knife = result("steel", "knife", "made_of", 0.75)
    return build(knife, knife, result(AWKWARD, "-tool", None, sentence=SENTENCE))


def test_an_edge_pools_its_occurrences():
    edge = build(*(result("steel", "knife", "made_of", it) for it in (1, 0.9, 0.8)))["edges"][0]
    assert [edge[key] for key in ("confidence", "count", "documents")] == [0.9, 3, 2]


def test_parts_and_conjuncts_give_edges():
    bottle = result("olive oil", "bottle", "holds", parts=[result("olive", "oil", "comes_from")])
    conjuncts = [result(it, "size", "property_of") for it in ("lung", "liver")]
    assert triples(build(bottle, result("lung and liver", "size", "is", parts=conjuncts))) == {
        "bottle holds olive oil",
        "olive oil bottle kind_of bottle",
        "oil comes_from olive",
        "olive oil kind_of oil",
        "size property_of lung",
        "lung size kind_of size",
        "size property_of liver",
        "liver size kind_of size",
    }


def test_an_ignored_side_is_no_node():
    graph = build(result("et al", "paper", "done_by"), ignored=["et al"])
    assert {node["id"] for node in graph["nodes"]} == {"et al paper", "paper"}


def test_an_idiom_is_no_kind_of_its_head():
    graph = build(result("hot", "dog", "idiom", flags=["lexicalised"]), unclear=True)
    assert graph == {"nodes": [{"id": "hot dog", "count": 1, "is_compound": True}], "edges": []}


def test_a_half_opaque_compound_is_still_a_kind_of_its_head():
    exam = result("bar", "exam", "about", flags=["lexicalised"])
    assert triples(build(exam)) == {"bar exam kind_of exam"}
    assert "exam about bar" in triples(build(exam, unclear=True))
    assert not triples(build(result("hot", "dog", None, flags=["lexicalised"]), unclear=True))


def test_an_ignored_conjunct_gives_no_edge(tmp_path):
    texts = ["We measured the liver and kidney function."]
    with Interpreter(database_url=f"sqlite:///{tmp_path / 'own.db'}") as own:
        own.put_entry("liver function", ignore=True)
        nodes = {node["id"] for node in own.graph(texts, unclear=True)["nodes"]}
        assert nodes == {"kidney function", "kidney", "function"}
        own.put_entry("kidney function", ignore=True)
        assert own.graph(texts, unclear=True)["nodes"] == own.extract(texts[0]) == []


def test_texts_that_are_answered_together_keep_their_names(interpreter):
    edges = interpreter.graph(["He sold a car door.", "Yes.", TEXT], unclear=True)["edges"]
    found = {it["compound"]: it["document"] for it in edges}
    assert (found["car door"], found["steel knife"]) == ("text 1", "text 3")


def test_unclear_edges_are_left_out_unless_asked_for():
    found = result("data", "set", "about", flags=["unclear"])
    assert triples(build(found)) == {"data set kind_of set"}
    assert [it["unclear"] for it in build(found, unclear=True)["edges"]] == [True, False]


def test_networkx_loads_graphml(graph):
    loaded = networkx.read_graphml(io.BytesIO(graph_file(graph, "graphml")))
    assert set(loaded) == {node["id"] for node in graph["nodes"]}
    edge = loaded["knife"]["steel"]
    assert (edge["predicate"], edge["confidence"], edge["count"]) == ("made_of", 0.75, 2)
    assert (edge["source"], edge["unclear"]) == ("model", False)
    assert loaded["-tool"][AWKWARD]["sentence"] == SENTENCE.replace("\x01", "\ufffd")


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_rdflib_loads_turtle_and_jsonld_alike(graph):
    loaded = rdflib.Graph().parse(data=graph_file(graph, "turtle"), format="turtle")
    other = rdflib.Graph().parse(data=graph_file(graph, "jsonld"), format="json-ld")
    assert isomorphic(loaded, other)
    assert (TERM.knife, PREDICATE.made_of, TERM.steel) in loaded
    assert (TERM["steel%20knife"], SKOS.broader, TERM.knife) in loaded
    statement = loaded.value(None, RDF.object, TERM.steel)
    assert loaded.value(statement, ABOUT["confidence"]).toPython() == 0.75
    assert loaded.value(statement, ABOUT["count"]).toPython() == 2
    assert "http://api.conceptnet.io/r/MadeOf" in map(str, loaded.objects(None, SKOS.closeMatch))
    assert AWKWARD in map(str, loaded.objects(None, RDFS.label))
    assert SENTENCE in map(str, loaded.objects(None, ABOUT.sentence))


def test_neo4js_tables_join_up_and_hold_no_formula(graph):
    archive = zipfile.Path(io.BytesIO(graph_file(graph, "neo4j")))
    nodes, edges = (
        list(csv.DictReader((archive / name).open(encoding="utf-8")))
        for name in ("nodes.csv", "relationships.csv")
    )
    loaded = networkx.DiGraph((it[":START_ID"], it[":END_ID"], it) for it in edges)
    assert sorted(loaded) == sorted(node["name:ID"] for node in nodes)
    assert loaded["knife"]["steel"][":TYPE"] == "MADE_OF"
    assert loaded["'-tool"][AWKWARD]["sentence:string"] == f"'{SENTENCE}"


def test_only_real_predicates_are_mapped():
    assert set(NEAREST) - set(PREDICATES) == {"kind_of"}


def test_every_interface_gives_the_same_graph(run, service, interpreter, tmp_path, monkeypatch):
    client, graph = Client("http://testserver", http=service), interpreter.graph([TEXT])
    assert {"knife made_of steel", "steel knife kind_of knife"} <= triples(graph)
    assert client.graph(iter([TEXT])) == graph
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text 1").write_text(TEXT)
    for name in ("graphml", "turtle", "jsonld"):
        output = tmp_path / f"graph{FORMATS[name].ending}"
        assert run("extract", "text 1", "--output", output, "--neo4j", "tables")[0] == 0
        assert output.read_bytes() == client.graph_file([TEXT], name) == graph_file(graph, name)
    archive = zipfile.ZipFile(io.BytesIO(interpreter.graph_file([TEXT], "neo4j")))
    for name in ("nodes.csv", "relationships.csv"):
        assert (tmp_path / "tables" / name).read_bytes() == archive.read(name)


def test_a_file_comes_as_a_download(service):
    headers = service.post("/graph", json={"texts": [], "format": "turtle"}).headers
    assert headers["content-type"] == "text/turtle"
    assert headers["content-disposition"] == 'attachment; filename="graph.ttl"'


@pytest.mark.parametrize(
    ("texts", "chosen", "cause"),
    [(TEXT, "turtle", "a list"), ([], "dot", "graphml"), (["a" * 2_000_001], "turtle", "limit")],
    ids=["text", "format", "size"],
)
def test_a_bad_request_names_its_fault(service, texts, chosen, cause):
    with pytest.raises(InputError, match=cause):
        Client("http://testserver", http=service).graph_file(texts, chosen)
