import type { ReactNode } from "react";
import type { Author } from "@/lib/model/entry";
import { Avatar } from "../ui/avatar";
import { Badge } from "../ui/badge";

const NAMELESS = "Anonymous";

function role({ kind, sponsor }: Author): string | undefined {
  if (kind === "agent") return `agent of ${sponsor?.name}`;
  return kind === "member" ? undefined : kind;
}

/** A name as plain text. Only a member's stands alone, so nobody can pass for one. */
export function authorLabel(author: Author | undefined): string {
  const name = author?.name ?? NAMELESS;
  const mark = author && role(author);
  return mark ? `${name} (${mark})` : name;
}

export function AuthorAvatar({ author, size }: { author: Author; size?: "small" }): ReactNode {
  return (
    <Avatar name={author.name} slot={author.slot} square={author.kind === "agent"} size={size} />
  );
}

export function Byline({ author }: { author: Author }): ReactNode {
  const mark = role(author);
  return (
    <>
      <AuthorAvatar author={author} size="small" />
      <span className="truncate font-medium">{author.name ?? NAMELESS}</span>
      {mark && (
        <Badge title={author.kind === "imported" ? `Imported by ${author.sponsor?.name}` : mark}>
          <span className="max-w-28 truncate">{mark}</span>
        </Badge>
      )}
    </>
  );
}
