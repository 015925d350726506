"""Other rulesets beside this one: `compare`, `sweep` and `balance`."""
