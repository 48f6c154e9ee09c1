import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog, Dialog, DialogActions } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/error-notice";
import { Field } from "@/components/ui/field";
import { formatCount } from "@/components/ui/format";
import { NumberInput } from "@/components/ui/number-input";
import { NameForm } from "@/components/workbench/name-form";
import { deleteLabelRun, type LabelRun, updateLabelRun } from "@/lib/contracts/labelling";
import type { ModelSettings } from "@/lib/core/labelling/settings";
import { ApiError, useApiMutation } from "@/lib/queries/client";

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
  const [opened] = useState(run);
  const { mutate, isPending, error } = useApiMutation(updateLabelRun, { onSuccess: onDone });
  // Only a second try, after the conflict was shown, may replace another editor's change.
  const { version } = error instanceof ApiError && error.status === 409 ? run : opened;
  return {
    save: (change) => mutate({ params: { runId: run.id }, body: { version, ...change } }),
    busy: isPending,
    error,
  };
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
      <Field label="Calls at once">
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
  const [dialog, setDialog] = useState<"rename" | "limits" | "delete" | null>(null);
  const close = (): void => setDialog(null);
  const remove = useApiMutation(deleteLabelRun);
  const { settings } = run;
  return (
    <>
      {settings.labeller === "model" && run.pending + run.failed > 0 && (
        <Button size="sm" onClick={() => setDialog("limits")}>
          Change cap
        </Button>
      )}
      <Button size="sm" onClick={onRepeat}>
        {settings.labeller === "model" ? "Repeat" : "Edit a copy"}
      </Button>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Rename ${run.name}`}
        title="Rename"
        onClick={() => setDialog("rename")}
      >
        <Pencil />
      </Button>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Delete ${run.name}`}
        title="Delete"
        onClick={() => setDialog("delete")}
      >
        <Trash2 />
      </Button>
      <Dialog open={dialog === "rename"} onClose={close} title="Rename run">
        <RenameForm run={run} onDone={close} />
      </Dialog>
      <Dialog open={dialog === "limits"} onClose={close} title="Cap and concurrency">
        {settings.labeller === "model" && <LimitsForm run={run} settings={settings} onDone={close} />}
      </Dialog>
      <ConfirmDialog
        open={dialog === "delete"}
        onClose={close}
        title={`Delete “${run.name}”?`}
        confirmLabel="Delete run"
        busy={remove.isPending}
        error={remove.error}
        onConfirm={() => remove.mutate({ params: { runId: run.id } })}
      >
        Its labels, and any corrections that you made to them, are deleted for good. To keep them out of profiles
        without losing them, untick “Use for profiles”.
      </ConfirmDialog>
    </>
  );
}
