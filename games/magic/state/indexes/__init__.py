"""Tags by which the few objects that a rule concerns are found without looking at each."""
