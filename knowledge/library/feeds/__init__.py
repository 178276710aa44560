"""Web pages and sitemaps that are kept as documents, and refreshed on a schedule."""
