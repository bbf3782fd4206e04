"""Each system's estimator, the registry, and fitted models."""
