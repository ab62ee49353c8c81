import { ChevronDown, ChevronRight, MessageSquarePlus } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useReview } from "../review/session";
import { useCan } from "../review/use-can";
import { Badge } from "../ui/badge";
import { IconButton } from "../ui/button";
import { Checkbox } from "../ui/field";
import { Spinner } from "../ui/spinner";
import { useStore } from "../ui/use-store";
import { commentOnFile, takesNotes } from "./annotate";
import { Counts } from "./counts";
import { useDiff } from "./diff-model";
import { FileMarks } from "./file-marks";

export const HEADER_HEIGHT = 44;

export const FOLD_NAMES = {
  generated: "generated",
  large: "large",
  "long-lines": "very long lines",
};

const REMARKS = {
  dropped: { label: "no longer changed", title: "This version leaves the file alone" },
  rebased: { label: "rebased", title: "The file's base differs, so its whole change is shown" },
};

export function FileHeader({ path }: { path: string }): ReactNode {
  const session = useReview();
  const model = useDiff();
  const file = model.byPath.get(path)!;
  const open = useStore(model.isOpen, (isOpen) => isOpen(file));
  const viewed = useStore(model.viewed, (all) => all.has(file.fingerprint));
  const waiting = useStore(model.loader.hunks, (hunks) => !hunks.has(file)) && open;
  const canComment = useCan("comment") && takesNotes(file);
  const remark = file.remark && REMARKS[file.remark];

  // Only the headers near the view are mounted. One that is scrolled straight past asks for nothing.
  useEffect(() => {
    const timer = waiting ? setTimeout(() => model.loader.load(file), 30) : undefined;
    return () => clearTimeout(timer);
  }, [model, file, waiting]);

  return (
    <div
      role="group"
      aria-label={file.path}
      style={{ height: HEADER_HEIGHT }}
      className="flex items-center gap-2 border-b bg-sunken shadow-[0_-1px_var(--color-line)] pr-3 pl-1.5 font-sans text-[13px] text-ink sm:pr-4"
    >
      <IconButton
        icon={open ? ChevronDown : ChevronRight}
        label={open ? "Collapse" : "Expand"}
        shortcut="Z"
        onClick={() => model.setOpen(file, !open)}
      />
      <h3
        title={file.path}
        className="min-w-12 truncate font-mono text-xs font-medium [direction:rtl]"
      >
        <bdi dir="ltr">
          {file.oldPath && <span className="font-normal text-muted">{file.oldPath} → </span>}
          {file.path}
        </bdi>
      </h3>
      <Counts {...file} />
      <span className="flex shrink-0 gap-1 *:ring *:ring-line max-sm:*:not-last:hidden">
        {file.change !== "modified" && <Badge>{file.change}</Badge>}
        {file.binary && <Badge>binary</Badge>}
        {file.modes && <Badge title="File mode">{file.modes.join(" → ")}</Badge>}
        {remark && (
          <Badge tone="accent" title={remark.title}>
            {remark.label}
          </Badge>
        )}
        {file.fold && <Badge tone="warning">{FOLD_NAMES[file.fold]}</Badge>}
      </span>
      {waiting && <Spinner />}
      <span className="grow" />
      <FileMarks file={file} />
      {canComment && (
        <IconButton
          icon={MessageSquarePlus}
          label="Comment on this file"
          shortcut="F"
          onClick={() => commentOnFile(session, file)}
        />
      )}
      <Checkbox checked={viewed} onChange={(event) => model.setViewed(file, event.target.checked)}>
        <span className="whitespace-nowrap max-sm:sr-only">Viewed</span>
      </Checkbox>
    </div>
  );
}
