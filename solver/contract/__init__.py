"""What a game gives the solver: offers, rules, checks and executions."""
