import { expect, test } from "vitest";
import { DEFAULT_SELECTION_SETTINGS } from "@/lib/core/selection/settings";
import { ban, movePin, pin, release } from "./settings-edits";

const start = { ...DEFAULT_SELECTION_SETTINGS, pins: ["a", "b", "c"], bans: ["x"] };

test.each([
  ["a new pin goes last", pin("d"), "abcd", "x"],
  ["pinning again keeps the order", pin("a"), "abc", "x"],
  ["a pin lifts a ban", pin("x"), "abcx", ""],
  ["a ban drops a pin", ban("b"), "ac", "xb"],
  ["a release lifts a ban", release("x"), "abc", ""],
  ["a pin moves up", movePin("c", -1), "acb", "x"],
  ["a pin moves down", movePin("a", 1), "bac", "x"],
  ["the first pin cannot move up", movePin("a", -1), "abc", "x"],
  ["the last pin cannot move down", movePin("c", 1), "abc", "x"],
  ["moving a pin that is gone adds nothing", movePin("d", 1), "abc", "x"],
])("%s", (_, edit, pins, bans) => {
  expect(edit(start)).toMatchObject({ pins: [...pins], bans: [...bans] });
});
