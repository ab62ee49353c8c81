import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { ErrorNotice, Notice } from "../ui/notice";
import { useAction } from "../ui/use-action";
import { describeLink } from "./describe-link";
import { importAsReview } from "./import-as-review";

export function ImportOffer({
  link,
  onDismiss,
}: {
  link: string;
  onDismiss: () => void;
}): ReactNode {
  const [{ holds, opening, unreadable }] = useState(() => describeLink(link));
  const importing = useAction(() => importAsReview(link));

  // Only the home page has someone signed in. Elsewhere a dialog would cover the sign-in form.
  if (usePathname() !== "/") {
    return (
      <Notice tone={unreadable ? "danger" : "accent"}>
        {holds} {!unreadable && "Sign in to import it."}
      </Notice>
    );
  }
  return (
    <Dialog
      title={unreadable ? "This link cannot be imported" : "Import this share link?"}
      description={unreadable ? undefined : holds}
      onClose={onDismiss}
      footer={
        <>
          <Button onClick={onDismiss}>{unreadable ? "Close" : "Cancel"}</Button>
          {!unreadable && (
            <Button
              variant="primary"
              autoFocus
              busy={importing.busy}
              onClick={() => importing.run()}
            >
              Import
            </Button>
          )}
        </>
      }
    >
      {opening && (
        <pre className="shrink-0 rounded-lg bg-sunken p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap">
          {opening}
        </pre>
      )}
      {!unreadable && (
        <p className="text-[13px] text-muted">
          Nothing has left your browser yet. Importing makes a review that your workspace can see.
        </p>
      )}
      <ErrorNotice error={unreadable ? holds : importing.error} />
    </Dialog>
  );
}
