"""The built-in pipelines (docs/suite.md) as library users would write them, a module for each family."""
