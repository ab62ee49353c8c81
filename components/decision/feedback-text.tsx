import type { ReactNode } from "react";
import { Loading } from "../ui/spinner";

/** As source, not rendered: this is what the agent reads. */
export function FeedbackText({
  label,
  text,
}: {
  label: string;
  text: string | undefined;
}): ReactNode {
  return (
    <div className="flex min-h-40 flex-col gap-1.5">
      <h3 className="text-[13px] font-medium">{label}</h3>
      {text === undefined ? (
        <Loading />
      ) : (
        <pre
          role="region"
          aria-label={label}
          tabIndex={0}
          className="overflow-y-auto rounded-lg bg-sunken p-3 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere"
        >
          {text}
        </pre>
      )}
    </div>
  );
}
