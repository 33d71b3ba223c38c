"""The live pictures. `explorer` is the wrapper that they share; each has a file of its own."""
