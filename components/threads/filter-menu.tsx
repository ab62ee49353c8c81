import { ListFilter } from "lucide-react";
import type { ReactNode } from "react";
import { useReview } from "../review/session";
import { IconButton } from "../ui/button";
import { Menu, type MenuGroup } from "../ui/menu";
import { useStore } from "../ui/use-store";
import { authorLabel } from "./byline";
import { type Filter, NO_FILTER } from "./filter";
import { NOTE_TYPES } from "./note-types";

const STATES = { open: "Open", resolved: "Resolved", all: "Open and resolved" } as const;

function toggled<T>(list: T[], item: T): T[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

export function FilterMenu(): ReactNode {
  const { filter, discussion } = useReview();
  const current = useStore(filter);
  const change = (patch: Partial<Filter>): void => filter.set({ ...current, ...patch });
  const filtering = current.state !== "open" || current.authors.length + current.types.length > 0;

  function groups(): MenuGroup[] {
    const { threads, authors } = discussion.get();
    const types = new Set(threads.map(({ note }) => note.type));
    const writers = new Set(threads.map(({ note }) => note.author));
    return [
      {
        heading: "State",
        items: Object.entries(STATES).map(([state, label]) => ({
          label,
          checked: current.state === state,
          keepOpen: true,
          onSelect: () => change({ state: state as Filter["state"] }),
        })),
      },
      {
        heading: "Type",
        items: [...types].map((type) => ({
          label: NOTE_TYPES[type].label,
          checked: current.types.includes(type),
          keepOpen: true,
          onSelect: () => change({ types: toggled(current.types, type) }),
        })),
      },
      {
        heading: "Author",
        items: [...writers].map((id) => ({
          label: authorLabel(authors.get(id)),
          checked: current.authors.includes(id),
          keepOpen: true,
          onSelect: () => change({ authors: toggled(current.authors, id) }),
        })),
      },
      { items: [filtering && { label: "Clear filters", onSelect: () => filter.set(NO_FILTER) }] },
    ];
  }

  return (
    <Menu
      groups={groups}
      trigger={
        <IconButton
          icon={ListFilter}
          label={filtering ? "Filter notes (a filter is on)" : "Filter notes"}
          variant={filtering ? "primary" : "ghost"}
        />
      }
    />
  );
}
