"""The grammar's rules, one family a module. `text/compiler.py` lists them in order of priority."""
