import { ChevronDown, Eraser, FileDiff, FilePlus2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { Menu, type MenuGroup } from "../ui/menu";
import { timeAgo } from "../ui/time";
import { useStore } from "../ui/use-store";
import { reviewPath, type ReviewView } from "./links";
import { useReview } from "./session";
import { useShortcuts } from "./shortcuts";

export function VersionMenu(): ReactNode {
  const { id, version, since, state, dialog } = useReview();
  const { versions, can, version: newest } = useStore(state);
  const go = (view: ReviewView) => (): void => location.assign(reviewPath(id, view));
  const add = { label: "Add a version", run: () => dialog.set("new-version") };

  useShortcuts("Versions", [
    can.includes("add-version") && { key: "N", ...add },
    version > 1 && { key: "[", label: "Older version", run: go({ v: version - 1 }) },
    version < newest && { key: "]", label: "Newer version", run: go({ v: version + 1 }) },
    version > 1 && {
      key: "=",
      label: "Show or hide changes",
      run: go({ v: version, since: since ? undefined : version - 1 }),
    },
  ]);

  const groups = (): MenuGroup[] => [
    {
      items: versions.toReversed().map(({ number, author, createdAt, erased }) => ({
        label: `Version ${number}`,
        hint: erased ? "erased" : `${author.name}, ${timeAgo(createdAt)}`,
        checked: number === version,
        onSelect: go({ v: number }),
      })),
    },
    {
      heading: `Compare version ${version} with`,
      items: versions.toReversed().map(
        ({ number, erased }) =>
          number !== version &&
          !erased && {
            label: `Version ${number}`,
            icon: FileDiff,
            onSelect: go({ v: Math.max(number, version), since: Math.min(number, version) }),
          },
      ),
    },
    {
      items: [
        can.includes("add-version") && {
          label: `${add.label}…`,
          icon: FilePlus2,
          hint: "⇧N",
          onSelect: add.run,
        },
        can.includes("erase") && {
          label: `Erase version ${version}…`,
          icon: Eraser,
          danger: true,
          onSelect: () => dialog.set("erase-version"),
        },
      ],
    },
  ];

  return (
    <Menu
      align="start"
      groups={groups}
      trigger={
        <Button variant="ghost" size="small" title="Versions" className="gap-0.5! px-1.5!">
          {since && `v${since} → `}v{version} <ChevronDown size={13} />
        </Button>
      }
    />
  );
}
