"use client";

import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { InviteDialog } from "../account/invite-dialog";
import { RoleSelect } from "../account/role-select";
import { type RoleId, ROLES } from "../account/roles";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { toastError } from "../ui/toast";
import { useQuery } from "../ui/use-query";
import { expiry, RemoveButton, Row, Rows } from "./rows";
import { Loaded, Section } from "./section";

export function PeopleSections({ myId }: { myId: string }): ReactNode {
  const query = useQuery("GET /members", {});
  const manages = query.data?.members.find(({ id }) => id === myId)?.role === "admin";
  const changeRole = (id: string, role: RoleId): unknown =>
    api("PATCH /members/:id", { id, role }).then(query.reload, toastError);
  return (
    <>
      <Section
        title="People"
        description="Members create reviews, comment and give verdicts. Viewers only read. Admins also manage the workspace."
      >
        <Loaded query={query}>
          {({ members }) => (
            <Rows>
              {members.map(({ id, name, email, role }) => (
                <Row
                  key={id}
                  title={
                    <>
                      {name} {id === myId && <Badge>You</Badge>}
                    </>
                  }
                  detail={email}
                >
                  {id === myId ? (
                    <RemoveButton
                      label="Leave"
                      title="Leave this workspace?"
                      onConfirm={() =>
                        api("DELETE /members/:id", { id }).then(() => location.assign("/"))
                      }
                    >
                      Your notes and reviews stay. To come back you will need an invitation.
                    </RemoveButton>
                  ) : (
                    manages && (
                      <RemoveButton
                        label="Remove"
                        title={`Remove ${name}?`}
                        onConfirm={() => api("DELETE /members/:id", { id }).then(query.reload)}
                      >
                        They lose access at once, and their tokens and the links that they made stop
                        working. Their notes and reviews stay.
                      </RemoveButton>
                    )
                  )}
                  {manages ? (
                    <RoleSelect
                      aria-label={`Role of ${name}`}
                      value={role}
                      onChange={(event) => changeRole(id, event.target.value as RoleId)}
                    />
                  ) : (
                    <Badge>{ROLES[role].name}</Badge>
                  )}
                </Row>
              ))}
            </Rows>
          )}
        </Loaded>
      </Section>
      {manages && <Invitations />}
    </>
  );
}

function Invitations(): ReactNode {
  const query = useQuery("GET /invitations", {});
  const [inviting, setInviting] = useState(false);
  return (
    <Section title="Open invitations">
      <Loaded query={query}>
        {({ invitations }) => (
          <Rows empty="None. Invite a teammate to get a link to send them.">
            {invitations.map(({ id, role, reusable, expiresAt }) => (
              <Row
                key={id}
                title={ROLES[role].name}
                detail={`${reusable ? "For anyone with the link" : "For one person"} · ${expiry(expiresAt)}`}
              >
                <RemoveButton
                  label="Revoke"
                  title="Revoke this invitation?"
                  onConfirm={() => api("DELETE /invitations/:id", { id }).then(query.reload)}
                >
                  Its link stops working. Whoever has joined through it stays.
                </RemoveButton>
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
      <Button icon={UserPlus} className="self-start" onClick={() => setInviting(true)}>
        Invite a teammate
      </Button>
      {inviting && (
        <InviteDialog
          onClose={() => {
            setInviting(false);
            query.reload();
          }}
        />
      )}
    </Section>
  );
}
