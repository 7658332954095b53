"""The name under which the tutor still finds the reader."""

from cdtutor.reading.read import read_content

__all__ = ["read_content"]
