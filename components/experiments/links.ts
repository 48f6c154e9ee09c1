import { type ExportFormat, exportExperiment } from "@/lib/contracts/experiments";
import { endpointUrl } from "@/lib/queries/client";
import { links } from "@/lib/queries/links";

export const experimentLinks = {
  list: links.experiments,
  plan: (poolId: string, selection?: string): string =>
    `${links.experiments(poolId)}/new${selection ? `?${new URLSearchParams({ selection })}` : ""}`,
  experiment: (poolId: string, id: string): string => `${links.experiments(poolId)}/${encodeURIComponent(id)}`,
  file: (experimentId: string, format: ExportFormat): string =>
    endpointUrl(exportExperiment, { params: { experimentId }, query: { format } }),
};
