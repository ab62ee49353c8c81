const watched = new WeakSet<ShadowRoot>();

const LABELS = {
  "[data-utility-button]": "Comment on these lines",
  "[data-expand-up]": "Show more lines",
  "[data-expand-down]": "Show more lines",
  "[data-expand-both]": "Show the hidden lines",
};

/** The viewer's buttons have no names, and those that expand context take no keys. */
export function labelControls({ shadowRoot: root }: HTMLElement): void {
  if (!root || watched.has(root)) return;
  watched.add(root);

  const label = (): void => {
    for (const [selector, ariaLabel] of Object.entries(LABELS)) {
      for (const button of root.querySelectorAll(`${selector}:not([aria-label])`)) {
        Object.assign(button, { ariaLabel, tabIndex: 0 });
      }
    }
  };
  label();
  new MutationObserver(label).observe(root, { childList: true, subtree: true });

  root.addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (
      !target.matches("[data-expand-button]") ||
      !["Enter", " "].includes((event as KeyboardEvent).key)
    )
      return;
    event.preventDefault();
    target.click();
  });
}
