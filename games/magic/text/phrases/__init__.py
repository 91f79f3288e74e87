"""The grammar's rules, one family a module. Every module here is loaded before the first parse."""
