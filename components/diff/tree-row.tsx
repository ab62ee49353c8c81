import clsx from "clsx";
import {
  Check,
  ChevronDown,
  ChevronRight,
  File,
  FileMinus,
  FilePlus,
  FileSymlink,
} from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import type { DiffFile } from "@/lib/reviews/code/diff-file";
import { useStore } from "../ui/use-store";
import { Counts } from "./counts";
import { useDiff } from "./diff-model";
import { FileMarks } from "./file-marks";
import type { TreeRow } from "./tree-rows";

export const ROW_HEIGHT = 28;

const ICONS = {
  added: FilePlus,
  copied: FilePlus,
  deleted: FileMinus,
  modified: File,
  renamed: FileSymlink,
};

type RowProps = ComponentProps<"button"> & { row: TreeRow<DiffFile> };

function Row({ row, className, ...props }: RowProps): ReactNode {
  return (
    <button
      type="button"
      title={row.path}
      {...props}
      style={{ height: ROW_HEIGHT, paddingLeft: 6 + Math.min(row.depth, 8) * 12 }}
      className={clsx(
        "flex w-full items-center gap-1.5 rounded-md pr-2 text-left text-[13px] -outline-offset-2! hover:bg-sunken",
        className,
      )}
    />
  );
}

export function FolderRow({ open, ...props }: RowProps & { open: boolean }): ReactNode {
  const Icon = open ? ChevronDown : ChevronRight;
  return (
    <Row {...props} aria-expanded={open} className="text-muted">
      <Icon size={14} className="shrink-0" />
      <span className="truncate">{props.row.name}</span>
    </Row>
  );
}

export function FileRow({ file, ...props }: RowProps & { file: DiffFile }): ReactNode {
  const model = useDiff();
  const isCurrent = useStore(model.current, (current) => current === file);
  const viewed = useStore(model.viewed, (all) => all.has(file.fingerprint));
  const Icon = viewed ? Check : ICONS[file.change];
  return (
    <Row
      {...props}
      aria-current={isCurrent || undefined}
      className={clsx(isCurrent && "bg-sunken font-medium", viewed && "text-muted")}
    >
      <Icon size={14} className={clsx("shrink-0", viewed ? "text-success" : "text-muted")} />
      <span className="grow truncate">
        {props.row.name}
        <span className="sr-only">, {viewed ? "viewed" : file.change}</span>
      </span>
      <FileMarks file={file} />
      <Counts {...file} />
    </Row>
  );
}
