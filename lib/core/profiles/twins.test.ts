import fc from "fast-check";
import { expect, it } from "vitest";
import { similarity, unitVector } from "./similarity";
import { TWIN_SIMILARITY, TwinSearch } from "./twins";

const vector = fc.array(fc.constantFrom(0, 0, 0.1, 0.3, 0.9, 1), { minLength: 4, maxLength: 4 }).map((dense) =>
  unitVector(
    [...dense.keys()].filter((at) => dense[at] > 0),
    dense.filter((value) => value > 0),
  ),
);

it("finds the twin that comparing with every profile finds", () => {
  let twins = 0;
  fc.assert(
    fc.property(vector, fc.array(fc.option(vector), { maxLength: 40, size: "max" }), (own, others) => {
      const values = others.map((other) => (other ? similarity(own, other) : 0));
      const most = Math.max(0, ...values);
      const expected = most >= TWIN_SIMILARITY ? { index: values.indexOf(most), similarity: most } : null;
      if (expected) twins++;
      expect(new TwinSearch(others).nearestTwin(own)).toEqual(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(twins).toBeGreaterThan(50);
});
