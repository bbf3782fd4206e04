"""Running things: workers, progress, model downloads, networks and trees."""
