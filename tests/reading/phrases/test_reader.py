import random

import pytest

from nounsense.errors import InputError


def cases(text):
    return [case.strip() for case in text.split(",")]


def pair(reader, text):
    phrase = reader.read(text)
    return phrase.modifier, phrase.head


@pytest.mark.parametrize(
    "typed",
    [
        "Colour Charts",
        "COLOR CHART",
        "colours chart",
        "color-chart",
        "color_chart",
        "color \u2013 chart",
        " color\u00a0\tchart\n",
        "color\u200bchart",
        "the colour chart.",
        "“A color chart”",
        "my color\u2019s chart!",
        "cólor chart",
        "col\u00ador chart™",
        "colorchart",
    ],
)
def test_every_way_of_typing_gives_the_same_lemmas(reader, typed):
    assert pair(reader, typed) == ("color", "chart")
    assert reader.read(typed).text == typed
    assert reader.read(typed).flags == ()


@pytest.mark.parametrize(
    "case",
    cases("""field mice>field mouse, teeth marks>tooth mark, women drivers>woman driver,
    soil fungi>soil fungus, gut bacteria>gut bacterium, city buses>city bus, army bases>army base,
    horror movies>horror movie, childrens books>child book, ladies' room>lady room,
    wine glasses>wine glass, robot arms>robot arm, shoes store>shoe store, farm oxen>farm ox,
    hearing aids>hearing aid, kitchen windows>kitchen window, Labour Party>labor party,
    profit motives>profit motive, rubber soles>rubber sole, animal corpses>animal corpse,
    storage APIs>storage api, storage apis>storage api, sensor ZQUs>sensor zqu,
    root CAs>root ca, docker daemons>docker daemon"""),
)
def test_plurals(reader, case):
    typed, lemmas = case.split(">")
    assert pair(reader, typed) == tuple(lemmas.split())


@pytest.mark.parametrize(
    "text",
    cases("""arms dealer, glasses case, evening news, customs officer, goods train, savings account,
    clothes shop, physics teacher, species list, means test, tennis shorts, denim jeans,
    census data, measles vaccine, army barracks, lens cap,
    kubernetes cluster, redis server, united states, instant ramen, iis server"""),
)
def test_words_that_only_look_plural_are_left_alone(reader, text):
    assert pair(reader, text) == tuple(text.split())


@pytest.mark.parametrize(
    ("lemma", "spellings"),
    [
        ("t-shirt", ["T-shirt", "t shirts"]),
        ("email", ["e-mail", "E mail", "emails"]),
        ("mother-in-law", ["mother in law", "mothers-in-law"]),
        ("coworker", ["co-worker", "co workers"]),
        ("covid-19", ["COVID-19"]),
        ("c++", ["C++"]),
        ("r&d", ["R&D"]),
    ],
)
def test_pieces_of_one_word_stay_together(reader, lemma, spellings):
    assert {pair(reader, f"{word} problem") for word in spellings} == {(lemma, "problem")}


@pytest.mark.parametrize(
    "words",
    cases("""tea pot, tooth brush, book shelf, rain coat, lip stick, gun powder, ox cart, dog bowl,
    saw dust, wind shield, nose bleed, ear ring, back stop, smart watch"""),
)
def test_closed_compounds_are_split(reader, words):
    assert pair(reader, words.replace(" ", "")) == tuple(words.split())


@pytest.mark.parametrize(
    "word",
    cases("carpet, mushroom, season, legend, friendship, cartoon, mapping, knife, the knife"),
)
def test_other_single_words_are_refused_with_the_reason(reader, word):
    with pytest.raises(InputError, match="is one word") as caught:
        reader.read(word)
    assert (caught.value.kind, caught.value.field) == ("not-a-compound", "compound")


@pytest.mark.parametrize(
    ("flags", "texts"),
    [
        (("name",), "new york, Mary Johnson, Lake Erie, Oxford Street, White House, Burger King"),
        (("not_nouns",), "very quickly, happy child, eat food, of the, lookout, 12 34"),
        ((), "freight train, olive oil, traffic jam, hearing aid, leather jacket, tin can"),
        ((), "Steel Knife, Rose Garden, London Bus, Oxford Shirt, DNA Test, IT department"),
        ((), "hot dog bun, New York taxi, stainless steel knife, zorblat quix, 钢 刀"),
    ],
)
def test_flags(reader, flags, texts):
    assert {text: reader.read(text).flags for text in cases(texts)} == dict.fromkeys(
        cases(texts), flags
    )


@pytest.mark.parametrize(
    ("fields", "kind", "field"),
    [
        ({}, "missing-field", "compound"),
        ({"modifier": "steel"}, "missing-field", "head"),
        ({"compound": "steel knife", "head": "knife"}, "invalid-input", "compound"),
        ({"compound": " ... "}, "invalid-input", "compound"),
        ({"modifier": "", "head": "knife"}, "invalid-input", "modifier"),
        ({"compound": "steel\0knife"}, "invalid-input", "compound"),
        ({"modifier": "steel", "head": "kn\ud800fe"}, "invalid-input", "head"),
        ({"compound": "steel " + "k" * 195}, "limit-exceeded", "compound"),
        ({"compound": "car " * 7}, "limit-exceeded", "compound"),
        ({"modifier": "car " * 6, "head": "car"}, "limit-exceeded", "modifier"),
    ],
)
def test_bad_input_names_its_field(reader, fields, kind, field):
    with pytest.raises(InputError) as caught:
        reader.read(**fields)
    assert (caught.value.kind, caught.value.field) == (kind, field)
    assert str(caught.value).encode()


@pytest.mark.parametrize(
    "case",
    cases("""rug for teen room>teen room>rug, Hiking Boots Size 9>hiking>boot, cup of tea>tea>cup,
    Garden Hose 50ft>garden>hose, heart rate (HR) monitor>heart rate>monitor,
    vitamin D supplements>vitamin d>supplement, olive oil price>olive oil>price"""),
)
def test_the_head_is_found_wherever_it_stands(reader, case):
    typed, *lemmas = case.split(">")
    assert pair(reader, typed) == tuple(lemmas)


def test_a_coordination_has_a_part_for_each_conjunct(reader):
    phrase = reader.read("Liver, Heart & Kidney Functions")
    assert (phrase.modifier, phrase.head) == ("liver, heart and kidney", "function")
    assert [part[1:3] for part in phrase.parts] == [
        (organ, "function") for organ in ("liver", "heart", "kidney")
    ]


def test_coordinated_heads_are_read_by_the_first(reader):
    assert reader.read("kitchen knives and forks")[1:5] == ("kitchen", "knife", (), ())
    assert pair(reader, "Ironing Board Pads, Covers & Hooks") == ("ironing board", "pad")
    assert pair(reader, "soap without parabens or sulfates") == ("without paraben", "soap")
    assert "not_a_phrase" in reader.read("cups and saucers").flags
    assert not reader.read(modifier="steel", head="nuts or bolts").parts


def test_only_a_function_word_keeps_words_from_being_a_part(reader):
    assert not reader.read(modifier="pass the hash", head="attack").parts
    phrase = reader.read(modifier="company", head="IT service")
    assert [part.text for part in phrase.parts] == ["it service"] and not phrase.flags


def test_a_sentence_is_told_so(reader):
    assert "not_a_phrase" in reader.read("The pump is leaking again").flags


def test_input_at_the_limits_is_read(reader):
    assert reader.read("steel " + "k" * 194).modifier == "steel"
    assert reader.read("the " + "car " * 6).parts


def test_training_rows_get_the_lemmas_of_requests(reader):
    for modifier, head in [("Arms", "Dealers"), ("olive-oil", "bottles"), ("tyre", "T-shirts")]:
        phrase = reader.read(modifier=modifier, head=head)
        assert reader.lemmas(modifier, head) == (phrase.modifier, phrase.head)


def test_random_text_is_read_or_refused(reader):
    pieces = [
        *"as1-_'&.+# \t\u0301\u0130ß钢🔥\u2019\ufdfa",
        "the ",
        "non",
        "men",
        "tea",
        "pot",
        "'s",
    ]
    rng = random.Random(0)
    answered = 0
    for _ in range(2000):
        try:
            phrase = reader.read("".join(rng.choices(pieces, k=rng.randrange(12))))
        except InputError:
            continue
        answered += 1
        assert all(phrase.modifier.split(" ")) and all(phrase.head.split(" "))
    assert answered > 400
