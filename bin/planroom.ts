#!/usr/bin/env node
import { Command } from "commander";
import { messageOf } from "@/lib/model/problem";

const program = new Command("planroom");

program
  .command("serve")
  .description("run the server")
  .action(async () => {
    // React picks its build as it loads.
    Object.assign(process.env, { NODE_ENV: "production" });
    const { startPages } = await import("@/lib/server/pages");
    const { serve } = await import("@/lib/server/serve");
    await serve(() => startPages({ dev: false }));
  });

await program.parseAsync().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
