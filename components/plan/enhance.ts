import { UNMAPPED } from "@/lib/markdown/tree";

/**
 * Brings rendered Markdown to life: diagrams are drawn as they near the screen, and a remote image
 * loads on a click. It only adds unmapped elements, so ranges and the source map stay valid.
 */
export function enhancePlan(root: HTMLElement): () => void {
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting) continue;
        observer.unobserve(target);
        void import("./enhance-diagrams").then(({ drawDiagrams }) => drawDiagrams(target));
      }
    },
    { rootMargin: "600px" },
  );
  const watchDiagrams = (): void => {
    // What is inside a skipped chunk has no box to observe.
    for (const code of root.querySelectorAll(".language-mermaid"))
      observer.observe(code.closest(".chunk") ?? root);
  };
  watchDiagrams();

  const listeners = new AbortController();
  const { signal } = listeners;
  root.addEventListener("click", loadClickedImage, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", watchDiagrams, { signal });
  return () => {
    observer.disconnect();
    listeners.abort();
  };
}

function loadClickedImage(event: MouseEvent): void {
  const button = (event.target as Element).closest<HTMLButtonElement>(".image > button");
  if (!button) return;
  // The image may be inside a link.
  event.preventDefault();
  const image = new Image();
  image.alt = "";
  image.referrerPolicy = "no-referrer";
  image.toggleAttribute(UNMAPPED);
  image.onload = () => button.replaceWith(image);
  image.onerror = () => {
    button.textContent = "The image did not load. Try again";
  };
  button.textContent = "Loading…";
  image.src = button.parentElement!.dataset.src!;
}
