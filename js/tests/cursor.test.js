import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { h, render } from "preact";
import { act } from "preact/test-utils";
import { withNewRows } from "../desk/cells";
import { useCursor } from "../desk/useCursor";
import { connect } from "./kernel";

// The hook draws nothing, so Preact needs no more of a page than this.
globalThis.document = {};
mock.timers.enable({ apis: ["setTimeout"] });

/** A cursor in a grid of three rows and three columns, whose fields are plain objects. */
function sheet() {
  const { channel, kernel } = connect();
  const columns = ["A", "B", "C"].map((name, j) => ({ id: 10 + j, name }));
  const rows = [0, 1, 2].map((i) => [20 + i, `${i + 1}`, "1\t2\t3\t0 1 2"]);
  const fields = new Map();
  let [cursor, grid, focused] = [];

  function field(at) {
    const made = {
      dataset: { at },
      value: "2",
      selectionStart: 0,
      selectionEnd: 1,
      select() {},
      matches: () => focused === made,
      focus() {
        focused = made;
        cursor.handlers.onFocusIn({ target: made });
      },
    };
    return fields.get(at) ?? fields.set(at, made).get(at);
  }

  function querySelector(selector) {
    const [, at, row] = selector.match(/data-at="((-?\d+),-?\d+)"/) ?? [];
    return at && Number(row) < grid.rows.length ? field(at) : null;
  }

  function Sheet() {
    grid = withNewRows(channel, { columns, rows });
    cursor = useCursor(channel, grid, { current: { querySelector } });
    return null;
  }

  const page = { nodeType: 1, childNodes: [] };
  const then = (action) => {
    act(action);
    act(() => render(h(Sheet), page));
  };
  then(() => {});
  const press = (key, held = {}) =>
    then(() => cursor.handlers.onKeyDown({ key, target: focused, preventDefault() {}, ...held }));
  return {
    kernel,
    press,
    at: () => focused.dataset.at,
    names: () => grid.rows.map((row) => row[1]),
    click: (at) => then(() => field(at).focus()),
    addRow: (...where) => then(() => cursor.addRow(...where)),
    type(text) {
      focused.value = text;
      then(() => cursor.handlers.onInput({ target: focused }));
    },
  };
}

test("keys move as in a spreadsheet, and stop at the edges", () => {
  const { click, press, at } = sheet();
  click("0,2");
  for (const [key, held, place] of [
    ["Tab", {}, "1,0"],
    ["Tab", { shiftKey: true }, "0,2"],
    ["ArrowRight", {}, "0,2"],
    ["ArrowDown", { ctrlKey: true }, "2,2"],
    ["ArrowDown", {}, "2,2"],
    ["PageUp", {}, "-1,2"],
  ]) {
    press(key, held);
    assert.equal(at(), place, key);
  }
});

test("Enter goes back to the column in which a run of Tabs began", () => {
  const { click, press, at } = sheet();
  click("0,0");
  for (const key of ["Tab", "Tab", "Enter"]) press(key);
  assert.equal(at(), "1,0");
});

test("one visit to a cell is one gesture, which Escape takes back", () => {
  const { kernel, click, press, type, at } = sheet();
  click("1,1");
  type("3");
  press("Escape");
  press("Tab");
  assert.equal(at(), "1,1", "After Escape, Tab is the browser's.");
  click("0,0");
  type("1");
  const [typed, undone, other] = kernel.actions();
  assert.deepEqual([typed.row, typed.column, typed.text, undone.text], [21, 11, "3", "2"]);
  assert.equal(typed.gesture, undone.gesture);
  assert.notEqual(typed.gesture, other.gesture);
});

test("an inserted row can be typed in before the kernel answers", () => {
  const { kernel, addRow, type, at, names } = sheet();
  addRow(0, 1);
  type("3");
  const [added, typed] = kernel.actions();
  assert.deepEqual([at(), names()], ["1,0", ["1", "4", "2", "3"]]);
  assert.deepEqual([added.before, typed.row], [21, added.row]);
});

test("filling in an added row brings another, but leaving an old one does not", () => {
  const { click, addRow, press, type, at } = sheet();
  click("2,2");
  type("1");
  press("Enter");
  assert.equal(at(), "2,2");
  addRow();
  for (const rank of "321") {
    type(rank);
    press("Tab");
  }
  assert.equal(at(), "4,0");
});
