"""Each module is one experiment: `run(world)` gives one seed's figures."""
