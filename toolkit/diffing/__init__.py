"""The machinery of `legalplay diff`, which compares another engine's answers with ours."""
