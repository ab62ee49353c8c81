import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { onDemand } from "../ui/on-demand";
import { plural } from "@/lib/model/plural";
import { stepThroughChanges } from "../plan/step-changes";
import { FATES } from "../threads/thread-badges";
import { setResolved } from "../threads/thread-actions";
import { Button, buttonClass, IconButton } from "../ui/button";
import { useStore } from "../ui/use-store";
import { reviewPath, type ReviewView } from "./links";
import { useReview } from "./session";
import { useShortcuts } from "./shortcuts";

const UnsavedDialog = onDemand(
  async () => (await import("../threads/unsaved-dialog")).UnsavedDialog,
);

/** What the reader should know. It floats, so that news never moves the text. */
export function Notices({ lastSeenVersion }: { lastSeenVersion: number | null }): ReactNode {
  const { room, state, placingId } = useReview();
  const shutOut = useStore(room.status, (status) => status === "shut-out");
  const hasUnsaved = useStore(room.unsaved, (entries) => entries.length > 0);
  const placing = useStore(placingId);
  const newest = useStore(state, ({ version }) => version);

  return (
    <div className="pointer-events-auto divide-y rounded-xl border bg-surface text-[13px] shadow-float empty:hidden">
      {/* The key brings a dismissed notice back for the next version. */}
      <VersionNotice key={newest} newest={newest} lastSeen={lastSeenVersion} />
      <FateSummary />
      {placing && (
        <Floating onDismiss={() => placingId.set(null)}>
          Select the passage that this note is about.
        </Floating>
      )}
      {shutOut && (
        <Floating
          actions={
            <Button size="small" onClick={() => location.reload()}>
              Reload
            </Button>
          }
        >
          You were signed out, or your access to this review has ended.
        </Floating>
      )}
      {hasUnsaved && <UnsavedDialog />}
    </div>
  );
}

function VersionNotice({
  newest,
  lastSeen,
}: {
  newest: number;
  lastSeen: number | null;
}): ReactNode {
  const { id, version, since, dialog, state } = useReview();
  const comparesPlans = Boolean(since) && state.get().kind === "plan";
  useShortcuts("Versions", [
    comparesPlans && { key: "n", label: "Next change", run: () => stepThroughChanges(1) },
    comparesPlans && { key: "p", label: "Previous change", run: () => stepThroughChanges(-1) },
  ]);
  const link = (label: string, view: ReviewView): ReactNode => (
    <a href={reviewPath(id, view)} className={buttonClass("secondary", "small")}>
      {label}
    </a>
  );

  if (since)
    return (
      <Floating
        actions={
          <>
            {comparesPlans && (
              <Button size="small" title="Next change (N)" onClick={() => stepThroughChanges(1)}>
                Next change
              </Button>
            )}
            <Button size="small" onClick={() => dialog.set("source-diff")}>
              Source diff
            </Button>
            {link("Hide changes", { v: version })}
            {version < newest && link(`Open version ${newest}`, {})}
          </>
        }
      >
        Changes from version {since} to {version}
      </Floating>
    );
  if (version < newest)
    return (
      <Floating
        actions={
          <>
            {link("See what changed", { v: newest, since: version })}
            {link(`Open version ${newest}`, {})}
          </>
        }
      >
        There is a newer version.
      </Floating>
    );
  if (lastSeen && lastSeen < version)
    return (
      <Floating actions={link("Changes since you last looked", { v: version, since: lastSeen })}>
        You last read version {lastSeen}.
      </Floating>
    );
}

/** What became of the open notes from earlier versions. */
function FateSummary(): ReactNode {
  const session = useReview();
  const { me, version, discussion, dialog, state } = session;
  const earlier = useStore(discussion).threads.filter(
    (thread) => thread.note.version < version && thread.placement && !thread.state?.resolved,
  );
  if (earlier.length === 0) return null;

  const tally = Object.keys(FATES)
    .map(
      (fate) =>
        [earlier.filter(({ placement }) => placement?.state === fate).length, fate] as const,
    )
    .filter(([count]) => count > 0);
  const applied = earlier
    .filter((thread) => thread.applied && thread.note.author === me.id)
    .map(({ id }) => id);

  return (
    <Floating
      actions={
        <>
          <Button size="small" onClick={() => dialog.set("threads")}>
            List
          </Button>
          {applied.length > 0 && state.get().can.includes("resolve") && (
            <Button size="small" onClick={() => setResolved(session, applied, true)}>
              Resolve my {plural(applied.length, "applied edit")}
            </Button>
          )}
        </>
      }
    >
      Earlier notes: {tally.map((pair) => pair.join(" ")).join(", ")}
    </Floating>
  );
}

interface FloatingProps {
  actions?: ReactNode;
  onDismiss?: () => void;
  children: ReactNode;
}

function Floating({ actions, onDismiss, children }: FloatingProps): ReactNode {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return (
    <div className="flex items-start gap-1 p-1 pl-3">
      <div className="flex grow flex-wrap items-center gap-1">
        <p role="status" className="mr-auto py-1 pr-2">
          {children}
        </p>
        <div className="flex flex-wrap gap-1">{actions}</div>
      </div>
      <IconButton icon={X} label="Dismiss" onClick={onDismiss ?? (() => setDismissed(true))} />
    </div>
  );
}
