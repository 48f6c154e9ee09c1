import fc from "fast-check";
import { createLoader } from "nuqs/server";
import { expect, test } from "vitest";
import { DEFAULT_SELECTION_SETTINGS, selectionSettingsSchema } from "@/lib/core/selection/settings";
import { settingsFromUrl, settingsParsers, workbenchLink } from "./selection-url";

const read = (link) => settingsFromUrl(createLoader(settingsParsers)(new URL(link, "http://localhost")));

test("default settings leave the address bare", () => {
  expect(workbenchLink("p", DEFAULT_SELECTION_SETTINGS)).toBe("/pools/p/select");
});

test("a link carries every setting, whatever the ids hold", () => {
  const ids = fc.array(fc.string({ unit: fc.constantFrom(..."a,&=+%#/ é'\"😀"), minLength: 1 }));
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const settings = fc.record({
    method: fc.constantFrom("aes", "manual", "minimum"),
    costBudget: fc.option(share),
    objective: fc.constantFrom("size", "cost"),
    timeLimit: fc.integer({ min: 1, max: 300 }),
    conflicts: fc.constantFrom("all", "clear"),
    embeddingSet: fc.option(fc.uuid()),
    filters: fc.record({
      catalog: fc.subarray([
        { field: "a=%3D", values: ["x=y", "é&"] },
        { field: "category", values: ["maze"] },
      ]),
      successRate: fc.option(fc.record({ min: share, max: share, countScripted: fc.boolean() })),
    }),
    weights: fc.record({ coverage: share, redundancy: share, conflict: share }),
    budget: fc.option(fc.integer({ min: 1 })),
    pins: ids,
    bans: ids,
    seed: fc.nat(),
    gradientSet: fc.option(fc.uuid()),
    profile: fc.record({
      minFrequency: share,
      coreFrequency: share,
      minTransition: fc.option(share),
      softWeight: share,
      transitionWeight: share,
      models: ids,
      outcomes: fc.subarray(["success", "failure"]),
    }),
  });
  fc.assert(
    fc.property(settings, (given) => {
      const parsed = selectionSettingsSchema.parse(given);
      expect(read(workbenchLink("p", parsed))).toEqual(parsed);
    }),
    { seed: 1 },
  );
});

test.each([
  "budget=ten",
  "costBudget=x",
  "minSuccess=x",
  "budget=1.5",
  "coverage=0,5",
  "minTransition=x",
  "method=best",
  "outcome=won",
])("%s is refused, not replaced by a default", (query) => {
  const sent = JSON.parse(JSON.stringify(read(`/?${query}`)));
  expect(selectionSettingsSchema.safeParse(sent).success).toBe(false);
});
