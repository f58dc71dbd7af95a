import pytest

# Each word is form/lemma/universal tag/head/arc.
SENTENCES = [
    "Cooks/cook/NOUN/2/nsubj use/use/VERB/0/root sharp/sharp/ADJ/5/amod "
    "steel/steel/NOUN/5/compound knives/knife/NOUN/2/obj",
    "Knives/knife/NOUN/0/root ,/,/PUNCT/3/punct forks/fork/NOUN/1/conj and/and/CCONJ/5/cc "
    "spoons/spoon/NOUN/3/conj",
    "The/the/DET/2/det knife/knife/NOUN/4/nsubj:pass was/be/AUX/4/aux made/make/VERB/0/root "
    "of/of/ADP/6/case steel/steel/NOUN/4/obl",
    "steel/steel/NOUN/0/root " + "so/so/ADV/1/advmod " * 11 + "knife/knife/NOUN/1/appos",
]


@pytest.fixture
def conllu():
    def write(copies=1):
        lines = []
        for copy in range(copies):
            for sentence in SENTENCES:
                lines.append(f"# copy = {copy}")
                for number, word in enumerate(sentence.split(), 1):
                    form, lemma, tag, head, arc = word.split("/")
                    lines.append(f"{number}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{arc}\t_\t_")
                lines.append("")
        return "\n".join(lines) + "\n"

    return write
