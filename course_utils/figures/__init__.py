"""The still pictures of the lessons, kept here so that notebooks show math, not plotting."""
