import { useQuery } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { DeleteAction } from "@/components/ui/item-actions";
import { Notice } from "@/components/ui/notice";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { ServedEnvironment } from "@/lib/contracts/bridge-protocol";
import { type Bridge, deleteBridge, listBridgeEnvironments } from "@/lib/contracts/bridges";
import { endpointQuery, useApiMutation } from "@/lib/queries/client";
import { BridgeForm } from "./bridge-form";

function ServedTable({ bridge, environments }: { bridge: string; environments: ServedEnvironment[] }): ReactNode {
  const stackOf = (id: string): string =>
    JSON.stringify({ environment: { type: "bridge", options: { bridge, id } }, wrappers: [] }, null, 2);
  return (
    <Table className="max-h-96">
      <thead>
        <tr>
          <Th>Environment</Th>
          <Th>Kind</Th>
          <Th>Aids</Th>
          <Th numeric>Scales</Th>
          <Th>
            <span className="sr-only">Stack</span>
          </Th>
        </tr>
      </thead>
      <tbody>
        {environments.map(({ id, kind, aids, scales }) => (
          <Tr key={id}>
            <Td className="wrap-anywhere font-mono text-xs">{id}</Td>
            <Td>{kind}</Td>
            <Td>{aids.join(", ") || <span className="text-faint">none</span>}</Td>
            <Td numeric>{scales.length || <span className="text-faint">none</span>}</Td>
            <Td className="py-1 text-right">
              <CopyButton label="Copy as a stack" size="sm" text={() => stackOf(id)} />
            </Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

export function BridgeCard({ bridge }: { bridge: Bridge }): ReactNode {
  const params = { name: bridge.name };
  const test = useQuery({ ...endpointQuery(listBridgeEnvironments, { params }), retry: false });
  const remove = useApiMutation(deleteBridge);
  const [editing, setEditing] = useState(false);
  const answers = test.data?.error === null;
  return (
    <Card
      flush
      title={bridge.name}
      description={bridge.url}
      actions={
        <>
          {test.data && <Badge tone={answers ? "good" : "bad"}>{answers ? "Connected" : "Not connected"}</Badge>}
          <Button size="sm" busy={test.isFetching} onClick={() => test.refetch()}>
            Test
          </Button>
          <Button
            variant="ghost"
            size="icon"
            aria-label={`Edit ${bridge.name}`}
            title="Edit"
            onClick={() => setEditing(true)}
          >
            <Pencil />
          </Button>
          <DeleteAction
            name={bridge.name}
            noun="bridge"
            removal={remove}
            onConfirm={() => remove.mutate({ params, query: { version: bridge.version } })}
          >
            This forgets its address and token. In every pool, environments that name it cannot run until a bridge of
            that name is set up again. Their trajectories stay.
          </DeleteAction>
        </>
      }
    >
      <QueryBoundary query={test}>
        {({ environments, error }) =>
          error === null ? (
            <ServedTable bridge={bridge.name} environments={environments} />
          ) : (
            <Notice tone="bad" className="m-3">
              {error}
            </Notice>
          )
        }
      </QueryBoundary>
      <Dialog open={editing} onClose={() => setEditing(false)} title={`Edit “${bridge.name}”`}>
        <BridgeForm bridge={bridge} onDone={() => setEditing(false)} />
      </Dialog>
    </Card>
  );
}
