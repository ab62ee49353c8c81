"use client";

import type { ReactNode } from "react";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export function timeAgo(at: number | string): string {
  const date = new Date(at);
  const age = Date.now() - date.getTime();
  if (age < MINUTE) return "just now";
  if (age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  if (age < DAY) return `${Math.floor(age / HOUR)} h ago`;
  if (age < 7 * DAY) return `${Math.floor(age / DAY)} d ago`;
  return date.toLocaleDateString("en", { dateStyle: "medium" });
}

/** A past moment, in milliseconds or ISO form. The full date, in the reader's zone, is on hover. */
export function Time({ at, className }: { at: number | string; className?: string }): ReactNode {
  const date = new Date(at);
  return (
    <time
      dateTime={date.toISOString()}
      // Not before it is wanted: the first use of a locale costs a page several milliseconds.
      onMouseEnter={(event) => (event.currentTarget.title = date.toLocaleString())}
      className={className}
      suppressHydrationWarning
    >
      {timeAgo(at)}
    </time>
  );
}
