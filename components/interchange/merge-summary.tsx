import type { ReactNode } from "react";
import { plural } from "@/lib/model/plural";
import type { ImportSummary } from "@/lib/reviews/interchange/import-summary";
import { useReview } from "../review/session";
import { useStore } from "../ui/use-store";
import { listNames } from "./list-names";

/** "3 notes and 1 reply"; empty if the link adds nothing. */
export function newThings({ added, replies, images }: ImportSummary): string {
  const things = [
    added && plural(added, "note"),
    replies && plural(replies, "reply", "replies"),
    images && plural(images, "image"),
  ];
  return new Intl.ListFormat("en-GB").format(things.filter((thing) => thing !== 0));
}

export function MergeSummary({ summary }: { summary: ImportSummary }): ReactNode {
  const { skipped, version, ambiguous, unplaced, authors } = summary;
  const newest = useStore(useReview().state, (state) => state.version);
  const things = newThings(summary);
  const by = authors.length > 0 ? `, by ${listNames(authors)}` : "";
  const remarks = [
    skipped > 0 && `Already here, and skipped: ${plural(skipped, "note")}.`,
    version < newest &&
      `It was made on version ${version}. Its notes follow their passages to version ${newest}.`,
    ambiguous > 0 &&
      `On text that occurs more than once: ${plural(ambiguous, "note")}. You can pick another occurrence.`,
    unplaced > 0 &&
      `On text that was not found: ${plural(unplaced, "note")}. You can pick the passage.`,
  ].filter((remark) => remark !== false);

  return (
    <div role="status" className="wrap-anywhere">
      <p className="font-medium">
        {things ? `This link adds ${things}${by}.` : "This link has nothing new."}
      </p>
      <ul className="mt-2 list-disc space-y-1 pl-5 text-[13px] text-muted empty:hidden">
        {remarks.map((remark) => (
          <li key={remark}>{remark}</li>
        ))}
      </ul>
    </div>
  );
}
