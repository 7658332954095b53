import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { connect } from "./kernel";

beforeEach(() => {
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout"] });
});

const slide = (channel, text) =>
  channel.send({ type: "TypeAlpha", text }, { draft: ["alpha", text], latestOnly: true });

test("a draft lasts until the kernel has taken in its own keystroke", () => {
  const { channel, kernel } = connect();
  for (const text of ["1", "12"])
    channel.send({ type: "TypeCell", text }, { draft: ["cell", text] });
  kernel.answer(1);
  assert.deepEqual([channel.draft("cell"), channel.behind], ["12", true]);
  kernel.answer(2);
  assert.deepEqual([channel.draft("cell"), channel.behind], [undefined, false]);
});

test("of a slider's positions only the newest waits its turn", () => {
  const { channel, kernel } = connect();
  for (const text of ["0.01", "0.02", "0.03"]) slide(channel, text);
  kernel.answer(1);
  assert.deepEqual(
    kernel.actions().map((action) => action.text),
    ["0.01", "0.03"],
  );
  assert.equal(channel.draft("alpha"), "0.03");
});

test("another action does not overtake a waiting position", () => {
  const { channel, kernel } = connect();
  for (const text of ["0.01", "0.02"]) slide(channel, text);
  channel.send({ type: "Undo" });
  assert.deepEqual(
    kernel.actions().map((a) => a.text ?? a.type),
    ["0.01", "0.02", "Undo"],
  );
});

test("pointing never queues up, and leaves the screen current", () => {
  const { channel, kernel } = connect();
  for (const pair of [[0, 1], [0, 2], null]) channel.inquire({ type: "PointAtPair", pair });
  assert.equal(channel.behind, false);
  kernel.answer(1);
  assert.deepEqual(
    kernel.actions().map((action) => action.pair),
    [[0, 1], null],
  );
});

test("a silent kernel is reported after a second, until it answers", () => {
  const { channel, kernel } = connect();
  channel.send({ type: "Undo" });
  mock.timers.tick(999);
  assert.equal(channel.waiting, false);
  mock.timers.tick(1);
  assert.equal(channel.waiting, true);
  kernel.answer(1);
  assert.equal(channel.waiting, false);
});

test("a notice reaches only the view that asked, and the next edit clears it", () => {
  const { channel, kernel } = connect();
  kernel.emit("msg:custom", { view: "another", kind: "notice", text: "No." });
  assert.equal(channel.notice, "");
  kernel.emit("msg:custom", { view: channel.id, kind: "notice", text: "No." });
  assert.equal(channel.notice, "No.");
  channel.send({ type: "Undo" });
  assert.equal(channel.notice, "");
});

test("a patch is applied to the screen that it was made against, and painted once", () => {
  const { channel, kernel } = connect({ rows: [[1], [2], [3], [4]] });
  kernel.set({ _patch: '[[0, 1], "7", [2, 4]]' });
  kernel.set({ _patch: '[[0, 2], "8", [3, 4]]', _done: { [channel.id]: 1 } });
  assert.deepEqual([channel.screen.rows, kernel.paints], [[[1], [2], [8], [4]], 2]);
});

test("a closed channel sends what was waiting, and hears no more", () => {
  const { channel, kernel } = connect({ alpha: "0.05" });
  for (const text of ["0.01", "0.02"]) slide(channel, text);
  channel.close();
  kernel.answer(2, { alpha: "0.02" });
  assert.deepEqual([kernel.messages.length, channel.screen.alpha], [2, "0.05"]);
});
