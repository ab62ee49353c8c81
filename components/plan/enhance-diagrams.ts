import mermaid, { type MermaidConfig } from "mermaid";
import { UNMAPPED } from "@/lib/markdown/tree";
import { randomId } from "@/lib/model/id";
import { messageOf } from "@/lib/model/problem";

/** What lets a diagram name a picture on another host, and the escapes that could spell it. */
const MAY_FETCH = /\b(?:img|icon)["']?\s*:|url\s*\(|image-set|@import|sprite|\\[\dxua-f]/i;

/** Draws the diagrams in `scope`, replacing any that were drawn in another colour scheme. */
export async function drawDiagrams(scope: Element): Promise<void> {
  mermaid.initialize(configuration(scope));
  for (const code of scope.querySelectorAll(".language-mermaid")) {
    const block = code.closest("pre")!;
    // In a comparison, what changed is marked in the source.
    if (block.closest('[data-change="removed"]')) continue;
    const source = currentText(code);
    if (!MAY_FETCH.test(source)) await draw(block, source);
    else
      show(
        block,
        button("Draw this diagram, which may load images", () => draw(block, source)),
      );
  }
}

function currentText(code: Element): string {
  const copy = code.cloneNode(true) as Element;
  for (const removed of copy.querySelectorAll(`[${UNMAPPED}]`)) removed.remove();
  return copy.textContent;
}

async function draw(block: HTMLElement, source: string): Promise<void> {
  try {
    const { svg } = await mermaid.render(`diagram-${randomId()}`, source);
    const picture = Object.assign(document.createElement("div"), { innerHTML: svg });
    const showSource = (shown: boolean): void => {
      block.dataset.diagram = shown ? "with-source" : "alone";
      toggle.textContent = shown ? "Hide source" : "Show source";
    };
    const toggle = button("", () => showSource(block.dataset.diagram === "alone"));
    show(block, picture, toggle);
    showSource(block.dataset.diagram === "with-source" || block.dataset.change === "changed");
  } catch (error) {
    const message = Object.assign(document.createElement("p"), { className: "diagram-error" });
    message.textContent = `This diagram cannot be drawn. ${messageOf(error).split("\n")[0]}`;
    show(block, message);
  }
}

function show(block: HTMLElement, ...content: Element[]): void {
  const figure = Object.assign(document.createElement("div"), { className: "diagram" });
  figure.toggleAttribute(UNMAPPED);
  figure.append(...content);
  block.querySelector(".diagram")?.remove();
  block.prepend(figure);
}

function button(textContent: string, onclick: () => unknown): HTMLButtonElement {
  return Object.assign(document.createElement("button"), { type: "button", textContent, onclick });
}

/** The page's own colours and type. Mermaid derives shades from them, so they must be resolved. */
function configuration(scope: Element): MermaidConfig {
  const probe = document.body.appendChild(document.createElement("span"));
  const colour = (token: string): string => {
    probe.style.color = `var(--color-${token})`;
    return getComputedStyle(probe).color;
  };
  const { fontFamily } = getComputedStyle(scope);
  const themeVariables = {
    darkMode: matchMedia("(prefers-color-scheme: dark)").matches,
    fontFamily,
    fontSize: "14px",
    background: colour("canvas"),
    edgeLabelBackground: colour("canvas"),
    primaryColor: colour("accent-soft"),
    primaryBorderColor: colour("accent"),
    primaryTextColor: colour("ink"),
    secondaryColor: colour("success-soft"),
    tertiaryColor: colour("sunken"),
    tertiaryBorderColor: colour("line-strong"),
    lineColor: colour("muted"),
    noteBkgColor: colour("warning-soft"),
    noteBorderColor: colour("warning"),
    noteTextColor: colour("ink"),
  };
  probe.remove();
  return {
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    theme: "base",
    themeVariables,
    fontFamily,
    // A label may format its text, and no more.
    dompurifyConfig: {
      ALLOWED_TAGS: ["b", "br", "code", "em", "i", "p", "strong"],
      ALLOWED_ATTR: [],
    },
    secure: [...mermaid.mermaidAPI.defaultConfig.secure!, "dompurifyConfig", "themeCSS"],
  };
}
