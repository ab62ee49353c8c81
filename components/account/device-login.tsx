"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { Button } from "../ui/button";
import { Field, Select, TextField } from "../ui/field";
import { ErrorNotice, Notice } from "../ui/notice";
import { Loading } from "../ui/spinner";
import { useAction } from "../ui/use-action";
import { useQuery } from "../ui/use-query";
import { Form } from "./form";
import { TextLink } from "./text-link";
import { openWorkspace } from "./workspace-switch";

export function DeviceCodeForm(): ReactNode {
  return (
    <Form<"code">
      layout="page"
      submitLabel="Continue"
      onSubmit={async (fields) => location.assign(`/device?${new URLSearchParams(fields)}`)}
    >
      <TextField label="Code" name="code" placeholder="XXXX-XXXX" autoComplete="off" required />
    </Form>
  );
}

export function DeviceConfirmation({ userCode }: { userCode: string }): ReactNode {
  const login = useQuery("GET /device-logins/:userCode", { userCode });
  const profile = useQuery("GET /profile", {});
  const [approved, setApproved] = useState<boolean>();
  const answer = useAction(async (approve: boolean) => {
    await api("PUT /device-logins/:userCode", { userCode, approve });
    setApproved(approve);
  });
  const move = useAction((id: string) => openWorkspace(id).then(profile.reload));

  if (approved !== undefined)
    return (
      <>
        <Notice tone={approved ? "success" : "neutral"}>
          {approved ? "Approved. You can return to your terminal." : "Declined. It got no access."}
        </Notice>
        <TextLink href="/">Go to your reviews</TextLink>
      </>
    );
  if (login.error)
    return (
      <>
        <ErrorNotice error={login.error} />
        <DeviceCodeForm />
      </>
    );
  if (!login.data || !profile.data) return <Loading />;

  const { workspaces } = profile.data;
  const busy = answer.busy || move.busy || profile.loading;
  return (
    <>
      <p className="rounded-lg bg-sunken py-4 text-center font-mono text-2xl tracking-widest uppercase">
        {userCode}
      </p>
      <p>
        Approve only if you ran the command yourself and it shows this code.{" "}
        <strong className="font-medium wrap-anywhere">{login.data.name}</strong>, at{" "}
        {login.data.address}, will then submit, read and comment for you. It can never give a
        verdict.
      </p>
      <Field label="Workspace">
        {(control) => (
          <Select
            {...control}
            value={workspaces.find(({ current }) => current)?.id}
            onChange={(event) => move.run(event.target.value)}
          >
            {workspaces.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <ErrorNotice error={answer.error ?? move.error} />
      <div className="grid grid-cols-2 gap-2">
        <Button size="large" disabled={busy} onClick={() => answer.run(false)}>
          Decline
        </Button>
        <Button size="large" variant="primary" disabled={busy} onClick={() => answer.run(true)}>
          Approve
        </Button>
      </div>
    </>
  );
}
