"use client";

import clsx from "clsx";
import { Eraser } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/notice";
import { Loading } from "@/components/ui/spinner";
import { useQuery } from "@/components/ui/use-query";
import type { TimelineEvent } from "@/lib/reviews/record/timeline";
import { reviewPath } from "../review/links";
import { RemoveDialog } from "../threads/remove-dialog";
import { describeEvent, placeOf } from "./describe-event";

export function TimelineDialog(props: { reviewId: string; onClose: () => void }): ReactNode {
  const { reviewId, onClose } = props;
  const canErase = useQuery("GET /reviews/:id/state", { id: reviewId }).data?.can.includes("erase");
  const [erasing, setErasing] = useState<string>();
  // It takes the timeline's place, which is then read afresh.
  if (erasing)
    return (
      <RemoveDialog
        reviewId={reviewId}
        removal="erase"
        entryId={erasing}
        onClose={() => setErasing(undefined)}
      />
    );
  return (
    <Dialog title="Timeline" size="medium" onClose={onClose}>
      <div>
        <Page reviewId={reviewId} onErase={canErase ? setErasing : undefined} />
      </div>
    </Dialog>
  );
}

interface PageProps {
  reviewId: string;
  onErase?: (entryId: string) => void;
  cursor?: string;
  /** The day that the page before ended on. */
  lastDay?: string;
}

const dayOf = ({ at }: TimelineEvent): string =>
  new Date(at).toLocaleDateString("en", { dateStyle: "full" });

/** A page of events, and on request the page after it. */
function Page({ reviewId, onErase, cursor, lastDay }: PageProps): ReactNode {
  const { data, error } = useQuery("GET /reviews/:id/timeline", { id: reviewId, cursor });
  const [continued, setContinued] = useState(false);
  if (!data) return error ? <ErrorNotice error={error} /> : <Loading />;

  const days = [...Map.groupBy(data.events, dayOf)];
  return (
    <>
      {days.map(([day, events]) => (
        <section key={day}>
          {day !== lastDay && <h3 className="py-2 text-xs font-medium text-muted">{day}</h3>}
          <ol>
            {events.map((event) => (
              <Item key={event.id} reviewId={reviewId} event={event} onErase={onErase} />
            ))}
          </ol>
        </section>
      ))}
      {data.nextCursor &&
        (continued ? (
          <Page
            reviewId={reviewId}
            onErase={onErase}
            cursor={data.nextCursor}
            lastDay={days.at(-1)?.[0]}
          />
        ) : (
          <Button className="mt-3 w-full" onClick={() => setContinued(true)}>
            Show earlier
          </Button>
        ))}
    </>
  );
}

function Item({ reviewId, event, onErase }: PageProps & { event: TimelineEvent }): ReactNode {
  const { by, detail, entryId } = event;
  const erasable = /^(note|reply|image)\./.test(event.type) && !detail.erased;
  const [Icon, deed] = describeEvent(event);
  const place = placeOf(event);
  const at = new Date(event.at);
  const milestone = /^(version|verdict|round)\./.test(event.type);
  return (
    <li className="group relative flex gap-3 pb-3.5">
      <span className="absolute inset-y-0 left-3 border-l group-last:hidden" />
      <span
        className={clsx(
          "relative flex size-6 shrink-0 items-center justify-center rounded-full",
          milestone ? "bg-accent-soft text-accent" : "bg-sunken text-muted",
        )}
      >
        <Icon size={13} />
      </span>
      <div className="flex min-w-0 grow flex-col gap-1 pt-0.5 wrap-anywhere">
        <p>
          <span className="font-medium">{by.name ?? "Someone"}</span>{" "}
          {by.kind !== "member" && (
            <>
              <Badge>{by.kind === "agent" ? `agent for ${by.sponsor?.name}` : by.kind}</Badge>{" "}
            </>
          )}
          {place ? (
            <a
              href={reviewPath(reviewId, place)}
              className="underline decoration-line-strong underline-offset-3 hover:decoration-ink"
            >
              {deed}
            </a>
          ) : (
            deed
          )}
        </p>
        {detail.quote && (
          <p className="line-clamp-1 border-l-2 pl-2 text-[13px] text-muted">{detail.quote}</p>
        )}
        {detail.text && <p className="line-clamp-3 text-[13px]">{detail.text}</p>}
        {detail.erased && event.type !== "entry.erased" && (
          <p className="text-[13px] text-muted italic">It was erased.</p>
        )}
      </div>
      {onErase && erasable && (
        <IconButton
          icon={Eraser}
          label="Erase for good"
          onClick={() => onErase(entryId!)}
          className="size-6! group-focus-within:opacity-100 group-hover:opacity-100 pointer-fine:opacity-0"
        />
      )}
      <time
        dateTime={at.toISOString()}
        title={at.toString()}
        className="shrink-0 pt-1 text-xs text-muted tabular-nums"
      >
        {at.toLocaleTimeString([], { timeStyle: "short" })}
      </time>
    </li>
  );
}
