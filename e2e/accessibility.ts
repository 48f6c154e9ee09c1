import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect } from "./fixtures";

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

async function violations(page: Page, { rules, within }: { rules?: string[]; within?: string } = {}) {
  // The legacy mode saves opening a second tab for each check. It misses only cross-origin frames, and we have none.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  if (within) axe.include(within);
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
  expect.soft(await violations(page, { rules: COLOUR_RULES }), `${page.url()} in ${second}`).toEqual([]);

  const overflow = await root.evaluate((html) => html.scrollWidth - html.clientWidth);
  expect.soft(overflow, `${page.url()} scrolls sideways`).toBe(0);
}

/** Visits every tab but the first, in the present colour scheme, and returns to the first. */
export async function checkOtherTabs(page: Page) {
  const [first, ...others] = await page.getByRole("tab").all();
  expect(others.length).toBeGreaterThan(0);
  for (const tab of others) {
    await tab.press("Enter");
    await expect(tab).toHaveAttribute("aria-selected", "true");
    await page.getByText("Loading…", { exact: true }).first().waitFor({ state: "detached" });
    expect.soft(await violations(page, { within: "main" }), page.url()).toEqual([]);
  }
  await first!.press("Enter");
}

/** Opens a dialog by keyboard, checks it, and expects Escape to give the focus back. */
export async function checkDialog(page: Page, name: string) {
  const button = page.getByRole("button", { name }).first();
  await button.press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.getByText("Loading…", { exact: true }).waitFor({ state: "detached" });
  expect.soft(await violations(page, { within: "dialog[open]" }), name).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(button).toBeFocused();
}
