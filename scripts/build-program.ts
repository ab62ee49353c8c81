import { rmSync } from "node:fs";
import { packagePath } from "@/lib/runtime/paths";
import { bundleCommand, bundleWorkers } from "./bundle";

rmSync(packagePath("dist/node"), { recursive: true, force: true });
await Promise.all([bundleCommand(), bundleWorkers()]);
