"""The compiled rules: one state machine with the verbs legal, step and score."""
