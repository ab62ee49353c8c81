import { MessagesSquare } from "lucide-react";
import { type ReactNode, useState } from "react";
import { plural } from "@/lib/model/plural";
import { isLost } from "@/lib/model/thread";
import { useReview } from "../review/session";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { EmptyState } from "../ui/empty-state";
import { Input } from "../ui/field";
import { useStore } from "../ui/use-store";
import { FilterMenu } from "./filter-menu";
import { ThreadCard } from "./thread-card";

const PAGE = 30;

/** Every thread in one list, wherever its passage is or was. */
export function ThreadListDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { shown, reveal } = useReview();
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const threads = useStore(shown).filter(({ note, replies, placement }) =>
    [note.originalText, note.text, placement?.state, ...replies.map((reply) => reply.text)].some(
      (text) => text?.toLowerCase().includes(query.toLowerCase()),
    ),
  );

  return (
    <Dialog title={plural(threads.length, "note")} size="medium" onClose={onClose}>
      <div className="flex items-center gap-2">
        <Input
          type="search"
          aria-label="Find in notes"
          placeholder="Find in notes"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        <FilterMenu />
      </div>
      {threads.slice(0, limit).map((thread) => (
        <div key={thread.id} className="flex flex-col items-end">
          <div className="w-full">
            <ThreadCard thread={thread} listed />
          </div>
          {thread.placement && !isLost(thread) && (
            <Button
              variant="ghost"
              size="small"
              className="mt-0.5 -mb-3"
              onClick={() => {
                onClose();
                reveal(thread.id);
              }}
            >
              Go to its passage
            </Button>
          )}
        </div>
      ))}
      {threads.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>Show more</Button>}
      {threads.length === 0 && (
        <EmptyState icon={MessagesSquare} title="No notes to show">
          Select some text to add one, or change the filter.
        </EmptyState>
      )}
    </Dialog>
  );
}
