import { type RefObject, useEffect, useRef, useState } from "react";

const REST_MS = 500;

/** Follows `value` at once while the element is on screen, and otherwise when the value has come to rest. */
export function useWhileInView<Value>(value: Value): [shown: Value, element: RefObject<HTMLDivElement | null>] {
  const element = useRef<HTMLDivElement>(null);
  const [inView, setInView] = useState(false);
  const [shown, setShown] = useState(value);
  if (inView && shown !== value) setShown(value);

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)!.isIntersecting));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setShown(value), REST_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return [shown, element];
}
