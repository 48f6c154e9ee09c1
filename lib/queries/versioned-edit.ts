import { useState } from "react";
import type { Endpoint } from "@/lib/contracts/endpoint";
import { ApiError, type CallInput, useApiMutation } from "./client";

export interface VersionedEdit<E extends Endpoint> {
  send: (input: CallInput<E>) => void;
  /** The version to send. */
  version: number;
  busy: boolean;
  error: Error | null;
}

/** A background refresh must not hide another editor's change. Only a second try, after the conflict, replaces it. */
export function useVersionedEdit<E extends Endpoint>(
  endpoint: E,
  latest: number,
  onSuccess: () => void,
): VersionedEdit<E> {
  const [opened] = useState(latest);
  const { mutate, isPending, error } = useApiMutation(endpoint, { onSuccess });
  const warned = error instanceof ApiError && error.status === 409;
  return { send: mutate, version: warned ? latest : opened, busy: isPending, error };
}
