"""From text to words: tokens, lemmas, tags, phrases, compounds and contexts."""
