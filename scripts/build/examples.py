"""The requests that /docs offers. `python -m scripts.build.openapi` records their replies."""

EXAMPLES: dict[str, dict[str, object]] = {
    "/classify": {
        "A compound": {"compound": "steel knives"},
        "With a sentence": {
            "compound": "chocolate box",
            "contexts": ["The box was moulded from chocolate."],
        },
        "Your own bracketing": {"modifier": "olive oil", "head": "bottle"},
        "Finer relations": {"compound": "oil price", "model": "fine"},
        "Explained": {
            "compound": "forest hut",
            "contexts": ["The hut stands in a forest.", "It rained."],
            "explain": True,
        },
    },
    "/classify/batch": {
        "Two compounds": {
            "items": [{"compound": "history book"}, {"modifier": "car", "head": "door"}]
        },
    },
    "/parse": {"A product title": {"phrase": "Puma black leather running shoes for men"}},
    "/parse/batch": {
        "Two queries": {"items": [{"phrase": "rug for teen room"}, {"phrase": "desk with drawers"}]}
    },
    "/extract": {
        "A short text": {
            "text": "The freight train passed a forest hut. That train carried freight to the port."
        },
    },
    "/terms": {
        "Two short documents": {
            "texts": [
                "Muscular dystrophy (MD) causes muscle weakness. There is no cure for MD.",
                "The muscular dystrophies are studied with muscle biopsies.",
            ],
            "top": 10,
        },
    },
    "/graph": {
        "Nodes and edges": {"texts": ["She washed the steel knife and the olive oil bottle."]},
        "As Turtle": {"texts": ["She washed the steel knife."], "format": "turtle"},
    },
    "/glossary/{compound}": {
        "A correction": {"predicate": "meant_for", "paraphrase": "oil for babies"},
        "A term to ignore": {"ignore": True, "note": "Not one of our products."},
    },
    "/disambiguate": {
        "A verb and its object": {
            "dependency": "verb-object",
            "head": "fire",
            "dependent": "employee",
        },
        "Your own word lists": {
            "dependency": "verb-object",
            "head": "fire",
            "dependent": "employee",
            "dependent_associates": ["dismiss", "hire", "recruit"],
            "head_associates": ["clerk", "worker", "gun", "rifle"],
        },
    },
}
