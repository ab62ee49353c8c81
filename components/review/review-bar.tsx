import { Bot } from "lucide-react";
import { type ReactNode, use, useMemo } from "react";
import { createStore } from "@/lib/model/store";
import type { ReviewState } from "@/lib/reviews/review-state";
import { DecisionButton } from "../decision/decision-button";
import { SaveStatus } from "../presence/save-status";
import { WhoIsHere } from "../presence/who-is-here";
import { Badge } from "../ui/badge";
import { StatusBadge } from "../ui/status-badge";
import { useStore } from "../ui/use-store";
import { Live } from "./live";
import { ReviewMenu } from "./review-menu";
import { SessionContext } from "./session";
import { VersionMenu } from "./version-menu";

export function ReviewBar({ initial }: { initial: ReviewState }): ReactNode {
  const session = use(SessionContext);
  const state = useStore(useMemo(() => session?.state ?? createStore(initial), [session, initial]));
  const { title, status, decision, waitingFor } = state;

  return (
    <>
      <title>{`${title} · Planroom`}</title>
      <h1 className="min-w-8 truncate font-semibold">{title}</h1>
      <Live>
        <VersionMenu />
        <div className="flex items-center gap-2 overflow-hidden text-xs whitespace-nowrap text-muted max-md:hidden shrink-[3]">
          <StatusBadge status={status} />
          {state.agentWaiting && status === "open" && (
            <Badge tone="warning" icon={Bot}>
              Agent waiting
            </Badge>
          )}
          {status !== "open" && decision?.delivered && <Badge icon={Bot}>Delivered</Badge>}
          {waitingFor.length > 0 && (
            <span className="truncate">
              Waiting for {waitingFor.map(({ name }) => name).join(", ")}
            </span>
          )}
        </div>
        <div className="ml-auto flex items-center gap-1 sm:gap-2">
          <SaveStatus />
          <WhoIsHere />
          <ReviewMenu />
          <DecisionButton />
        </div>
      </Live>
    </>
  );
}
