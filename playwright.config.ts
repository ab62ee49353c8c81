import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/server.ts",
  projects: [
    { name: "pages", testIgnore: "package.spec.ts" },
    // Apart, because it installs from the registry.
    { name: "package", testMatch: "package.spec.ts" },
  ],
  forbidOnly: Boolean(process.env.CI),
  // The report names a test that needed its retry.
  retries: process.env.CI ? 1 : 0,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL: process.env.E2E_URL,
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      // Browsers trust localhost as they trust https. This name gives a test plain HTTP, as on a LAN.
      args: ["--host-resolver-rules=MAP planroom.test 127.0.0.1"],
    },
  },
});
