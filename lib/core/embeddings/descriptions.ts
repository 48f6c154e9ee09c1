import type { Pool } from "../pool/pool";
import { InputError } from "../problem";

export interface Description {
  environment: string;
  text: string;
}

/** What may go to an endpoint: never a held-out environment's description. */
export function descriptionsToSend({ environments }: Pool): { descriptions: Description[]; undescribed: string[] } {
  const candidates = environments.filter(({ heldOut }) => !heldOut);
  return {
    descriptions: candidates.flatMap(({ id, attributes: { description } }) =>
      description ? { environment: id, text: description } : [],
    ),
    undescribed: candidates.filter(({ attributes }) => !attributes.description).map(({ id }) => id),
  };
}

export function requireDescriptions(descriptions: readonly Description[]): void {
  if (descriptions.length > 0) return;
  throw new InputError('No candidate has a description to embed. Import a catalog with a "description" column.');
}
