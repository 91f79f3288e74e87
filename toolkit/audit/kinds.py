"""The kinds of finding, the gravest first."""

KINDS = {
    "loop": "Repeatable without limit",
    "too-strong": "Too strong",
    "dead-card": "Dead card",
    "no-user": "Nobody can use it",
    "too-weak": "Too weak",
    "dead-mode": "Dead mode",
    "unanswered": "Nothing answers it",
    "zero-cost": "Cost falls to zero",
    "outclassed": "Strictly worse",
    "explosion": "Too many plays",
}
