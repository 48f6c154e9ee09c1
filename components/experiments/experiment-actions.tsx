import type { ReactNode } from "react";
import { DeleteAction } from "@/components/ui/confirm-action";
import { RenameAction } from "@/components/ui/rename-action";
import { deleteExperiment, type ExperimentSummary, updateExperiment } from "@/lib/contracts/experiments";
import { useApiMutation } from "@/lib/queries/client";

interface Props {
  experiment: Pick<ExperimentSummary, "id" | "name" | "version">;
  onDone?: () => void;
}

export function RenameButton({ experiment }: Props): ReactNode {
  return (
    <RenameAction
      noun="experiment"
      item={experiment}
      endpoint={updateExperiment}
      input={(body) => ({ params: { experimentId: experiment.id }, body })}
    />
  );
}

export function DeleteButton({ experiment, onDone }: Props): ReactNode {
  const remove = useApiMutation(deleteExperiment, { onSuccess: onDone });
  return (
    <DeleteAction
      name={experiment.name}
      noun="experiment"
      mutation={remove}
      input={{ params: { experimentId: experiment.id }, query: { version: experiment.version } }}
    >
      Its plan and its imported results go with it. The selection and your own files are untouched.
    </DeleteAction>
  );
}
