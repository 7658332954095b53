"""The arguments of `read_table`, as flags."""

import argparse
from dataclasses import fields
from typing import Any

from cdtutor.errors import InputError, shown
from cdtutor.reading.request import Request


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(
        "reading the file (an error says when one is needed)"
    ).add_argument
    some: dict[str, Any] = {"nargs": "+", "action": "extend"}
    add("--dataset", **some, metavar="COLUMN", help="the column that names the dataset")
    add("--method", **some, metavar="COLUMN", help="the column that names the method")
    add("--score", **some, metavar="COLUMN", help="the column or measure to compare")
    add("--methods", **some, metavar="NAME", help="keep only these methods")
    add("--datasets", **some, metavar="NAME", help="keep only these datasets")
    add("--transpose", action="store_true", help="each row is a method")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--where", **some, metavar="COLUMN=VALUE", help="keep only these rows")
    add("--runs", **some, metavar="COLUMN", help="a column that marks repeated runs")
    add("--table", type=int, metavar="N", help="which of several tables, counting from 1")
    add("--header", nargs="*", type=int, metavar="ROW", help="there is a header, in these rows")
    add("--no-header", dest="header", action="store_false", help="there is no header")
    add("--skip-rows", **some, type=int, metavar="ROW", help="leave out just these rows")
    none: dict[str, Any] = {"action": "store_const", "const": []}
    add("--no-dataset", dest="dataset", **none, help="each row is a dataset, without a name")
    add("--no-skip-rows", dest="skip_rows", **none, help="read every row, summaries too")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--na", **some, metavar="MARK", help="a further mark for a missing score")
    add("--encoding", metavar="NAME", help="that of a text file, such as cp1251")


def reading_arguments(args: argparse.Namespace) -> dict[str, Any]:
    """What was given, as `read_table` takes it."""
    given = {field.name: vars(args)[field.name] for field in fields(Request) if field.name in args}
    if given.get("header") == []:
        given["header"] = True
    if "where" in given:
        pairs, given["where"] = given["where"], {}
        for pair in pairs:
            column, equals, value = pair.partition("=")
            if not equals or column in given["where"]:
                raise InputError(f"--where takes COLUMN=VALUE, once a column, not {shown(pair)}.")
            given["where"][column] = value
    return given
