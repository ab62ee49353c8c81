"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { Notice } from "../ui/notice";
import { EmailField, NewAccountFields, NewPasswordField } from "./fields";
import { Form } from "./form";
import { linkSecret } from "./link-secret";
import { signInWithPassword } from "./sign-in";

/** Makes an account through one of the three doors, and signs it in. */
export function NewAccountForm(props: {
  route: "POST /setup" | "POST /sign-up" | "POST /invitations/join";
  submitLabel: string;
}): ReactNode {
  return (
    <Form<"name" | "email" | "password">
      layout="page"
      submitLabel={props.submitLabel}
      onSubmit={async (account) => {
        await api(props.route, { ...account, secret: linkSecret() });
        await signInWithPassword(account);
      }}
    >
      <NewAccountFields />
    </Form>
  );
}

export function ForgotForm(): ReactNode {
  const [sentTo, setSentTo] = useState<string>();
  if (sentTo)
    return <Notice tone="success">If {sentTo} has an account, a link is on its way to it.</Notice>;
  return (
    <Form<"email">
      layout="page"
      submitLabel="Send a reset link"
      onSubmit={({ email }) => api("POST /password-resets", { email }).then(() => setSentTo(email))}
    >
      <EmailField />
    </Form>
  );
}

export function ResetForm(): ReactNode {
  return (
    <Form<"password">
      layout="page"
      submitLabel="Save and sign in"
      onSubmit={async ({ password }) => {
        const { email } = await api("POST /password-resets/use", {
          secret: linkSecret(),
          password,
        });
        await signInWithPassword({ email, password });
      }}
    >
      <NewPasswordField label="New password" />
    </Form>
  );
}
