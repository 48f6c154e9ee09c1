import { expect, it } from "vitest";
import { fitProjection } from "./projection";

it("keeps the distances and the variance of points that lie in a plane", () => {
  const corners = [
    [0, 0],
    [4, 0],
    [0, 2],
    [4, 2],
  ].map(([x, y]) => ({ dimensions: [3, 8, 20], values: [x, 7, y] }));
  const { place, explained } = fitProjection(corners);
  expect(explained).toEqual([expect.closeTo(0.8, 6), expect.closeTo(0.2, 6)]);
  for (const corner of corners)
    expect(place(corner).map(Math.abs)).toEqual([expect.closeTo(2, 3), expect.closeTo(1, 3)]);
});

it("puts identical profiles at the origin", () => {
  const twin = { dimensions: [1], values: [1] };
  const { place, explained } = fitProjection([twin, twin]);
  expect([...place(twin), ...explained]).toEqual([0, 0, 0, 0]);
});
