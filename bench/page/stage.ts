import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { signIn } from "@/e2e/support/people";
import { findChromium } from "@/scripts/chromium";
import { startPostgres } from "@/test/support/postgres";
import { createStorage } from "@/test/support/storage";
import { startServer } from "@/test/support/server";

export const readPayload = (size: string) =>
  JSON.parse(readFileSync(`${import.meta.dirname}/data/${size}.json`, "utf8"));

/** The production build on Postgres, and a browser that can reach nothing but loopback. */
export async function startStage() {
  execFileSync(process.execPath, ["scripts/make.js", "pages"], { stdio: "inherit" });
  const postgres = await startPostgres();
  const server = await startServer({ pages: true, storage: await createStorage(postgres.url) });
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const visitor = await browser.newPage();
  await signIn(visitor, undefined, server.url);
  const storageState = await visitor.context().storageState();
  await visitor.close();

  return {
    server,
    /** Signed in, with an empty cache. Closing the page closes its context. */
    async coldPage() {
      const page = await browser.newPage({ storageState, viewport: { width: 1440, height: 900 } });
      // tsx wraps the functions that are sent to the page in this helper.
      await page.addInitScript("globalThis.__name = (f) => f");
      // The browser spends a moment on its own interface for each new window.
      await page.waitForTimeout(1500);
      return page;
    },
    async close() {
      await browser.close();
      await server.close();
      await postgres.remove();
    },
  };
}
