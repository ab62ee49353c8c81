/**
 * Marks the scripts of the review page's first view, so that Chromium compiles them whole on another
 * thread as they arrive. Otherwise it compiles each function on the main thread at its first call,
 * which is a third of that thread's work in opening a review.
 */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "@/lib/runtime/paths";

const HINT = "//# allFunctionsCalledOnLoad\n";
const read = (path: string): string => readFileSync(packagePath(`.next/${path}`), "utf8");

const manifests = ["page/build-manifest.json", "page_client-reference-manifest.js"]
  .map((name) => read(`server/app/r/[id]/${name}`))
  .join();

for (const name of readdirSync(packagePath(".next/static/chunks"))) {
  const file = `static/chunks/${name}`;
  if (name.endsWith(".js") && manifests.includes(name))
    writeFileSync(packagePath(`.next/${file}`), HINT + read(file));
}
