"""Drives a widget as its front end would, without a browser."""

import itertools
import json

_NEW_ROWS = itertools.count(-1000, -1)


class View:
    def __init__(self, widget):
        self.widget, self.replies, self._numbers = widget, [], itertools.count(1)
        widget.send = lambda message, buffers=None: self.replies.append((message, buffers))

    @property
    def screen(self):
        pieces = self.widget._screen.split("],[")
        runs = json.loads(self.widget._patch or f"[[0, {len(pieces)}]]")
        parts = ([run] if isinstance(run, str) else pieces[slice(*run)] for run in runs)
        return json.loads("],[".join(itertools.chain.from_iterable(parts)))

    @property
    def notice(self):
        return self.replies[-1][0]["text"]

    def do(self, kind, content=None, **fields):
        message = {"view": "v", "number": next(self._numbers), "action": {"type": kind, **fields}}
        self.widget._handle_custom_msg(message, [] if content is None else [content])
        return self.screen


class GridView(View):
    def at(self, row, column):
        grid = self.screen["grid"]
        return {
            "row": None if row is None else grid["rows"][row][0],
            "column": None if column is None else grid["columns"][column]["id"],
        }

    def type(self, row, column, text, gesture=None):
        return self.do("TypeCell", **self.at(row, column), text=text, gesture=gesture)

    def paste(self, row, column, rows):
        text = "\r\n".join("\t".join(map(str, cells)) for cells in rows) + "\r\n"
        return self.do("Paste", **self.at(row, column), text=text)

    def append(self, rows):
        self.do("AddDataset", row=next(_NEW_ROWS))
        return self.paste(-1, 0, rows)
