"""Makes the skills that ship with the package: see docs/policies.md."""
