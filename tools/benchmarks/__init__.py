"""Speed benchmarks. Run `python tools/benchmarks --help`; docs/speed.md gives the method."""
