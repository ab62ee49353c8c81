import { MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/model/plural";
import type { DiffFile } from "@/lib/reviews/code/diff-file";
import { useReview } from "../review/session";
import { authorLabel } from "../threads/byline";
import { Avatar } from "../ui/avatar";
import { useStore } from "../ui/use-store";
import { useDiff } from "./diff-model";

const MOST_AVATARS = 3;

/** Who else is in a file, and how many notes it has. */
export function FileMarks({ file }: { file: DiffFile }): ReactNode {
  const { me, version, room } = useReview();
  const notes = useStore(useDiff().threads, ({ byFile }) => byFile.get(file)?.length ?? 0);
  const here = useStore(room.peers).filter(
    (peer) => peer.file === file.path && peer.version === version && peer.author.id !== me.id,
  );
  const people = [...new Map(here.map(({ author }) => [author.id, author])).values()];
  const presence = `Here: ${people.map(authorLabel).join(", ")}`;

  return (
    <>
      {people.length > 0 && (
        <span
          role="img"
          aria-label={presence}
          title={presence}
          className="flex shrink-0 -space-x-1"
        >
          {people.slice(0, MOST_AVATARS).map(({ id, name, slot }) => (
            <Avatar key={id} name={name} slot={slot} size="small" />
          ))}
        </span>
      )}
      {notes > 0 && (
        <span
          role="img"
          aria-label={plural(notes, "note")}
          className="flex shrink-0 items-center gap-0.5 text-xs font-medium text-accent"
        >
          <MessageSquare size={12} /> {notes}
        </span>
      )}
    </>
  );
}
