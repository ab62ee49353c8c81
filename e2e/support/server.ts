import { execFileSync } from "node:child_process";
import { startServer } from "@/test/support/server";

/** Playwright's global set-up: one server for all specs, unless E2E_URL names a running one. */
export default async function startSharedServer() {
  if (process.env.E2E_URL) return;
  execFileSync(process.execPath, ["scripts/make.js", "pages"], { stdio: "inherit" });
  const server = await startServer({ pages: true });
  process.env.E2E_URL = server.url;
  return async () => {
    await server.close();
    const errors = server.output().match(/^.*"level":"error".*$/gm);
    if (errors) console.error(`The server logged errors:\n${errors.join("\n")}`);
  };
}
