import { useState } from "react";
import type { Answer, Endpoint } from "@/lib/contracts/endpoint";
import { ApiError, type CallInput, useApiMutation } from "./client";

export interface VersionedEdit<E extends Endpoint, Version> {
  send: (input: CallInput<E>) => void;
  /** The version to send. */
  version: Version;
  busy: boolean;
  error: Error | null;
}

const ADVICE = "Nothing was saved, and what you entered is still here. Try again to replace their change.";

/**
 * A background refresh must not hide another editor's change. Only a second try, after the conflict, replaces it.
 * `latest` may be undefined until it has loaded.
 */
export function useVersionedEdit<E extends Endpoint, Version = number>(
  endpoint: E,
  latest: Version,
  onSuccess: (answer: Answer<E>) => void,
): VersionedEdit<E, Version> {
  const [opened, setOpened] = useState(latest);
  if (opened === undefined && latest !== undefined) setOpened(latest);
  const { mutate, isPending, isSuccess, error } = useApiMutation(endpoint, { onSuccess });
  const warned = error instanceof ApiError && error.status === 409;
  const version = warned || isSuccess ? latest : opened;
  function send(input: CallInput<E>): void {
    setOpened(version);
    mutate(input);
  }
  const replaceable = warned && latest !== opened;
  return {
    send,
    version,
    busy: isPending,
    error: replaceable ? new ApiError(`${error.message} ${ADVICE}`, 409) : error,
  };
}
