import { Bot, Clock, Eraser, UserPlus, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { api } from "@/lib/api/client";
import { plural } from "@/lib/model/plural";
import { useReview } from "../review/session";
import { CommentBody } from "../threads/comment-body";
import { Avatar } from "../ui/avatar";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { Menu } from "../ui/menu";
import { StatusBadge } from "../ui/status-badge";
import { toastError } from "../ui/toast";
import { useStore } from "../ui/use-store";

/** Who has given which verdict, and whom the round is waiting for. */
export function Round(): ReactNode {
  const { id, state, refresh, discussion } = useReview();
  const review = useStore(state);
  const { verdicts, waitingFor, reviewers, people, requiredApprovals, approvals } = review;
  const [erasing, setErasing] = useState<string>();
  // Someone may have joined the workspace since the page opened. Offline, the old list will do.
  useEffect(() => void refresh().catch(() => {}), [refresh]);
  const canRequest = review.status === "open" && review.can.includes("organise");
  const candidates = people.filter(
    (person) =>
      person.canReview &&
      person.id !== review.owner.id &&
      !reviewers.some((r) => r.id === person.id),
  );
  const change = (request: Promise<unknown>): void => void request.then(refresh).catch(toastError);
  const who = (person: { id: string; name: string }): ReactNode => (
    <>
      <Avatar
        name={person.name}
        slot={discussion.get().authors.get(person.id)?.slot}
        size="small"
      />
      <span className="truncate font-medium">{person.name}</span>
    </>
  );

  return (
    <section aria-label="Reviewers" className="flex flex-col gap-2 text-[13px]">
      <ul className="flex flex-col gap-2 empty:hidden">
        {verdicts.map(({ by, verdict, note }) => (
          <li key={by.id}>
            <div className="flex items-center gap-2">
              {who(by)}
              <StatusBadge status={verdict === "approve" ? "approved" : "changes-requested"} />
              {note && review.can.includes("erase") && (
                <IconButton
                  icon={Eraser}
                  label={`Erase ${by.name}’s note`}
                  onClick={() => setErasing(by.id)}
                />
              )}
            </div>
            <div className="pl-7">
              <CommentBody text={note ?? undefined} />
            </div>
          </li>
        ))}
        {waitingFor.map((person) => (
          <li key={person.id} className="flex h-5 items-center gap-2">
            {who(person)}
            <Badge icon={Clock}>Waiting</Badge>
            {canRequest && (
              <IconButton
                icon={X}
                label={`Stop waiting for ${person.name}`}
                onClick={() =>
                  change(api("DELETE /reviews/:id/reviewers/:userId", { id, userId: person.id }))
                }
              />
            )}
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 text-muted">
        {canRequest && candidates.length > 0 && (
          <Menu
            align="start"
            trigger={
              <Button size="small" icon={UserPlus} className="text-ink">
                Request a review
              </Button>
            }
            groups={() => [
              {
                items: candidates.map((person) => ({
                  label: person.name,
                  onSelect: () =>
                    change(api("POST /reviews/:id/reviewers", { id, userIds: [person.id] })),
                })),
              },
            ]}
          />
        )}
        {verdicts.length + waitingFor.length === 0 && <span>No verdicts yet.</span>}
        {requiredApprovals > 0 && (
          <span>
            {approvals} of {plural(requiredApprovals, "required approval")}.
          </span>
        )}
        {review.agentWaiting && review.status === "open" && (
          <Badge tone="warning" icon={Bot}>
            Agent waiting
          </Badge>
        )}
      </div>
      {erasing && (
        <ConfirmDialog
          title="Erase this note for good?"
          confirmLabel="Erase"
          onConfirm={() =>
            api("POST /reviews/:id/rounds/:round/verdicts/:userId/erasure", {
              id,
              round: review.round,
              userId: erasing,
            })
          }
          onClose={() => setErasing(undefined)}
        >
          This is for a pasted secret. The verdict stays, and nobody can bring its note back.
        </ConfirmDialog>
      )}
    </section>
  );
}
