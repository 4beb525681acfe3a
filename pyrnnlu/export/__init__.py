"""Turns a model into a folder of C sources and a program for a board. `project.write` is the way in."""
