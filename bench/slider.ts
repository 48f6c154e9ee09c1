// From a key press on a slider to the frame that shows its result, in Chromium, at 10,000 environments.
import { chromium, type Page } from "@playwright/test";
import { quantile } from "d3";
import { links } from "@/lib/queries/links";
import { findChromium } from "@/test/chromium";
import { reportTarget } from "./report";
import { withServedPools } from "./served-pool";

const TARGET_MS = 200;
const PAUSE_MS = 100;
const WARM_UP = 3;
const RESULT = 'aside[aria-label="Settings"] + div > [aria-busy]';
const CHARTS = 'section[aria-label="Charts"]';

type Move = [slider: string, key: "ArrowLeft" | "ArrowRight"];

/** Back and forth across one slider, with a step on the other at each turn, so that no settings come twice. */
function snake(across: string, steps: number, other: string, passes: number): Move[] {
  return Array.from({ length: passes }, (_, pass): Move[] => [
    ...Array<Move>(steps).fill([across, pass % 2 === 0 ? "ArrowRight" : "ArrowLeft"]),
    [other, "ArrowRight"],
  ]).flat();
}

const CASES = [
  { name: "a weight", moves: snake("Redundancy", 20, "Conflict", 3), inView: "Summary", withCharts: false },
  { name: "a threshold", moves: snake("Core", 8, "Minimum", 7), inView: "Summary", withCharts: false },
  {
    name: "a weight, until the charts follow",
    moves: snake("Coverage", 20, "Conflict", 3),
    inView: "Profile similarity",
    withCharts: true,
  },
];

async function timeMove(page: Page, [slider, key]: Move, withCharts: boolean): Promise<number> {
  await page
    .getByRole("slider", { name: slider, exact: true })
    .evaluate((input) => input.focus({ preventScroll: true }));
  const timing = await page.locator(RESULT).evaluateHandle(
    (result, withCharts) => ({
      milliseconds: new Promise<number>((resolve) => {
        const pressed = new Promise<Event>((heard) => addEventListener("keydown", heard, { once: true }));
        const observer = new MutationObserver(() => {
          if (result.ariaBusy === "true" || (withCharts && result.querySelector("[aria-busy=true]"))) return;
          observer.disconnect();
          // A task that a frame's callback queues runs once that frame is painted.
          requestAnimationFrame(() => setTimeout(async () => resolve(performance.now() - (await pressed).timeStamp)));
        });
        observer.observe(result, { attributeFilter: ["aria-busy"], subtree: withCharts });
      }),
    }),
    withCharts,
  );
  await page.keyboard.press(key);
  return timing.evaluate(({ milliseconds }) => milliseconds);
}

await withServedPools([10_000], async (server, [poolId]) => {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 850 } });
    page.setDefaultTimeout(120_000);
    await page.goto(server.link);
    let answered = 0;
    page.on("response", (response) => {
      if (response.url().includes("/selections/picks") && response.ok()) answered++;
    });
    for (const { name, moves, inView, withCharts } of CASES) {
      await page.goto(server.url + links.select(poolId!));
      await page.locator(`${CHARTS}[aria-busy=false]`).waitFor();
      await page.getByLabel(inView, { exact: true }).first().scrollIntoViewIfNeeded();
      answered = 0;
      const times: number[] = [];
      for (const move of moves) {
        await page.waitForTimeout(PAUSE_MS);
        times.push(await timeMove(page, move, withCharts));
      }
      if (answered !== moves.length) throw new Error(`The server answered ${answered} of ${moves.length} changes.`);
      const [median, p95] = [0.5, 0.95].map((share) => Math.round(quantile(times.slice(WARM_UP), share)!));
      reportTarget({
        job: `Slider change to repainted result at 10,000: ${name}`,
        peer: "",
        target: withCharts ? "" : `${TARGET_MS} ms (p95)`,
        figure: `${p95} ms (p95), median ${median} ms`,
        met: withCharts ? null : p95! <= TARGET_MS,
      });
    }
  } finally {
    await browser.close();
  }
});
