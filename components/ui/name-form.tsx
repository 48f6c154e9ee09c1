import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { DialogActions } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/error-notice";
import { Field } from "@/components/ui/field";
import { TextInput } from "@/components/ui/text-input";

interface Props {
  initial: string;
  hint?: string;
  busy: boolean;
  error: Error | null;
  onSubmit: (name: string) => void;
  onCancel: () => void;
}

export function NameForm({ initial, hint, busy, error, onSubmit, onCancel }: Props): ReactNode {
  const [name, setName] = useState(initial);
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(name);
      }}
    >
      <Field label="Name" hint={hint}>
        <TextInput
          required
          maxLength={200}
          value={name}
          onChange={(event) => setName(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
      </Field>
      <ErrorNotice error={error} />
      <DialogActions>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy}>
          Save
        </Button>
      </DialogActions>
    </form>
  );
}
