import { expect, test } from "./fixtures";

test("a visitor signs in with the token field or the link, and the token leaves the address", async ({
  page,
  server,
}) => {
  const signIn = page.getByRole("heading", { name: "EnvCurator needs its token" });
  await page.context().clearCookies();
  await page.goto("/?view=kept");
  await page.getByLabel("Token").fill("a guess");
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("alert")).toHaveText("That is not the token of this server, or it has been revoked.");

  await page.getByLabel("Token").fill(` ${server.token} `);
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(signIn).toBeHidden();
  await expect(page).toHaveURL("/?view=kept");

  await page.context().clearCookies();
  await page.goto(server.link);
  await expect(page).toHaveURL("/");
  expect(await page.evaluate(() => document.cookie)).not.toContain(server.token);
  expect(await page.evaluate(async () => (await fetch("/api/v1/openapi.json")).status)).toBe(200);
});
