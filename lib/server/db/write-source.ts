import type { Episode } from "@/lib/core/importers/episode";
import type { PoolSource, SourceOf } from "@/lib/core/pool/pool";
import { writeInBatches } from "./batches";
import { database } from "./client";
import type { Prisma } from "./generated/client";

export interface StoredEpisode extends Episode {
  environment: string;
  /** Its place in the whole log, from 0. */
  position: number;
  contentHash: string;
}

export async function writeEpisodes(fileId: string, episodes: AsyncIterable<StoredEpisode>): Promise<void> {
  async function* rows(): AsyncIterable<Prisma.TrajectoryCreateManyInput> {
    for await (const { id, position, abilities, steps, ...columns } of episodes) {
      yield {
        ...columns,
        id: `${fileId}-${String(position).padStart(9, "0")}`,
        fileId,
        externalId: id,
        labels: abilities ?? [],
        labelled: abilities !== null,
        stepCount: steps.length,
        steps: JSON.stringify(steps),
      };
    }
  }
  await writeInBatches(
    rows(),
    (data) => database().trajectory.createMany({ data }),
    ({ steps }) => steps.length,
  );
}

/** `afterBatch` lets a long write show that it is alive. A held-out list has no rows of its own. */
export async function writeTable(
  source: Exclude<PoolSource, { kind: "episodes" }>,
  afterBatch: () => Promise<void> | void,
): Promise<void> {
  const numbered = <Entry>(entries: Entry[]): (Entry & { fileId: string; position: number })[] =>
    entries.map((entry, position) => ({ ...entry, fileId: source.id, position }));
  const { profileEntry, transition, catalogEntry, gradientSet, gradientRow } = database();
  switch (source.kind) {
    case "profiles":
      return writeInBatches(numbered(source.entries), (data) => profileEntry.createMany({ data }).then(afterBatch));
    case "transitions":
      return writeInBatches(numbered(source.entries), (data) => transition.createMany({ data }).then(afterBatch));
    case "catalog":
      return writeInBatches(numbered(source.entries), (data) => catalogEntry.createMany({ data }).then(afterBatch));
    case "cosines":
    case "vectors": {
      const { dimension = null, provenance = {} } = source.kind === "vectors" ? source : {};
      await gradientSet.create({ data: { fileId: source.id, kind: source.kind, dimension, provenance } });
      return writeInBatches(
        gradientRows(source),
        (data) => gradientRow.createMany({ data }).then(afterBatch),
        ({ values }) => values.length,
      );
    }
  }
}

function* gradientRows(source: SourceOf<"cosines" | "vectors">): Iterable<Prisma.GradientRowCreateManyInput> {
  const rows =
    source.kind === "vectors"
      ? source.gradients.map((gradient) => ({ ...gradient, line: null }))
      : source.environments.map((environment, row, { length }) => ({
          environment,
          line: source.lines[row]!,
          values: source.cosines.subarray(row * length, (row + 1) * length),
        }));
  for (const [position, { environment, line, values }] of rows.entries()) {
    const bytes = new Uint8Array(values.slice().buffer);
    yield { setId: source.id, position, line, environment, values: bytes, bytesPerValue: values.BYTES_PER_ELEMENT };
  }
}
