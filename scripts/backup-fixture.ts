/** Run at each release: it adds this release's backup to those that the tests must open. */
import { mkdirSync } from "node:fs";
import { packagePath } from "@/lib/runtime/paths";
import { version } from "@/package.json";
import { planroom } from "@/test/support/cli";
import { addSampleReview } from "@/test/support/sample-review";
import { startServer } from "@/test/support/server";

const folder = packagePath("test/fixtures/backups");
mkdirSync(folder, { recursive: true });
const server = await startServer();
await addSampleReview(server.api);
const { code, stdout, stderr } = await planroom(["backup", `${folder}/${version}.backup`], {
  env: server.env,
});
await server.close();
console.log(stdout + stderr);
process.exitCode = code ?? 1;
