"use client";

import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan } from "../review/use-can";
import { Loaded } from "../settings/section";
import { Button } from "../ui/button";
import { CopyField } from "../ui/copy-button";
import { Dialog } from "../ui/dialog";
import { useQuery } from "../ui/use-query";
import { GuestLinks } from "./guest-links";
import { InviteDialog } from "./invite-dialog";
import { ReachWarning } from "./reach-warning";
import { Restriction } from "./restriction";

export function AccessDialog(props: { reviewId: string; onClose: () => void }): ReactNode {
  const { reviewId, onClose } = props;
  const me = useQuery("GET /me", {}).data;
  const manages = useCan("manage-access");
  const [inviting, setInviting] = useState(false);
  if (inviting) return <InviteDialog onClose={onClose} />;
  return (
    <Dialog title="Who has access" onClose={onClose}>
      <ReachWarning reach={me?.reach} />
      <CopyField label="Link to this review" value={`${location.origin}/r/${reviewId}`} />
      {manages ? (
        <Manage
          reviewId={reviewId}
          adminOf={me?.workspace?.role === "admin" ? me.workspace.id : undefined}
          onInvite={() => setInviting(true)}
        />
      ) : (
        <p className="text-muted">
          The link works for teammates who may see this review. Its owner or an admin can restrict
          it, or make a guest link.
        </p>
      )}
    </Dialog>
  );
}

function Manage(props: { reviewId: string; adminOf?: string; onInvite: () => void }): ReactNode {
  const { reviewId, adminOf, onInvite } = props;
  return (
    <Loaded query={useQuery("GET /reviews/:id/access", { id: reviewId })}>
      {(access) => (
        <>
          <Restriction reviewId={reviewId} initial={access} />
          {adminOf === access.workspaceId && (
            <Button icon={UserPlus} className="self-start" onClick={onInvite}>
              Invite a teammate
            </Button>
          )}
          <GuestLinks reviewId={reviewId} />
        </>
      )}
    </Loaded>
  );
}
