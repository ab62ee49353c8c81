import { WorkerPoolContext } from "@pierre/diffs/react";
import type { ReactNode } from "react";
import { DiffContext, type DiffModel } from "./diff-model";
import { DiffToolbar } from "./diff-toolbar";
import { FileList } from "./file-list";
import { FileTree } from "./file-tree";
import { startHighlighter } from "./viewer-options";

// Started on import, so that its themes load while the diff does.
const highlighter = startHighlighter();

/** The file tree, and the files with their threads. */
export function DiffView({ model }: { model: DiffModel }): ReactNode {
  return (
    <DiffContext value={model}>
      <div className="flex h-[calc(100dvh-var(--spacing-bar))] print:hidden">
        <nav aria-label="Files" className="flex w-72 shrink-0 flex-col border-r max-md:hidden">
          <FileTree />
        </nav>
        <main className="flex min-w-0 grow flex-col">
          <DiffToolbar />
          <WorkerPoolContext value={highlighter}>
            <FileList />
          </WorkerPoolContext>
        </main>
      </div>
    </DiffContext>
  );
}
