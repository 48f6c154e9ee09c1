import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DeleteAction } from "@/components/ui/confirm-action";
import { ErrorNotice } from "@/components/ui/error-notice";
import { formatCount } from "@/components/ui/format";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import { type Experiment, removeResults } from "@/lib/contracts/experiments";
import { useApiMutation } from "@/lib/queries/client";

export function ImportedFiles({ experiment: { id, version, files } }: { experiment: Experiment }): ReactNode {
  const remove = useApiMutation(removeResults);
  if (files.length === 0) return null;
  return (
    <Card flush title="Imported files" description="To correct a score, remove its file and import the corrected one.">
      <Table aria-label="Imported files">
        <thead>
          <tr>
            <Th>File</Th>
            <Th>Metrics</Th>
            <Th numeric>Rows</Th>
            <ActionsTh className="w-14" />
          </tr>
        </thead>
        <tbody>
          {files.map(({ name, metrics, rows }, position) => (
            // A position holds for one version, so a newer list closes any question about the older.
            <Tr key={`${version} ${position}`}>
              <Td className="wrap-anywhere font-medium">{name}</Td>
              <Td className="wrap-anywhere text-muted">{metrics.join(", ")}</Td>
              <Td numeric>{formatCount(rows)}</Td>
              <Td numeric>
                <DeleteAction
                  verb="Remove"
                  noun="file"
                  name={name}
                  mutation={remove}
                  input={{ params: { experimentId: id }, query: { position, version } }}
                >
                  Its scores leave the analysis, unless another file holds them too.
                </DeleteAction>
              </Td>
            </Tr>
          ))}
        </tbody>
      </Table>
      <ErrorNotice error={remove.error} className="m-3" />
    </Card>
  );
}
