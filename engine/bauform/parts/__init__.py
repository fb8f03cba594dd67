"""From shapes to parts, roles and matching slots."""
