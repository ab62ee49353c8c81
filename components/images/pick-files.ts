/** Opens the browser's file chooser. Call it from a click. */
export function pickFiles(
  options: { accept: string; multiple?: boolean },
  onPick: (files: [File, ...File[]]) => void,
): void {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  input.onchange = () => {
    const [first, ...rest] = input.files ?? [];
    if (first) onPick([first, ...rest]);
  };
  input.click();
}
