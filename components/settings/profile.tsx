"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Profile } from "@/lib/access/accounts/profile";
import type { ProviderName } from "@/lib/access/accounts/providers";
import { api } from "@/lib/api/client";
import { NameField } from "../account/fields";
import { Form } from "../account/form";
import { signInWithProvider } from "../account/sign-in";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Checkbox } from "../ui/field";
import { ErrorNotice } from "../ui/notice";
import { toast, toastError } from "../ui/toast";
import { Row, Rows } from "./rows";
import { Section } from "./section";

export function ProfileSection(props: { profile: Profile; mailIsSent: boolean }): ReactNode {
  const { name, email, emailNotifications } = props.profile;
  const router = useRouter();
  return (
    <Section title="Profile" description={`You sign in as ${email}.`}>
      <Form<"name" | "mail">
        submitLabel="Save"
        onSubmit={async ({ name, mail }) => {
          await api("PATCH /profile", { name, emailNotifications: Boolean(mail) });
          toast("Profile saved");
          router.refresh();
        }}
      >
        <NameField defaultValue={name} />
        <Checkbox name="mail" defaultChecked={emailNotifications}>
          E-mail me what I have not read in my inbox
          {!props.mailIsSent && (
            <span className="block text-xs text-muted">
              This server sends no e-mail at present.
            </span>
          )}
        </Checkbox>
      </Form>
    </Section>
  );
}

export function ProvidersSection(props: {
  providers: ProviderName[];
  connected: string[];
  error: string | undefined;
}): ReactNode {
  return (
    <Section title="Sign-in providers" description="Connect one to sign in without a password.">
      <ErrorNotice error={props.error} />
      <Rows>
        {props.providers.map(({ id, name }) => (
          <Row key={id} title={name}>
            {props.connected.includes(id) ? (
              <Badge tone="success">Connected</Badge>
            ) : (
              <Button
                size="small"
                onClick={() => signInWithProvider(id, "/settings/profile").catch(toastError)}
              >
                Connect
              </Button>
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
