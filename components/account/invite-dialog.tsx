"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { CopyField } from "../ui/copy-button";
import { Dialog } from "../ui/dialog";
import { Checkbox, Field } from "../ui/field";
import { useQuery } from "../ui/use-query";
import { ExpiryField } from "./fields";
import { Form } from "./form";
import { ReachWarning } from "./reach-warning";
import { RoleSelect } from "./role-select";
import { type RoleId, ROLES } from "./roles";

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const me = useQuery("GET /me", {}).data;
  const [role, setRole] = useState<RoleId>("member");
  const [url, setUrl] = useState<string>();
  return (
    <Dialog
      title="Invite a teammate"
      description={`Whoever opens the link joins ${me?.workspace?.name ?? "your workspace"}.`}
      onClose={onClose}
    >
      <ReachWarning reach={me?.reach} />
      <Form<"days" | "reusable">
        layout={url ? "stack" : "page"}
        submitLabel={url ? "Create another link" : "Create link"}
        onSubmit={async ({ days, reusable }) => {
          const terms = { role, days: Number(days), reusable: Boolean(reusable) };
          setUrl((await api("POST /invitations", terms)).url);
        }}
      >
        <div className="grid grid-cols-2 gap-x-3 gap-y-1.5">
          <Field label="Role">
            {(control) => (
              <RoleSelect
                {...control}
                value={role}
                onChange={(event) => setRole(event.target.value as RoleId)}
              />
            )}
          </Field>
          <ExpiryField />
          <p className="col-span-2 text-xs text-muted">They can {ROLES[role].can}.</p>
        </div>
        <Checkbox name="reusable">Let more than one person use it</Checkbox>
      </Form>
      {url && <CopyField label="Invitation link" value={url} primary />}
    </Dialog>
  );
}
