import { z } from "zod";
import { endpoint } from "./endpoint";

export const reportFormatSchema = z.enum(["html", "tex", "md"]);
export type ReportFormat = z.infer<typeof reportFormatSchema>;

export const getReport = endpoint({
  method: "GET",
  path: "/selections/{selectionId}/report",
  summary: "Download a saved selection's report as one HTML file, or its tables as LaTeX or Markdown",
  query: z.object({ format: reportFormatSchema.default("html") }),
  response: "file",
});
