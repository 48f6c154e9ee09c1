"use client";

import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/error-notice";
import { Field } from "@/components/ui/field";
import { TextArea, TextInput } from "@/components/ui/text-input";
import { type Pool, updatePool } from "@/lib/contracts/pools";
import { ApiError, useApiMutation } from "@/lib/queries/client";

export function RenamePoolButton({ pool }: { pool: Pool }): ReactNode {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Rename ${pool.name}`}
        title="Rename"
        onClick={() => setOpen(true)}
      >
        <Pencil />
      </Button>
      <Dialog open={open} onClose={close} title="Rename pool">
        <RenameForm pool={pool} onDone={close} />
      </Dialog>
    </>
  );
}

function RenameForm({ pool, onDone }: { pool: Pool; onDone: () => void }): ReactNode {
  const [opened] = useState(pool);
  const [name, setName] = useState(pool.name);
  const [description, setDescription] = useState(pool.description);
  const update = useApiMutation(updatePool, { onSuccess: onDone });
  // A background refresh must not hide another editor's change; a second try, after the warning, may replace it.
  const warned = update.error instanceof ApiError && update.error.status === 409;
  const { version } = warned ? pool : opened;
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        update.mutate({ params: { poolId: pool.id }, body: { version, name, description } });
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
      <ErrorNotice error={update.error} />
      <DialogActions>
        <Button onClick={onDone}>Cancel</Button>
        <Button type="submit" variant="primary" busy={update.isPending}>
          Save
        </Button>
      </DialogActions>
    </form>
  );
}
