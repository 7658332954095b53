"""In the grid, copies are known by what happened, and not only by the values."""

import numpy as np
import pytest

import cdtutor as ct
from tests.tables import TWENTY
from tests.widgets.browserless import GridView

COPIES, NEW = "They are copies", "They are new datasets"
DEMSAR = ct.example("demsar2006")


@pytest.fixture
def view():
    return GridView(ct.Tutor())


def asks(view):
    return COPIES in (view.screen["question"] or {}).get("choices", [])


def n(view):
    return view.widget.comparison.n


def move(view, row):
    view.do("MoveMethod", **view.at(row, 3), by=-1)


def remove(view, *rows):
    for row in sorted(rows, reverse=True):
        view.do("RemoveDataset", row=view.at(row, 0)["row"])


def copied_rows(view):
    """What Copy table gives, less its header."""
    return [(name, *line.split("\t")[:-1]) for _, name, line in view.screen["grid"]["rows"]]


@pytest.mark.parametrize("pieces", [[TWENTY * 3], [TWENTY] * 3])
@pytest.mark.parametrize(
    ("edit", "datasets"),
    [
        (lambda view: move(view, 2), 20),
        (lambda view: [move(view, row) for row in range(0, 20, 3)], 20),
        (lambda view: view.do("AddRanked", count="5", ranking="1 2 3 4"), 25),
        (lambda view: remove(view, *range(0, 20, 4)), 20),
        (lambda view: view.do("ChooseReading", value="lower"), 20),
    ],
)
def test_the_twenty_pasted_three_times_after_an_edit(view, edit, datasets, pieces):
    edit(view)
    for piece in pieces:
        view.append(piece)
        assert asks(view)
    view.do("AnswerQuestion", label=COPIES)
    assert n(view) == datasets


def test_a_copy_that_was_edited_elsewhere_is_still_a_copy(view):
    view.append([*TWENTY[:2], (4, 3, 2, 1), *TWENTY[3:]])
    view.do("AnswerQuestion", label=COPIES)
    assert n(view) == 20


def test_a_run_pasted_a_row_at_a_time(view):
    for row in TWENTY[8:13]:
        assert not asks(view)
        view.append([row])
    assert asks(view)


def test_copies_in_a_table_that_replaces_their_originals(view):
    view.paste(0, 0, ["ABCD", (4, 3, 2, 1), *TWENTY[1:], *TWENTY * 3])
    view.do("AnswerQuestion", label=COPIES)
    assert n(view) == 20


def test_copies_pasted_over_their_originals_and_beyond(view):
    view.paste(0, 0, [(4, 3, 2, 1), *TWENTY[1:], *TWENTY * 3])
    view.do("AnswerQuestion", label=COPIES)
    assert n(view) == 20


def test_what_repeats_nothing_is_not_asked_about(view):
    for rows in (TWENTY, TWENTY[10:] + TWENTY[:10]):
        view.paste(0, 0, rows)
        assert n(view) == 20
    view.do("RemoveAllRows")
    view.paste(None, None, TWENTY)
    view.append(np.random.default_rng(0).random((30, 4)).argsort() + 1)
    assert n(view) == 50


def test_removing_the_originals_does_not_free_their_copies(view):
    view.append(TWENTY * 2)
    remove(view, *range(20))
    assert asks(view)
    remove(view, *range(20))
    assert n(view) == 20


def test_known_copies_outlast_renaming_and_a_later_answer(view):
    view.append(TWENTY)
    view.do("AnswerQuestion", label=COPIES)
    for row in (0, 25):
        view.do("RenameDataset", row=view.at(row, 0)["row"], text=f"set {row}x")
    view.append(TWENTY)
    view.do("AnswerQuestion", label=NEW)
    assert (n(view), len(view.widget.rows)) == (40, 60)
    view.do("ExportFile", suffix=".json")
    other = GridView(ct.Tutor())
    other.do("OpenTable", view.replies[-1][1][0], filename="saved.json")
    assert n(other) == 40


def test_other_rows_pasted_over_known_copies_are_datasets(view):
    view.append(TWENTY)
    view.do("AnswerQuestion", label=COPIES)
    view.paste(20, 0, [(4, 3, 2, 1), (4, 3, 1, 2), (3, 4, 2, 1), (3, 4, 1, 2), (4, 2, 3, 1)])
    assert n(view) == 25


@pytest.mark.parametrize("are_pasted", [True, False])
def test_scores_merged_as_copies_stay_merged(are_pasted):
    view = GridView(ct.Tutor(DEMSAR.rows * (1 if are_pasted else 2)))
    if are_pasted:
        view.append(DEMSAR.rows)
    assert n(view) == 14
    for step in (
        lambda: view.type(0, 0, "0.5"),
        lambda: view.do("ChooseReading", value="ranks"),
        lambda: view.do("ChooseReading", value="higher"),
        lambda: view.do("Undo"),
        lambda: move(view, 17),
    ):
        step()
        assert (n(view), len(view.widget.rows)) == (14, 28)


def test_a_score_on_its_way_to_another_makes_no_copy():
    view = GridView(ct.Tutor([*DEMSAR.rows, (0.5, *DEMSAR.rows[0][1:])]))
    for text in (str(DEMSAR.rows[0][0]), f"{DEMSAR.rows[0][0]}4"):
        view.type(14, 0, text, "g")
    assert n(view) == 15


@pytest.mark.parametrize("data", [TWENTY, DEMSAR.rows], ids=["ranks", "scores"])
@pytest.mark.parametrize("part", [slice(None), slice(4, 5), slice(2, 4)])
def test_rows_from_copy_table_paste_back(data, part):
    view = GridView(ct.Tutor(data))
    rows = copied_rows(view)
    for column in (0, None):
        view.type(part.start or 0, 1, "")
        view.paste(part.start or 0, column, rows[part])
        assert view.widget.rows == tuple(data)
    view.append(rows[part])
    if asks(view):
        view.do("AnswerQuestion", label=COPIES)
    assert (n(view), view.widget.comparison.k) == (len(data), 4)
    for block in (rows, [("Dataset", *"ABCD"), *rows]):
        view.do("RemoveAllRows")
        view.paste(None, None, block)
        view.do("AcceptPreview")
        assert view.widget.rows == tuple(data)


def test_five_ranks_are_five_methods(view):
    view.do("RemoveAllRows")
    view.paste(None, None, [(5, 1, 2, 3, 4), (5, 2, 1, 3, 4)])
    assert view.widget.comparison.k == 5


def test_numbered_rows_from_another_table_are_datasets_of_their_own(view):
    view.append([(1, 4, 3, 2, 1), (2, 4, 3, 1, 2), (3, 3, 4, 2, 1)])
    assert (n(view), view.widget.comparison.k) == (23, 4)


def test_a_new_column_is_never_taken_for_failed_runs():
    rows = [(None, *DEMSAR.rows[0][1:]), *DEMSAR.rows[1:]]
    view = GridView(ct.Tutor(rows, missing="worst"))
    before = view.widget.comparison.avg_ranks
    view.do("AddMethod")
    assert view.widget.comparison.avg_ranks == before
    assert "14 values are missing" in view.type(0, 4, "0.9")["question"]["text"]
    view.paste(1, 4, [(0.9,)] * 12)
    view.do("AnswerQuestion", label="Rank a failed run last")
    assert view.widget.comparison.ranks[13, 4] == 5


@pytest.mark.parametrize(
    "action", [{"kind": "ExportFile", "suffix": ".csv"}, {"kind": "CopyAsPython"}]
)
def test_nothing_is_exported_while_a_question_is_open(view, action):
    view.paste(0, 0, DEMSAR.rows)
    view.do(**action)
    assert view.notice.startswith("Nothing was exported")


@pytest.mark.parametrize("seed", [*range(12), 23, 76])
def test_no_sequence_lets_a_pasted_copy_count_unasked(seed):
    """Only copies are pasted, so N can never pass the number of rows that came any other way."""
    rng = np.random.default_rng(seed)
    data = [TWENTY, DEMSAR.rows, np.random.default_rng(seed).integers(0, 9, (12, 4)).tolist()][
        seed % 3
    ]
    view, real, clipboards = GridView(ct.Tutor(data)), len(data), [data]
    for _ in range(60):
        screen = view.screen
        rows = len(screen["grid"]["rows"])
        row, column = rng.integers(rows), rng.integers(4)
        match rng.integers(11):
            case 0 if not screen["stale"]:
                clipboards.append(view.widget.rows)
            case 1 | 2 if rows < 150:
                block = clipboards[rng.integers(len(clipboards))]
                start = rng.integers(len(block) - 4)
                block = block[start : rng.integers(start + 5, len(block) + 1)]
                view.append(block) if rng.integers(3) else view.paste(row, 0, block)
            case 3:
                view.do("MoveMethod", **view.at(row, column), by=-1)
            case 4 if screen["grid"]["reading"] != "ranks":
                view.type(row, column, f"0.{rng.integers(1000)}")
            case 5 if rows > 8:
                remove(view, row)
            case 6:
                view.do("ChooseReading", value=str(rng.choice(["ranks", "lower"])))
            case 7:
                view.do(
                    "RenameDataset", row=view.at(row, 0)["row"], text=f"n{rng.integers(10**6)}x"
                )
            case 8:
                kept, view = view.widget._presenter.snapshot(), GridView(ct.Tutor(data))
                if kept:
                    view.widget._presenter.restore(kept)
                    view.widget._refresh()
            case 9 if screen["grid"]["reading"] == "ranks":
                real += 2
                view.do("AddRanked", count="2", ranking="2 1 4 3")
            case _:
                view.do("AnswerQuestion", label=COPIES)
        if not view.screen["stale"]:
            assert n(view) <= real
