"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { DialogActions } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/error-notice";
import { Field } from "@/components/ui/field";
import { RenameAction } from "@/components/ui/item-actions";
import { TextArea, TextInput } from "@/components/ui/text-input";
import { type Pool, updatePool } from "@/lib/contracts/pools";
import { useVersionedEdit } from "@/lib/queries/versioned-edit";

export function RenamePoolButton({ pool }: { pool: Pool }): ReactNode {
  return <RenameAction name={pool.name} noun="pool" form={(close) => <RenameForm pool={pool} onDone={close} />} />;
}

function RenameForm({ pool, onDone }: { pool: Pool; onDone: () => void }): ReactNode {
  const [name, setName] = useState(pool.name);
  const [description, setDescription] = useState(pool.description);
  const { send, version, busy, error } = useVersionedEdit(updatePool, pool.version, onDone);
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        send({ params: { poolId: pool.id }, body: { version, name, description } });
      }}
    >
      <Field label="Name">
        <TextInput required maxLength={200} value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Field label="Description">
        <TextArea
          rows={4}
          maxLength={5000}
          value={description}
          onChange={(event) => setDescription(event.target.value)}
        />
      </Field>
      <ErrorNotice error={error} />
      <DialogActions>
        <Button onClick={onDone}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy}>
          Save
        </Button>
      </DialogActions>
    </form>
  );
}
