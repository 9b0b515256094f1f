"""From parsed phrases to a checked tree: scope, pronouns, and what is a cost or a trigger."""
