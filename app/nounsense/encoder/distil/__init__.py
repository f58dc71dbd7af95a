"""Make the compound encoder and the sentence reader. This needs the `encoder` extra."""
