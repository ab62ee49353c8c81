import clsx from "clsx";
import { Archive, Bot, FileDiff, FileText, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { StatusBadge } from "@/components/ui/status-badge";
import { Time } from "@/components/ui/time";
import type { ListedReview } from "@/lib/reviews/record/listed-review";
import type { Filters } from "./filters";
import { Marked } from "./marked";
import { RowActions } from "./row-actions";

interface RowProps {
  query?: string;
  binned?: boolean;
  onFilter: (changes: Filters) => void;
  onChanged: () => void;
}

export function ReviewRows({ reviews, ...row }: RowProps & { reviews: ListedReview[] }): ReactNode {
  if (reviews.length === 0) return null;
  return (
    <ul className="divide-y overflow-hidden rounded-xl border bg-surface shadow-card">
      {reviews.map((review) => (
        <Row key={review.id} review={review} {...row} />
      ))}
    </ul>
  );
}

function Row(props: RowProps & { review: ListedReview }): ReactNode {
  const { review, query, binned = false, onFilter, onChanged } = props;
  const { hit, unread } = review;
  const Icon = review.kind === "code" ? FileDiff : FileText;
  const title = <Marked text={review.title} query={query} />;
  return (
    <li className="relative flex items-start gap-3 py-2.5 pr-2 pl-3 has-[a:hover]:bg-sunken/60 sm:pl-4">
      <span className="relative mt-0.5 text-muted">
        <Icon size={17} role="img" aria-label={review.kind === "code" ? "Diff" : "Plan"} />
        {unread && !binned && (
          <span
            role="img"
            aria-label="Unread"
            title="New since you last looked"
            className="absolute -top-0.5 -right-1 size-2 rounded-full bg-accent ring-2 ring-surface"
          />
        )}
      </span>
      <div className="flex min-w-0 grow flex-col gap-x-4 gap-y-1.5 sm:flex-row">
        <div className="flex min-w-0 grow flex-col gap-1">
          <h3 className={clsx("wrap-anywhere", unread ? "font-semibold" : "font-medium")}>
            {binned ? (
              title
            ) : (
              <a
                data-review-link
                href={hit?.url ?? review.url}
                className="outline-none after:absolute after:inset-0 after:rounded-xl after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2"
              >
                {title}
              </a>
            )}
          </h3>
          {hit && (
            <p className="line-clamp-3 text-[13px] wrap-anywhere text-muted">
              <span className="mr-1.5 font-medium text-ink">
                {hit.in === "comment" ? "Comment" : `Version ${hit.version}`}
              </span>
              <Marked text={hit.snippet} query={query} />
            </p>
          )}
          <Facts review={review} onFilter={onFilter} />
        </div>
        <div className="flex shrink-0 flex-wrap items-start gap-1.5">
          <Marks review={review} />
        </div>
      </div>
      <div className="relative -my-1 flex min-w-7 gap-1">
        <RowActions review={review} binned={binned} onChanged={onChanged} />
      </div>
    </li>
  );
}

const FILTER_LINK = "relative max-w-56 truncate rounded hover:text-ink hover:underline";

function Facts({
  review,
  onFilter,
}: Pick<RowProps, "onFilter"> & { review: ListedReview }): ReactNode {
  const { project, branch } = review;
  return (
    <p className="flex flex-wrap items-center gap-x-2.5 gap-y-1 text-xs text-muted">
      <span className="max-w-48 truncate">{review.owner.name}</span>
      <Time at={review.activityAt} />
      {review.version > 1 && <span>v{review.version}</span>}
      {project && (
        <button
          title="Show this project"
          onClick={() => onFilter({ project })}
          className={FILTER_LINK}
        >
          {project}
          {branch && ` · ${branch}`}
        </button>
      )}
      {review.tags.map((tag) => (
        <button
          key={tag}
          title="Show this tag"
          onClick={() => onFilter({ tag })}
          className={FILTER_LINK}
        >
          #{tag}
        </button>
      ))}
    </p>
  );
}

function Marks({ review }: { review: ListedReview }): ReactNode {
  return (
    <>
      {review.restricted && <Badge icon={Lock}>Restricted</Badge>}
      {review.archived && <Badge icon={Archive}>Archived</Badge>}
      {review.agentWaiting ? (
        <Badge tone="warning" icon={Bot}>
          Agent waiting
        </Badge>
      ) : (
        review.waitingForMe && <Badge tone="warning">Waiting for you</Badge>
      )}
      <StatusBadge status={review.status} />
    </>
  );
}
