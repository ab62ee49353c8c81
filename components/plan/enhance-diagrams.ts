import mermaid from "mermaid";
import { UNMAPPED } from "@/lib/markdown/tree";
import { randomId } from "@/lib/model/id";
import { messageOf } from "@/lib/model/problem";

export async function drawDiagrams(scope: Element): Promise<void> {
  mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true });
  for (const code of scope.querySelectorAll(".language-mermaid")) {
    const figure = document.createElement("div");
    figure.toggleAttribute(UNMAPPED);
    try {
      figure.innerHTML = (await mermaid.render(`diagram-${randomId()}`, code.textContent)).svg;
      figure.className = "diagram";
    } catch (error) {
      figure.textContent = messageOf(error);
      figure.className = "diagram-error";
    }
    code.before(figure);
  }
}
