"""The reference passes every verdict, so it must first be shown to play the rules well."""
