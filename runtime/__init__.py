"""Running things: workers, progress, model downloads, compiled graphs and trees."""
