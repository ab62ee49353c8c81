/** A bare page that can show a rendered plan, with its styles and its source map. */
import type { Page } from "@playwright/test";
import { buildSync } from "esbuild";

const ENTRY = `
  import "./components/plan/plan.css";
  import { createSourceMap } from "./components/plan/source-map";
  window.show = (html) => {
    const root = document.querySelector(".plan");
    root.innerHTML = html;
    return createSourceMap(root);
  };`;

export async function openPlanPage(page: Page) {
  const { outputFiles } = buildSync({
    stdin: { contents: ENTRY, resolveDir: process.cwd() },
    bundle: true,
    write: false,
    outdir: "out",
  });
  const text = (extension) => outputFiles.find((file) => file.path.endsWith(extension)).text;
  await page.setContent(
    `<!doctype html><style>${text(".css")}</style><article class="plan"></article>`,
  );
  await page.addScriptTag({ content: text(".js") });
}
