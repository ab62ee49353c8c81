import { useEffect, useEffectEvent, useState } from "react";

/** Takes files dropped anywhere on the page. True while some are held over it. */
export function useFileDrop(onDrop: (files: File[]) => void): boolean {
  const [over, setOver] = useState(false);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Leaving one element for another is not leaving the page.
    setOver(event.type === "dragover" || (event.type === "dragleave" && !!event.relatedTarget));
    if (event.type === "drop") onDrop([...event.dataTransfer.files]);
  });

  useEffect(() => {
    const aborter = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, (event) => handle(event), { signal: aborter.signal });
    return () => aborter.abort();
  }, []);
  return over;
}
