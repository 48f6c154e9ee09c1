const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex='0']";

/**
 * A `ref` for a box that may scroll. While it does, and holds nothing else that takes focus, it is a tab stop, so
 * that the arrow keys can scroll it in every browser.
 */
export function scrollStop(box: HTMLElement | null): (() => void) | undefined {
  if (!box) return;
  const observer = new ResizeObserver(() => {
    const scrolls = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
    if (scrolls && !box.querySelector(FOCUSABLE)) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  });
  observer.observe(box);
  if (box.firstElementChild) observer.observe(box.firstElementChild);
  return () => observer.disconnect();
}
