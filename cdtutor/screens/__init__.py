"""What each widget does: actions come in, and one screen goes out. Nothing here knows Jupyter."""
