"""The overview of `clte status`, one module a format."""
