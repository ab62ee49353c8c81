"use client";

import clsx from "clsx";
import { AtSign, CheckCheck, Eye, FilePlus, Gavel, Inbox, Reply } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { api, type OutputOf } from "@/lib/api/client";
import { Loaded } from "../settings/section";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Time } from "../ui/time";
import { toastError } from "../ui/toast";
import { useQuery } from "../ui/use-query";
import { unread } from "./unread";

type Item = OutputOf<"GET /inbox">["items"][number];

const ICONS = { requested: Eye, mention: AtSign, reply: Reply, version: FilePlus, decision: Gavel };

export function InboxList(): ReactNode {
  const [cursor, setCursor] = useState<string>();
  const query = useQuery("GET /inbox", { cursor });
  const { reload } = query;
  useEffect(() => unread.subscribe(reload), [reload]);

  return (
    <Loaded query={query}>
      {({ items, nextCursor }) =>
        !items[0] ? (
          <EmptyState icon={Inbox} title="Nothing here yet">
            Review requests, mentions, replies, new versions and decisions arrive here. Type @ in a
            comment to bring a teammate in.
          </EmptyState>
        ) : (
          <>
            <Button
              size="small"
              icon={CheckCheck}
              className="self-end"
              onClick={() =>
                api("POST /inbox/:id/read", { id: items[0]!.id, andOlder: true }).catch(toastError)
              }
            >
              Mark all as read
            </Button>
            <ul className="divide-y overflow-hidden rounded-lg border">
              {items.map((item) => (
                <InboxRow key={item.id} item={item} />
              ))}
            </ul>
            <div className="flex justify-center gap-2">
              {cursor && <Button onClick={() => setCursor(undefined)}>Newest</Button>}
              {nextCursor && <Button onClick={() => setCursor(nextCursor)}>Older</Button>}
            </div>
          </>
        )
      }
    </Loaded>
  );
}

function InboxRow({ item }: { item: Item }): ReactNode {
  const Icon = ICONS[item.reason];
  const markRead = (): unknown =>
    item.read ||
    api("POST /inbox/:id/read", { id: item.id }, { keepalive: true }).catch(toastError);
  return (
    <li>
      <a
        href={item.path}
        onClick={markRead}
        onAuxClick={markRead}
        className={clsx(
          "flex items-start gap-3 px-3 py-3 -outline-offset-2! hover:bg-sunken",
          item.read && "text-muted",
        )}
      >
        <Icon size={16} className="mt-0.5 shrink-0 text-muted" />
        <span className="min-w-0 grow wrap-anywhere">
          {item.headline} <span className="font-medium">{item.title}</span>
          {item.text && (
            <span className="mt-0.5 line-clamp-2 text-[13px] text-muted">{item.text}</span>
          )}
        </span>
        <Time at={item.at} className="shrink-0 text-xs/5 text-muted" />
        <span className={clsx("mt-1.5 size-2 shrink-0 rounded-full", !item.read && "bg-accent")}>
          {!item.read && <span className="sr-only">Unread</span>}
        </span>
      </a>
    </li>
  );
}
