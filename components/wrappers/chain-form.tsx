"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/error-notice";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { TextArea, TextInput } from "@/components/ui/text-input";
import { getLiveEnvironment, listBindings } from "@/lib/contracts/bindings";
import { readStack, type Stack } from "@/lib/core/environments/stack";
import { call, endpointQuery } from "@/lib/queries/client";

interface ChainFormProps {
  poolId: string;
  next: Stack;
  onChange: (next: Stack) => void;
}

export function ChainForm({ poolId, next, onChange }: ChainFormProps): ReactNode {
  const listId = useId();
  const [search, setSearch] = useState("");
  const [typed, setTyped] = useState<{ text: string; error: Error | null } | null>(null);
  const bindings = useQuery(endpointQuery(listBindings, { params: { poolId }, query: { search } }));
  const copy = useMutation({
    mutationFn: async (id: string) => {
      const { binding } = await call(getLiveEnvironment, { params: { poolId }, query: { id } });
      if (!binding) throw new Error(`"${id}" is not bound to a live environment.`);
      return binding.stack;
    },
    onSuccess: (stack) => {
      setTyped(null);
      onChange(stack);
    },
  });

  function type(text: string): void {
    try {
      onChange(readStack(text, "Second leg"));
      setTyped({ text, error: null });
    } catch (error) {
      setTyped({ text, error: error as Error });
    }
  }

  return (
    <div className="space-y-2">
      <Form
        className="flex items-end gap-2"
        onSubmit={() => {
          copy.mutate(search);
        }}
      >
        <Field label="Go on to an environment of the pool" className="flex-1">
          <TextInput required list={listId} value={search} onChange={({ target }) => setSearch(target.value)} />
        </Field>
        <datalist id={listId}>
          {bindings.data?.bindings.map(({ environment }) => (
            <option key={environment} value={environment} />
          ))}
        </datalist>
        <Button type="submit" busy={copy.isPending}>
          Use
        </Button>
      </Form>
      <Field label="Second leg" hint={typed?.error ? "Until this is mended, its last valid form is used." : undefined}>
        <TextArea
          spellCheck={false}
          className="field-sizing-content max-h-48 font-mono text-xs"
          aria-invalid={Boolean(typed?.error)}
          value={typed?.text ?? JSON.stringify(next, null, 1)}
          onChange={({ target }) => type(target.value)}
          onBlur={() => typed?.error || setTyped(null)}
        />
      </Field>
      <ErrorNotice error={typed?.error ?? copy.error} />
    </div>
  );
}
