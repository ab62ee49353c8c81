import clsx from "clsx";
import type { ReactNode } from "react";
import { type Tone, TONES } from "./badge";

interface NoticeProps {
  tone?: Tone;
  /** Buttons, on the right. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "neutral", actions, children }: NoticeProps): ReactNode {
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx(
        "flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg px-3 py-2 text-[13px]",
        TONES[tone],
      )}
    >
      <div className="min-w-0 grow basis-48 wrap-anywhere">{children}</div>
      {actions && <div className="flex flex-wrap gap-2 text-ink">{actions}</div>}
    </div>
  );
}

export function ErrorNotice({ error }: { error: string | undefined }): ReactNode {
  return error && <Notice tone="danger">{error}</Notice>;
}
