import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { DialogForm } from "@/components/ui/form";
import { TextInput } from "@/components/ui/text-input";

interface Props {
  initial: string;
  hint?: string;
  busy: boolean;
  error: Error | null;
  onSubmit: (name: string) => void;
  onCancel: () => void;
  /** More fields. */
  children?: ReactNode;
}

export function NameForm({ initial, hint, onSubmit, children, ...form }: Props): ReactNode {
  const [name, setName] = useState(initial);
  return (
    <DialogForm {...form} onSubmit={() => onSubmit(name)}>
      <Field label="Name" hint={hint}>
        <TextInput
          required
          maxLength={200}
          value={name}
          onChange={(event) => setName(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
      </Field>
      {children}
    </DialogForm>
  );
}
