import { type ExportFormat, exportExperiment } from "@/lib/contracts/experiments";
import { endpointUrl } from "@/lib/queries/client";
import { links } from "@/lib/queries/links";

const list = (poolId: string): string => `${links.pool(poolId)}/experiments`;

export const experimentLinks = {
  list,
  plan: (poolId: string, selection?: string): string =>
    `${list(poolId)}/new${selection ? `?${new URLSearchParams({ selection })}` : ""}`,
  experiment: (poolId: string, id: string): string => `${list(poolId)}/${encodeURIComponent(id)}`,
  file: (experimentId: string, format: ExportFormat): string =>
    endpointUrl(exportExperiment, { params: { experimentId }, query: { format } }),
};
