"""The anywidget shells, which join a presenter from `screens` to a notebook."""
