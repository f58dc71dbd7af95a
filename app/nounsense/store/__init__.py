"""The restriction tables, in SQLite or PostgreSQL."""
