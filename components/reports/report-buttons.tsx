import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { endpointUrl } from "@/lib/contracts/endpoint-url";
import { getReport, type ReportFormat } from "@/lib/contracts/reports";

export function ReportButtons({ selectionId }: { selectionId: string }): ReactNode {
  const href = (format: ReportFormat): string => endpointUrl(getReport, { params: { selectionId }, query: { format } });
  return (
    <>
      <LinkButton download href={href("html")} title="One file with figures, settings, held-out audit and baselines">
        <FileText aria-hidden />
        Report (HTML)
      </LinkButton>
      <LinkButton download href={href("tex")} title="The report's tables, for booktabs">
        LaTeX
      </LinkButton>
      <LinkButton download href={href("md")} title="The report's text and tables">
        Markdown
      </LinkButton>
    </>
  );
}
