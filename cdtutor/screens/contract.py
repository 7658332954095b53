"""What passes between a widget and its view."""

from typing import Any

Action = dict[str, Any]
Screen = dict[str, Any]
