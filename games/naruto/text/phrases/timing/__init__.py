"""Events and conditions."""
