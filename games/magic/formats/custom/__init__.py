"""A custom set's own words: shorthand, keywords, tokens and subtypes, written out in the wording of printed cards."""
