"""Runs the shader tests that tests/README.md describes."""
