/** `npm run dev`: Next reloads pages in place, and tsx restarts this when server code changes. */
import { existsSync } from "node:fs";
import { startPages } from "@/lib/server/pages";
import { serve } from "@/lib/server/serve";
import { bundleWorkers } from "./bundle";

if (existsSync(".env")) process.loadEnvFile();
await bundleWorkers();
await serve(() => startPages({ dev: true }));
