/** `npm run dev`: Next reloads pages in place, and tsx restarts this when server code changes. */
import { startPages } from "@/lib/server/pages";
import { serve } from "@/lib/server/serve";
import { bundleWorkers } from "./bundle";

await bundleWorkers();
await serve(() => startPages({ dev: true }));
