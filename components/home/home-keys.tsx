import { type ReactNode, useState } from "react";
import { useShortcuts } from "../review/shortcuts";
import { ShortcutsDialog } from "../review/shortcuts-dialog";
import { NEW_REVIEW_ID } from "./new-review";
import { SEARCH_ID } from "./search-field";

function step(by: 1 | -1): void {
  const links = [...document.querySelectorAll<HTMLElement>("[data-review-link]")];
  const current = links.findIndex((link) => link.closest("li")!.contains(document.activeElement));
  links[Math.max(0, current + by)]?.focus();
}

export function HomeKeys(): ReactNode {
  const [helping, setHelping] = useState(false);
  const focus = (id: string) => () => document.getElementById(id)?.focus();
  useShortcuts("Reviews", [
    { key: "n", label: "New review", run: focus(NEW_REVIEW_ID) },
    { key: "/", label: "Search", run: focus(SEARCH_ID) },
    { key: "j", label: "Next review", run: () => step(1) },
    { key: "k", label: "Previous review", run: () => step(-1) },
    { key: "?", label: "These shortcuts", run: () => setHelping(true) },
  ]);
  return helping && <ShortcutsDialog onClose={() => setHelping(false)} />;
}
