import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect } from "./fixtures";

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

async function violations(page: Page, rules?: string[]) {
  // The legacy mode saves opening a second tab for each check. It misses only cross-origin frames, and we have none.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
}

/** Runs all of axe's default rules in the present colour scheme, then those about colour in the other. */
export async function checkAccessibility(page: Page) {
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.getByText("Loading…", { exact: true })).toHaveCount(0);
  const root = page.locator("html");
  const [first, second] =
    (await root.getAttribute("data-theme")) === "dark" ? (["dark", "light"] as const) : (["light", "dark"] as const);
  // Halfway through a transition, colours are neither scheme's.
  await page.addStyleTag({ content: "* { transition: none !important }" });
  expect.soft(await violations(page), `${page.url()} in ${first}`).toEqual([]);

  await page.emulateMedia({ colorScheme: second });
  await expect(root).toHaveAttribute("data-theme", second);
  expect.soft(await violations(page, COLOUR_RULES), `${page.url()} in ${second}`).toEqual([]);

  const overflow = await root.evaluate((html) => html.scrollWidth - html.clientWidth);
  expect.soft(overflow, `${page.url()} scrolls sideways`).toBe(0);
}
