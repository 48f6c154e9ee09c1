import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/error-notice";
import { Field } from "@/components/ui/field";
import { formatCount } from "@/components/ui/format";
import { DeleteAction, RenameAction } from "@/components/ui/item-actions";
import { NameForm } from "@/components/ui/name-form";
import { NumberInput } from "@/components/ui/number-input";
import { deleteLabelRun, type LabelRun, updateLabelRun } from "@/lib/contracts/labelling";
import type { ModelSettings } from "@/lib/core/labelling/settings";
import { useApiMutation } from "@/lib/queries/client";
import { useVersionedEdit } from "@/lib/queries/versioned-edit";

interface FormProps {
  run: LabelRun;
  onDone: () => void;
}

type Change = Partial<Pick<ModelSettings, "tokenCap" | "concurrency"> & { name: string }>;

function useRunEdit({ run, onDone }: FormProps): {
  save: (change: Change) => void;
  busy: boolean;
  error: Error | null;
} {
  const { send, version, ...state } = useVersionedEdit(updateLabelRun, run.version, onDone);
  return { save: (change) => send({ params: { runId: run.id }, body: { version, ...change } }), ...state };
}

function RenameForm(props: FormProps): ReactNode {
  const { save, ...state } = useRunEdit(props);
  return <NameForm initial={props.run.name} {...state} onCancel={props.onDone} onSubmit={(name) => save({ name })} />;
}

function LimitsForm({ settings, ...props }: FormProps & { settings: ModelSettings }): ReactNode {
  const { save, busy, error } = useRunEdit(props);
  const [tokenCap, setTokenCap] = useState(settings.tokenCap);
  const [concurrency, setConcurrency] = useState(settings.concurrency);
  const { inputTokens, outputTokens } = props.run.usage;
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        save({ tokenCap, concurrency });
      }}
    >
      <Field label="Cap (tokens)" hint={`${formatCount(inputTokens + outputTokens)} are spent.`}>
        <NumberInput
          integer
          min={1}
          placeholder="No cap"
          value={tokenCap}
          onChange={setTokenCap}
          onClear={() => setTokenCap(null)}
        />
      </Field>
      <Field
        label="Calls at once"
        hint="For each worker: with three workers, the endpoint gets up to three times as many."
      >
        <NumberInput integer min={1} max={64} value={concurrency} onChange={setConcurrency} />
      </Field>
      <ErrorNotice error={error} />
      <DialogActions>
        <Button onClick={props.onDone}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy}>
          Save
        </Button>
      </DialogActions>
    </form>
  );
}

export function RunActions({ run, onRepeat }: { run: LabelRun; onRepeat: () => void }): ReactNode {
  const [editingLimits, setEditingLimits] = useState(false);
  const close = (): void => setEditingLimits(false);
  const remove = useApiMutation(deleteLabelRun);
  const { settings } = run;
  return (
    <>
      {settings.labeller === "model" && run.pending + run.failed > 0 && (
        <Button size="sm" onClick={() => setEditingLimits(true)}>
          Change cap
        </Button>
      )}
      <Button size="sm" onClick={onRepeat}>
        {settings.labeller === "model" ? "Repeat" : "Edit a copy"}
      </Button>
      <RenameAction name={run.name} noun="run" form={(close) => <RenameForm run={run} onDone={close} />} />
      <DeleteAction
        name={run.name}
        noun="run"
        removal={remove}
        onConfirm={() => remove.mutate({ params: { runId: run.id }, query: { version: run.version } })}
      >
        Its labels, and any corrections that you made to them, are deleted for good. To keep them out of profiles
        without losing them, untick “Use for profiles”.
      </DeleteAction>
      <Dialog open={editingLimits} onClose={close} title="Cap and concurrency">
        {settings.labeller === "model" && <LimitsForm run={run} settings={settings} onDone={close} />}
      </Dialog>
    </>
  );
}
