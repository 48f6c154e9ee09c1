import type { ReactNode } from "react";
import { DeleteAction, RenameAction } from "@/components/ui/item-actions";
import { NameForm } from "@/components/ui/name-form";
import { deleteExperiment, type ExperimentSummary, updateExperiment } from "@/lib/contracts/experiments";
import { useApiMutation } from "@/lib/queries/client";
import { useVersionedEdit } from "@/lib/queries/versioned-edit";

interface Props {
  experiment: Pick<ExperimentSummary, "id" | "name" | "version">;
  onDone?: () => void;
}

function RenameForm({ experiment, onDone }: Required<Props>): ReactNode {
  const { send, version, ...state } = useVersionedEdit(updateExperiment, experiment.version, onDone);
  return (
    <NameForm
      initial={experiment.name}
      {...state}
      onCancel={onDone}
      onSubmit={(name) => send({ params: { experimentId: experiment.id }, body: { version, name } })}
    />
  );
}

export function RenameButton({ experiment }: Props): ReactNode {
  return (
    <RenameAction
      name={experiment.name}
      noun="experiment"
      form={(close) => <RenameForm experiment={experiment} onDone={close} />}
    />
  );
}

export function DeleteButton({ experiment, onDone }: Props): ReactNode {
  const remove = useApiMutation(deleteExperiment, { onSuccess: onDone });
  return (
    <DeleteAction
      name={experiment.name}
      noun="experiment"
      removal={remove}
      onConfirm={() =>
        remove.mutate({ params: { experimentId: experiment.id }, query: { version: experiment.version } })
      }
    >
      Its plan and its imported results go with it. The selection and your own files are untouched.
    </DeleteAction>
  );
}
