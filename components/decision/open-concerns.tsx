import type { ReactNode } from "react";
import { plural } from "@/lib/model/plural";
import { useReview } from "../review/session";
import { Notice } from "../ui/notice";
import { useStore } from "../ui/use-store";

/** For whoever is about to approve. */
export function OpenConcerns({ onLeave }: { onLeave: () => void }): ReactNode {
  const { discussion, reveal } = useReview();
  const { threads, authors } = useStore(discussion);
  const concerns = threads.filter(({ note, state }) => note.type === "concern" && !state?.resolved);
  if (concerns.length === 0) return null;

  return (
    <Notice tone="warning">
      <p className="font-medium">{plural(concerns.length, "open concern")}</p>
      {concerns.map(({ id, note }) => (
        <button
          key={id}
          type="button"
          className="line-clamp-2 text-left hover:underline"
          onClick={() => {
            onLeave();
            reveal(id);
          }}
        >
          {authors.get(note.author)?.name}: {note.text}
        </button>
      ))}
    </Notice>
  );
}
