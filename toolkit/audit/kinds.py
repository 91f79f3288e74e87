"""The kinds of finding, the gravest first."""

KINDS = {
    "loop": "Repeatable without limit",
    "too-strong": "Too strong",
    "dead-card": "Dead cards",
    "no-user": "Cards nobody can use",
    "too-weak": "Too weak",
    "dead-mode": "Dead modes",
    "unanswered": "Threats nothing answers",
    "zero-cost": "Costs reduced to zero",
    "outclassed": "Strictly worse cards",
    "explosion": "Too many plays",
}
