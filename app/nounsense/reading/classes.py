"""What the tagger says of each token, beside its tag: four blocks of chances."""

# Its place in a noun group of running text. NOUN, ADJECTIVE and NAME go on to the next token.
OUTSIDE, NOUN, ADJECTIVE, HEAD_NOUN, NAME, NAME_END = range(6)
GROUP = slice(0, 6)
# Its role, if the line is one noun phrase. A modifier is a FIRST and any number of INSIDE.
BETWEEN, HEAD, FIRST, INSIDE = range(4)
ROLE = slice(6, 10)
# What the whole line is.
PHRASE, SENTENCE = range(2)
LINE = slice(10, 12)
# The best predicate, if it's in a modifier.
PREDICATE = slice(12, 42)
ATTRIBUTES = slice(27, 29)  # `named` and `described_as`, among the predicates

TASKS = (GROUP, ROLE, LINE, PREDICATE)
WIDTH = PREDICATE.stop
