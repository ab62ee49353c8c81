import type { ReactNode } from "react";
import { Dialog } from "../ui/dialog";
import { Kbd } from "../ui/kbd";
import { keyLabel, mountedShortcuts } from "./shortcuts";

export function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const groups = [...mountedShortcuts].map(({ current }) => current);
  const titles = new Set(groups.filter((g) => g.shortcuts.length > 0).map(({ group }) => group));
  return (
    <Dialog title="Keyboard shortcuts" size="large" onClose={onClose}>
      <div tabIndex={0} className="gap-10 outline-none sm:columns-2 lg:columns-3">
        {[...titles].map((title) => (
          <section key={title} className="mb-5 break-inside-avoid">
            <h3 className="mb-1 text-xs font-medium text-muted">{title}</h3>
            <dl>
              {groups
                .flatMap(({ group, shortcuts }) => (group === title ? shortcuts : []))
                .map(({ key, label }) => (
                  <div key={key} className="flex items-center justify-between gap-4 py-1">
                    <dt>{label}</dt>
                    <dd className="shrink-0">
                      <Kbd>{keyLabel(key)}</Kbd>
                    </dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
