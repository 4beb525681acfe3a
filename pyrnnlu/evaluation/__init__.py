"""Scoring a model on labelled sentences: outcomes, then scores, then text, JSON or a page. None needs the trainer."""
