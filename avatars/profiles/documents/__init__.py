"""An avatar's documents: their pages and API routes."""
