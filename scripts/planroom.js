/** The `planroom` command in a checkout: it first builds what the command needs. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { make, ROOT } from "./make.js";

make(process.argv[2] === "serve" ? "pages" : "program");

if (existsSync(join(ROOT, ".env"))) process.loadEnvFile(join(ROOT, ".env"));
// npm runs scripts in the package's folder, but file names are meant from where it was called.
process.chdir(process.env.INIT_CWD ?? ".");
await import("../dist/node/planroom.js");
