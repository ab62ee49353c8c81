import mermaid, { type MermaidConfig } from "mermaid";
import { UNMAPPED } from "@/lib/markdown/tree";
import { randomId } from "@/lib/model/id";
import { messageOf } from "@/lib/model/problem";

/** A diagram that would have to shrink more than this to fit is laid out downwards. */
const MAX_SHRINK = 1.3;

/** Draws the diagrams in `scope`, replacing any that were drawn in another colour scheme. */
export async function drawDiagrams(scope: Element): Promise<void> {
  mermaid.initialize(configuration(scope));
  for (const code of scope.querySelectorAll(".language-mermaid")) {
    const block = code.closest("pre")!;
    if (!block.closest('[data-change="removed"]')) await draw(block, currentText(code));
  }
}

/** In a comparison, the source also holds what was removed. */
function currentText(code: Element): string {
  const copy = code.cloneNode(true) as Element;
  for (const removed of copy.querySelectorAll(`[${UNMAPPED}]`)) removed.remove();
  return copy.textContent;
}

async function draw(block: HTMLElement, source: string): Promise<void> {
  try {
    const { svg } = await mermaid.render(`diagram-${randomId()}`, source, {
      availableWidth: block.clientWidth * MAX_SHRINK || undefined,
    });
    const picture = Object.assign(document.createElement("div"), { innerHTML: svg });
    picture.querySelector("svg")!.ariaLabel = "Diagram";
    const showSource = (shown: boolean): void => {
      block.dataset.diagram = shown ? "with-source" : "alone";
      toggle.textContent = shown ? "Hide source" : "Show source";
    };
    const toggle = Object.assign(document.createElement("button"), { type: "button" });
    toggle.onclick = () => showSource(block.dataset.diagram === "alone");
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
    // The one level at which a diagram cannot load an image from another host.
    securityLevel: "stricter",
    suppressErrorRendering: true,
    flowchart: { minNodeWidth: 40 },
    theme: "base",
    themeVariables,
    fontFamily,
  };
}
