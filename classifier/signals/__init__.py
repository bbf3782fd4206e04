"""One module a signal. Each has `SYSTEMS`, the systems that are fitted on it, and a function `signal(batch, model)`."""
