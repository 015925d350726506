"""A module for each chapter, with its words in the TOML file of the same name.

`write` tells the chapter. `MEASURES` lists what it reads from the games that pass the verdicts, and `MIXED_MEASURES`
what it reads from a study's mixed play.

The groups of a TOML file are: `ask` for questions, `tell` for answers, `note` for small print, `title` and `shows`
for a chart's heading and caption, `caption` and `column` for tables, and `says` for each measure's findings.
"""
