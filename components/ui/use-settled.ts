import { useEffect, useState } from "react";

const TYPING_PAUSE_MS = 400;

/** `value` as it was when it last stopped changing. Keep its identity stable between changes. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
