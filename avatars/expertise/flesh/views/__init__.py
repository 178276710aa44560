"""The pages. Each looks up, calls a service and renders."""
