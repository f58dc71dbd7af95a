"""Word senses by co-occurrence restrictions, after Sanfilippo 1997."""
