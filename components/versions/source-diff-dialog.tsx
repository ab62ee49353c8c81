import clsx from "clsx";
import { Download, Equal } from "lucide-react";
import { memo, type ReactNode, useMemo, useState } from "react";
import { plural } from "@/lib/model/plural";
import type { ReviewDialogProps } from "../review/dialogs";
import { useReview } from "../review/session";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { download } from "../ui/download";
import { EmptyState } from "../ui/empty-state";
import { ErrorNotice } from "../ui/notice";
import { Loading } from "../ui/spinner";
import { useQuery } from "../ui/use-query";
import { type DiffRow, partsOf, toRows } from "./diff-rows";

const ROWS_AT_ONCE = 1_000;

const LOOKS = {
  same: { sign: "", row: "", word: "" },
  removed: { sign: "−", row: "bg-danger-soft", word: "bg-danger/20" },
  added: { sign: "+", row: "bg-success-soft", word: "bg-success/20" },
};

export function SourceDiffDialog({ reviewId, onClose }: ReviewDialogProps): ReactNode {
  const { version: to, since: from = to - 1 } = useReview();
  const { data, error } = useQuery("GET /reviews/:id/source-diff", { id: reviewId, from, to });
  const rows = useMemo(() => toRows(data?.diffText ?? ""), [data]);
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const count = (kind: DiffRow["kind"]): number => rows.filter((row) => row.kind === kind).length;

  return (
    <Dialog
      title={`Source changes from version ${from} to ${to}`}
      description={data && `${plural(count("added"), "line")} added, ${count("removed")} removed`}
      size="large"
      onClose={onClose}
      footer={
        data?.diffText && (
          <Button
            icon={Download}
            onClick={() => download(`v${from}-v${to}.diff`, data.diffText, "text/x-diff")}
          >
            Download the diff
          </Button>
        )
      }
    >
      {!data ? (
        error ? (
          <ErrorNotice error={error} />
        ) : (
          <Loading />
        )
      ) : rows.length === 0 ? (
        <EmptyState icon={Equal} title="The two texts are the same">
          Pick another version to compare with.
        </EmptyState>
      ) : (
        <div
          role="group"
          aria-label="Source diff"
          tabIndex={0}
          className="overflow-y-auto rounded-lg border font-mono text-xs/5 [font-variant-ligatures:none] -outline-offset-2!"
        >
          {rows.slice(0, limit).map((row, index) => (
            <Row key={index} row={row} />
          ))}
          {rows.length > limit && (
            <Button className="m-2 font-sans" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
              Show more of the {plural(rows.length - limit, "line")} left
            </Button>
          )}
        </div>
      )}
    </Dialog>
  );
}

const Row = memo(function Row({ row }: { row: DiffRow }): ReactNode {
  if (row.kind === "gap")
    return <div className="bg-sunken text-center text-muted select-none">⋯</div>;
  const look = LOOKS[row.kind];
  const Changed = row.kind === "added" ? "ins" : "del";
  return (
    <div className={clsx("flex", look.row)}>
      <span className="w-11 shrink-0 text-right text-muted select-none max-sm:hidden">
        {row.oldLine}
      </span>
      <span className="w-11 shrink-0 text-right text-muted select-none">{row.newLine}</span>
      <span className="w-7 shrink-0 text-center select-none">{look.sign}</span>
      <span className="min-w-0 pr-3 wrap-anywhere whitespace-pre-wrap">
        {partsOf(row).map((part, index) =>
          index % 2 && part ? (
            <Changed key={index} className={clsx("rounded-xs no-underline", look.word)}>
              {part}
            </Changed>
          ) : (
            part
          ),
        )}
      </span>
    </div>
  );
});
