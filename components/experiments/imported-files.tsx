import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/dialog";
import { formatCount } from "@/components/ui/format";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { type Experiment, removeResults } from "@/lib/contracts/experiments";
import { useApiMutation } from "@/lib/queries/client";

export function ImportedFiles({ experiment: { id, version, files } }: { experiment: Experiment }): ReactNode {
  // The version is the one that the position was read at.
  const [doomed, setDoomed] = useState<{ name: string; position: number; version: number } | null>(null);
  const remove = useApiMutation(removeResults, { onSuccess: () => setDoomed(null) });
  if (files.length === 0) return null;
  return (
    <Card flush title="Imported files" description="To correct a score, remove its file and import the corrected one.">
      <Table aria-label="Imported files">
        <thead>
          <tr>
            <Th>File</Th>
            <Th>Metrics</Th>
            <Th numeric>Rows</Th>
            <Th className="w-14">
              <span className="sr-only">Actions</span>
            </Th>
          </tr>
        </thead>
        <tbody>
          {files.map(({ name, metrics, rows }, position) => (
            <Tr key={position}>
              <Td className="wrap-anywhere font-medium">{name}</Td>
              <Td className="wrap-anywhere text-muted">{metrics.join(", ")}</Td>
              <Td numeric>{formatCount(rows)}</Td>
              <Td numeric>
                <Button
                  variant="ghost"
                  size="icon"
                  aria-label={`Remove ${name}`}
                  title="Remove"
                  onClick={() => {
                    remove.reset();
                    setDoomed({ name, position, version });
                  }}
                >
                  <Trash2 />
                </Button>
              </Td>
            </Tr>
          ))}
        </tbody>
      </Table>
      <ConfirmDialog
        open={doomed !== null}
        onClose={() => setDoomed(null)}
        title={`Remove “${doomed?.name}”?`}
        confirmLabel="Remove file"
        busy={remove.isPending}
        error={remove.error}
        onConfirm={() =>
          remove.mutate({
            params: { experimentId: id },
            query: { position: doomed!.position, version: doomed!.version },
          })
        }
      >
        Its scores leave the analysis, unless another file holds them too.
      </ConfirmDialog>
    </Card>
  );
}
