"""Learn the sense ranker from WordNet and SemCor. Only the build scripts import this."""
