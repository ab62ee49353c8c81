"use client";

import { Eraser } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { OpenedReview, ReviewDocument } from "@/lib/reviews/open-review";
import { DiffDocument } from "../diff/diff-document";
import { ModeSwitch } from "../plan/editor-mode";
import { PlanDocument, type PlanDocumentProps } from "../plan/plan-document";
import { ThreadDock } from "../threads/thread-dock";
import { EmptyState } from "../ui/empty-state";
import { TopBar } from "../ui/top-bar";
import { Dialogs } from "./dialogs";
import type { ReviewView } from "./links";
import { Live } from "./live";
import { Notices } from "./notices";
import { ReviewBar } from "./review-bar";
import { createSession, type ReviewSession, SessionContext } from "./session";
import { trackVisit } from "./track-visit";

type PageDocument =
  Exclude<ReviewDocument, { kind: "plan" }> | ({ kind: "plan" } & PlanDocumentProps);

interface ReviewPageProps {
  opened: Omit<OpenedReview, "document">;
  body: PageDocument;
  view: ReviewView;
}

export function ReviewPage({ opened, body, view }: ReviewPageProps): ReactNode {
  const [session, setSession] = useState<ReviewSession | null>(null);

  useEffect(() => {
    const created = createSession(opened, view);
    const stopTracking = trackVisit(created);
    setSession(created);
    return () => {
      stopTracking();
      created.room.destroy();
    };
  }, [opened, view]);

  const annotatesText = body.kind === "plan" && opened.state.can.includes("comment");
  return (
    <SessionContext value={session}>
      <TopBar>
        <ReviewBar initial={opened.state} />
      </TopBar>
      <Body document={body} />
      <Live>
        <footer className="pointer-events-none fixed inset-x-2 bottom-3 z-20 flex flex-col items-center gap-2 select-none print:hidden">
          <Notices lastSeenVersion={opened.lastSeenVersion} />
          <ThreadDock>{annotatesText && <ModeSwitch />}</ThreadDock>
        </footer>
        <Dialogs />
      </Live>
    </SessionContext>
  );
}

function Body({ document }: { document: PageDocument }): ReactNode {
  switch (document.kind) {
    case "plan":
      return <PlanDocument {...document} />;
    case "code":
      return (
        <Live>
          <DiffDocument />
        </Live>
      );
    case "erased":
      return (
        <main className="pt-16">
          <EmptyState icon={Eraser} title="This version was erased">
            An admin removed its text for good. Pick another version above.
          </EmptyState>
        </main>
      );
  }
}
