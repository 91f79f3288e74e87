"""The rules of declaration that follow from an offer's text, the same in every game.

Each is a `Rule`, like those that a game puts on an offer. `check` and `problem` ask whether it `holds`, and the search
asks which values it has `allowed`.
"""
