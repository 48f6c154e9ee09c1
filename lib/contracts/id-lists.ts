// Lists of environment ids can be as long as the pool. Scripts get them whole, and pages ask for their starts.
import { z } from "zod";

export const listedQuery = {
  listed: z.coerce
    .number<number>()
    .int()
    .min(0)
    .optional()
    .describe("The most ids to give in each list that can grow with the pool. Without it, they are whole."),
};

export const unlistedField = {
  unlisted: z.record(z.string(), z.int()).optional().describe("By list, how many ids `listed` left out."),
};

/** What pages send. */
export const FIRST_IDS = { listed: 200 };

type Lists<Name extends string> = Record<Name, unknown[]> & { unlisted?: Record<string, number> };

export function cutLists<Name extends string, Holder extends Lists<Name>>(
  holder: Holder,
  names: readonly Name[],
  listed = Number.POSITIVE_INFINITY,
): Holder {
  const long = names.filter((name) => holder[name].length > listed);
  if (long.length === 0) return holder;
  return {
    ...holder,
    ...Object.fromEntries(long.map((name) => [name, holder[name].slice(0, listed)])),
    unlisted: Object.fromEntries(long.map((name) => [name, holder[name].length - listed])),
  };
}

/** A list's length before it was cut. */
export function countIn<Name extends string>(holder: Lists<NoInfer<Name>>, name: Name): number {
  return holder[name].length + (holder.unlisted?.[name] ?? 0);
}
