import { FileCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { plural } from "@/lib/model/plural";
import type { PlacedThread } from "@/lib/model/thread";
import { useReview } from "../review/session";
import { ThreadCard } from "../threads/thread-card";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { useStore } from "../ui/use-store";
import { useDiff } from "./diff-model";
import { FOLD_NAMES } from "./file-header";

const NAMED_AT_ONCE = 3;
/** These cards are outside the virtual list, and a thousand of them take seconds to draw. */
const CARDS_AT_ONCE = 20;

/** What stands above the files: what is collapsed, and the notes that are on no file. */
export function Overview(): ReactNode {
  const { since } = useReview();
  const model = useDiff();
  const { general, elsewhere } = useStore(model.threads);
  return (
    <div className="flex max-w-3xl flex-col gap-3 p-3 empty:hidden sm:px-4">
      {model.files.length === 0 && (
        <EmptyState icon={FileCheck} title="No differences">
          {since
            ? `This version makes the same change as version ${since}.`
            : "The commits undo one another."}
        </EmptyState>
      )}
      <FoldedFiles />
      <Threads title="On the whole change" threads={general} />
      <Threads
        title={since ? "On code that is not shown" : "On code that is no longer in the diff"}
        threads={elsewhere}
      />
    </div>
  );
}

/** The last ones, among which a new note lands, and the one that is open. */
function Threads({ title, threads }: { title: string; threads: PlacedThread[] }): ReactNode {
  const active = useStore(useReview().activeId);
  const [limit, setLimit] = useState(CARDS_AT_ONCE);
  const shown = threads.filter(({ id }, index) => index >= threads.length - limit || id === active);
  return (
    threads.length > 0 && (
      <section aria-label={title} className="flex flex-col gap-2">
        <h3 className="text-xs font-medium text-muted">{title}</h3>
        {shown.length < threads.length && (
          <Button size="small" className="self-start" onClick={() => setLimit(limit * 2)}>
            Show more ({(threads.length - shown.length).toLocaleString("en")} hidden)
          </Button>
        )}
        {shown.map((thread) => (
          <ThreadCard key={thread.id} thread={thread} listed />
        ))}
      </section>
    )
  );
}

function FoldedFiles(): ReactNode {
  const model = useDiff();
  const folded = model.files.filter((file) => file.fold);
  if (folded.length === 0) return null;
  return (
    <details open={folded.length <= NAMED_AT_ONCE} className="text-[13px] text-muted">
      <summary>{plural(folded.length, "file starts", "files start")} collapsed</summary>
      <ul className="mt-1 max-h-48 overflow-y-auto pl-4">
        {folded.map(({ path, fold }) => (
          <li key={path}>
            <button
              type="button"
              className="min-h-6 text-left font-mono text-xs text-accent wrap-anywhere hover:underline"
              onClick={() => model.goTo({ filePath: path, scope: "file" })}
            >
              {path}
            </button>{" "}
            ({FOLD_NAMES[fold!]})
          </li>
        ))}
      </ul>
    </details>
  );
}
