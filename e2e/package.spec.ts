import { execFileSync } from "node:child_process";
import { chownSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { encodeLink } from "@/lib/share/link";
import { freePort } from "@/test/support/free-port";
import { unprivilegedUser } from "@/test/support/postgres";
import { startProcess } from "@/test/support/process";
import { OPERATOR } from "@/test/support/server";
import { temporaryFolder } from "@/test/support/storage";

const LINK = encodeLink(
  { p: "# Packed plan\n\nShip on Friday.", a: [["C", "Friday", "Why not Monday?", "Ana"]] },
  "https://example.com",
);

test("installed from its tarball, Planroom does the main job for a user who is not root", async ({
  page,
}) => {
  test.setTimeout(15 * 60_000);
  const home = temporaryFolder();
  const npm = (cwd: string, ...args: string[]) =>
    execFileSync("npm", [...args, "--loglevel=error"], { cwd, encoding: "utf8" }).trim();
  const tarball = npm(".", "pack", "--pack-destination", home).split("\n").at(-1);
  writeFileSync(join(home, "package.json"), "{}");
  // Root's install is the harder case: the server can then write to no folder but its own.
  npm(home, "install", "--no-audit", "--no-fund", "--prefer-offline", `./${tarball}`);
  const user = unprivilegedUser();
  if (user.uid) chownSync(home, user.uid, user.gid!);
  // The runner's own Node.js may be in a home folder that others cannot enter.
  copyFileSync(process.execPath, join(home, "node"));

  const env = { HOME: home, PATH: home, PORT: String(await freePort()) };
  const serve = () =>
    startProcess(join(home, "node_modules/.bin/planroom"), ["serve"], { ...user, cwd: home, env });
  let server = serve();
  try {
    await page.goto(await server.prints(/http\S+\/setup\S+/));
    await page.getByLabel("Name", { exact: true }).fill("Olive");
    await page.getByLabel("Email").fill(OPERATOR.email);
    await page.getByLabel("Password", { exact: true }).fill(OPERATOR.password);
    await page.keyboard.press("Enter");
    await page.getByLabel("Plan, diff or share link").fill(LINK);
    await page.getByRole("button", { name: "Import" }).click();
    await page.getByRole("button", { name: "General comment" }).click();
    await page.getByLabel("Comment on the whole review").fill("Looks fine to me.");
    await page.getByRole("button", { name: "Add note" }).click();
    const feedback = async () =>
      (
        await page.request.get(page.url().replace(/\/r\/([\w-]+).*/, "/api/v1/reviews/$1/feedback"))
      ).text();
    await expect.poll(feedback).toContain("Looks fine to me.");

    server.kill("SIGTERM");
    expect((await server.done).code).toBe(0);
    expect(server.output()).not.toContain('"level":"error"');
    server = serve();
    await server.prints(/Planroom is running/);
    await page.reload();
    await expect(page.getByText("Why not Monday?")).toBeVisible();
    expect(await feedback()).toContain("Looks fine to me.");
  } finally {
    server.kill();
    await server.done;
    rmSync(home, { recursive: true });
  }
});
