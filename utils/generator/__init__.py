"""Writes small, well-defined C++ programs whose calls are hard to follow.

`plan` draws a program's shape from a seed, `render` turns it into two translation units and
`shrink` makes a failing plan smaller. The other modules are tables of `parts`.
"""
