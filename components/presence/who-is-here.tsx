import clsx from "clsx";
import type { ReactNode } from "react";
import type { Presence } from "@/lib/model/presence";
import { useReview } from "../review/session";
import { AuthorAvatar, authorLabel } from "../threads/byline";
import { Menu, type MenuAction } from "../ui/menu";
import { useStore } from "../ui/use-store";

const MOST_AVATARS = 4;

export function WhoIsHere(): ReactNode {
  const { me, version, room, filter } = useReview();
  const peers = useStore(room.peers);
  // A phone's bar has no room for both this and "Not saved yet".
  const crowded = useStore(room.status, (status) => status === "delayed");
  // Someone with two tabs is one person.
  const people = [
    ...new Map(
      [{ author: me }, ...peers].map((peer): [string, Presence] => [peer.author.id, peer]),
    ).values(),
  ];

  const item = ({ author, file, version: reading = version }: Presence): MenuAction => ({
    label: authorLabel(author),
    hint:
      author.id === me.id
        ? "you"
        : reading === version
          ? file?.split("/").at(-1)
          : `version ${reading}`,
    onSelect: () => filter.set({ ...filter.get(), authors: [author.id] }),
  });

  return (
    <Menu
      groups={() => [{ heading: "Here now. Pick one to see their notes", items: people.map(item) }]}
      trigger={
        <button
          type="button"
          aria-label={`Here now: ${people.map(({ author }) => authorLabel(author)).join(", ")}`}
          className={clsx(
            "flex shrink-0 items-center rounded-full pl-1",
            crowded && "max-sm:hidden",
          )}
        >
          {people.slice(0, MOST_AVATARS).map(({ author, file }) => (
            <span
              key={author.id}
              title={authorLabel(author) + (file ? `, in ${file}` : "")}
              className="-ml-1 flex *:ring-2 *:ring-canvas max-sm:nth-[n+3]:hidden"
            >
              <AuthorAvatar author={author} />
            </span>
          ))}
          {people.length > MOST_AVATARS && (
            <span
              data-more={`+${people.length - MOST_AVATARS}`}
              className="pl-1.5 text-xs text-muted before:content-[attr(data-more)] max-sm:hidden"
            />
          )}
        </button>
      }
    />
  );
}
