import fc from "fast-check";
import { expect, test } from "vitest";
import { LABEL_GAP, layoutAbilityGraph } from "./ability-graph-layout";
import { textWidth } from "./text";

const graphs = fc
  .tuple(
    fc.uniqueArray(fc.string({ minLength: 1, maxLength: 60, size: "max" }), {
      minLength: 1,
      maxLength: 80,
      size: "max",
    }),
    fc.array(fc.tuple(fc.nat(), fc.nat(), fc.integer({ min: 1, max: 10 })), { maxLength: 100 }),
  )
  .map(([names, links]) => ({
    nodes: names.map((ability) => ({ ability, kind: "core" as const, weight: 0.5 })),
    edges: links.map(([a, b, w]) => ({ from: names[a % names.length], to: names[b % names.length], weight: w / 10 })),
    omittedNodes: 0,
    omittedEdges: 0,
  }));

test("labels stay inside the figure and never meet", () => {
  fc.assert(
    fc.property(graphs, fc.integer({ min: 300, max: 1400 }), (graph, width) => {
      const { nodes, height } = layoutAbilityGraph(graph, width);
      const boxes = [...nodes.values()].map(({ x, y, side, label }) => {
        const ends = [x - side * 7, x + side * (LABEL_GAP + textWidth(label))];
        return { left: Math.min(...ends), right: Math.max(...ends), top: y - 7, bottom: y + 7 };
      });
      expect(boxes).toHaveLength(graph.nodes.length);
      expect(boxes.filter((box) => box.left < 0 || box.right > width || box.top < 0 || box.bottom > height)).toEqual(
        [],
      );
      const meeting = boxes.filter((a) =>
        boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
      );
      expect(meeting).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("the order of nodes and edges moves nothing", () => {
  fc.assert(
    fc.property(graphs, (graph) => {
      const reversed = { ...graph, nodes: graph.nodes.toReversed(), edges: graph.edges.toReversed() };
      expect(layoutAbilityGraph(reversed, 900)).toEqual(layoutAbilityGraph(graph, 900));
    }),
    { seed: 2, numRuns: 20 },
  );
});
