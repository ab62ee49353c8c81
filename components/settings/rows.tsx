import { type ReactNode, useState } from "react";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";

/** `empty` says what to do next when there are no rows. */
export function Rows({ empty, children }: { empty?: string; children: ReactNode[] }): ReactNode {
  if (children.length > 0) return <ul className="divide-y rounded-lg border">{children}</ul>;
  return (
    empty && (
      <p className="rounded-lg border border-dashed px-3 py-4 text-center text-[13px] text-muted">
        {empty}
      </p>
    )
  );
}

interface RowProps {
  title: ReactNode;
  detail?: ReactNode;
  /** Controls, on the right. */
  children?: ReactNode;
}

export function Row({ title, detail, children }: RowProps): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-2 px-3 py-2.5">
      <div className="min-w-0 grow basis-32 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2 font-medium">{title}</div>
        {detail && <div className="text-[13px] text-muted">{detail}</div>}
      </div>
      {children}
    </li>
  );
}

interface RemoveButtonProps {
  label: string;
  /** The question to ask first. */
  title: string;
  /** What will follow. */
  children: ReactNode;
  onConfirm: () => Promise<unknown>;
}

export function RemoveButton({ label, ...dialog }: RemoveButtonProps): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="ghost" size="small" onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && (
        <ConfirmDialog {...dialog} confirmLabel={label} onClose={() => setAsking(false)} />
      )}
    </>
  );
}

export function expiry(at: string): string {
  return `Expires ${new Date(at).toLocaleDateString("en", { dateStyle: "medium" })}`;
}
