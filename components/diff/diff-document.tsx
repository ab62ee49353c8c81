import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { messageOf } from "@/lib/model/problem";
import { useReview } from "../review/session";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Loading } from "../ui/spinner";
import { DiffContext, type DiffModel, loadDiffModel } from "./diff-model";
import { DiffToolbar } from "./diff-toolbar";
import { FileTree } from "./file-tree";

// Started at once, so that the viewer's code and the diff download side by side.
const viewer = import("./file-list");
const FileList = lazy(() => viewer);

/** A code review's body: the file tree, and the files with their threads. */
export function DiffDocument(): ReactNode {
  const session = useReview();
  const [model, setModel] = useState<DiffModel>();
  const [error, setError] = useState<string>();

  useEffect(() => {
    loadDiffModel(session).then(setModel, (failure: unknown) => setError(messageOf(failure)));
  }, [session]);

  const loading = <Loading>Loading the diff…</Loading>;
  if (!model) {
    const retry = (
      <Button size="small" onClick={() => location.reload()}>
        Try again
      </Button>
    );
    return (
      <main className="mx-auto max-w-xl p-4">
        {error ? (
          <Notice tone="danger" actions={retry}>
            {error}
          </Notice>
        ) : (
          loading
        )}
      </main>
    );
  }
  return (
    <DiffContext value={model}>
      <div className="flex h-[calc(100dvh-var(--spacing-bar))] print:hidden">
        <nav aria-label="Files" className="flex w-72 shrink-0 flex-col border-r max-md:hidden">
          <FileTree />
        </nav>
        <main className="flex min-w-0 grow flex-col">
          <DiffToolbar />
          <Suspense fallback={loading}>
            <FileList />
          </Suspense>
        </main>
      </div>
    </DiffContext>
  );
}
