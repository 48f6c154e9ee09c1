"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { ConfirmAction } from "@/components/ui/confirm-action";
import { EmptyState } from "@/components/ui/empty-state";
import { formatTime } from "@/components/ui/format";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { deleteImport, type ImportRecord, listImports } from "@/lib/contracts/imports";
import { FILE_KINDS } from "@/lib/core/importers/fields";
import { countOf } from "@/lib/core/wording";
import { endpointQuery, useApiMutation } from "@/lib/queries/client";

export function PastImports({ poolId }: { poolId: string }): ReactNode {
  const query = useQuery(endpointQuery(listImports, { params: { poolId } }));
  return (
    <Card title="Past imports" flush>
      <QueryBoundary query={query}>
        {({ imports }) =>
          imports.length === 0 ? (
            <EmptyState title="Nothing imported yet" />
          ) : (
            <ul className="max-h-112 divide-y overflow-y-auto">
              {imports.map((record) => (
                <PastImport key={record.id} record={record} />
              ))}
            </ul>
          )
        }
      </QueryBoundary>
    </Card>
  );
}

function PastImport({ record: { id, files, createdAt } }: { record: ImportRecord }): ReactNode {
  const remove = useApiMutation(deleteImport);
  const records = countOf(
    files.reduce((sum, file) => sum + file.records, 0),
    "record",
  );
  const what = files.length === 1 ? files[0]!.name : countOf(files.length, "file");
  return (
    <li className="flex items-start gap-3 px-4 py-2">
      <details className="min-w-0 flex-1" open={files.length > 1 && files.length <= 5}>
        <summary className="truncate py-1">
          <span className="font-medium">{what}</span>
          <span className="ml-2 text-muted text-xs">{formatTime(createdAt)}</span>
        </summary>
        <ul className="space-y-1 pb-1 pl-3.5 text-xs">
          {files.map((file, index) => (
            <li key={index} className="wrap-anywhere">
              {file.name}
              <span className="block text-muted">
                {FILE_KINDS[file.kind].label} · {countOf(file.records, "record")}
              </span>
            </li>
          ))}
        </ul>
      </details>
      <ConfirmAction
        button={{ variant: "ghost", "aria-label": `Remove the import of ${what}`, children: "Remove" }}
        title="Remove this import?"
        confirmLabel="Remove import"
        mutation={remove}
        input={{ params: { importId: id } }}
      >
        This takes {records} from {what} out of the pool. What it held out stays held out. Saved selections stay as they
        are, and show as out of date if they used this data.
      </ConfirmAction>
    </li>
  );
}
