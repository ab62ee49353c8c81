"use client";

import type { ReactNode } from "react";
import type { ProviderName } from "@/lib/access/accounts/providers";
import { api } from "@/lib/api/client";
import { CardPage } from "../ui/card-page";
import { useQuery } from "../ui/use-query";
import { goToDestination } from "./destination";
import { NewAccountForm } from "./entry-forms";
import { Form } from "./form";
import { LinkPending } from "./link-pending";
import { useLinkSecret } from "./link-secret";
import { ProviderButtons } from "./provider-buttons";
import { ROLES } from "./roles";
import { openWorkspace } from "./workspace-switch";

interface JoinProps {
  providers: ProviderName[];
  signedInAs: string | undefined;
}

export function Join(props: JoinProps): ReactNode {
  const secret = useLinkSecret();
  if (secret === undefined) return <LinkPending title="Your invitation" />;
  return <Invitation {...props} secret={secret} />;
}

function Invitation({ secret, providers, signedInAs }: JoinProps & { secret: string }): ReactNode {
  const { data, error } = useQuery("POST /invitations/preview", { secret });
  if (!data) return <LinkPending title="Your invitation" error={error} />;
  return (
    <CardPage
      title={`Join ${data.workspace}`}
      description={`You will be able to ${ROLES[data.role].can}.`}
    >
      {signedInAs ? (
        <Form
          layout="page"
          submitLabel="Join"
          onSubmit={async () => {
            await openWorkspace((await api("POST /invitations/accept", { secret })).id);
            await goToDestination();
          }}
        >
          <p>
            You are signed in as <strong className="font-medium">{signedInAs}</strong>. If this link
            is for someone else, send it to them or open it in a private window.
          </p>
        </Form>
      ) : (
        <>
          <ProviderButtons providers={providers} />
          <NewAccountForm route="POST /invitations/join" submitLabel="Join" />
          <p className="text-[13px] text-muted">
            Have an account here already? Give its address and password.
          </p>
        </>
      )}
    </CardPage>
  );
}
