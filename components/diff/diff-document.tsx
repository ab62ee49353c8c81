import { type ReactNode, useEffect, useState } from "react";
import { messageOf } from "@/lib/model/problem";
import { type ReviewSession, useReview } from "../review/session";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Loading } from "../ui/spinner";

/** The viewer's code and the diff download side by side. Suspense would hold each back a while. */
async function loadView(session: ReviewSession): Promise<ReactNode> {
  // The test is made at build time, and keeps every language's grammar out of the server's bundle.
  if (typeof window !== "undefined") {
    const [{ DiffView }, model] = await Promise.all([
      import("./diff-view"),
      import("./diff-model").then(({ loadDiffModel }) => loadDiffModel(session)),
    ]);
    return <DiffView model={model} />;
  }
}

/** A code review's body. */
export function DiffDocument(): ReactNode {
  const session = useReview();
  const [view, setView] = useState<ReactNode>();
  const [error, setError] = useState<string>();

  useEffect(() => {
    loadView(session).then(setView, (failure: unknown) => setError(messageOf(failure)));
  }, [session]);

  const retry = (
    <Button size="small" onClick={() => location.reload()}>
      Try again
    </Button>
  );
  return (
    view ?? (
      <main className="mx-auto max-w-xl p-4">
        {error ? (
          <Notice tone="danger" actions={retry}>
            {error}
          </Notice>
        ) : (
          <Loading>Loading the diff…</Loading>
        )}
      </main>
    )
  );
}
