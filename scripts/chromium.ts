import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(...names: string[]): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** The Chromium on PATH. Without one, Playwright uses its own. */
export function findChromium(): string | undefined {
  return onPath("chromium", "chromium-browser");
}

export function ensureChromium(): void {
  if (findChromium()) return;
  const debian = process.getuid?.() === 0 && onPath("apt-get");
  console.log(`There is no Chromium on PATH. Installing ${debian ? "Debian's" : "Playwright's"}…`);
  execSync(
    debian ? "apt-get update -q && apt-get install -qy chromium" : "playwright install chromium",
    {
      stdio: "inherit",
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    },
  );
}
