"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { Form } from "../account/form";
import { CopyField } from "../ui/copy-button";
import { Checkbox, TextField } from "../ui/field";
import { toast } from "../ui/toast";
import { Section } from "./section";

export function ServerSections({ signUpOpen }: { signUpOpen: boolean }): ReactNode {
  const [invitation, setInvitation] = useState<string>();
  const [reset, setReset] = useState<string>();
  return (
    <>
      <Section title="Sign-up" description="While it is closed, a new account needs an invitation.">
        <Form<"open">
          submitLabel="Save"
          onSubmit={async ({ open }) => {
            await api("PUT /server/sign-up", { open: Boolean(open) });
            toast(open ? "Sign-up is open" : "Sign-up is closed");
          }}
        >
          <Checkbox name="open" defaultChecked={signUpOpen}>
            Let anyone who reaches this server create an account and workspaces of their own
          </Checkbox>
        </Form>
      </Section>
      <Section
        title="A workspace for another team"
        description="You do not join it. Whoever opens the link becomes its admin."
      >
        <Form<"name">
          layout="row"
          submitLabel="Create workspace"
          onSubmit={async ({ name }, form) => {
            setInvitation((await api("POST /server/workspaces", { name })).url);
            form.reset();
          }}
        >
          <TextField label="Workspace name" name="name" autoComplete="off" required />
        </Form>
        {invitation && <CopyField label="Invitation link" value={invitation} />}
      </Section>
      <Section
        title="Reset someone’s password"
        description="The link works once, for two hours. Whoever has it can take over the account."
      >
        <Form<"email">
          layout="row"
          submitLabel="Create reset link"
          onSubmit={async ({ email }) => {
            setReset(undefined);
            setReset((await api("POST /server/password-resets", { email })).url);
          }}
        >
          <TextField label="Email" name="email" type="email" autoComplete="off" required />
        </Form>
        {reset && <CopyField label="Reset link" value={reset} />}
      </Section>
    </>
  );
}
