"""Users' files in, and terms and graphs out."""
