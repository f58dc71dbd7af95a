"""The restriction tables and the glossary, in SQLite or PostgreSQL."""
