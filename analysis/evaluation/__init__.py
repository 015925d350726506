"""From a ruleset to its verdicts. Every command that judges rules does it here."""
