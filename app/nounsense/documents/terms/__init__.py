"""Find a collection's multiword terms, merge their variants, and rank them."""
