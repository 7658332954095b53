"""The static site: what builds it, and the Python that runs in its visitors' browsers."""
