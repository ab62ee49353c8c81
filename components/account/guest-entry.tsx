"use client";

import { type ReactNode, useEffect, useState } from "react";
import { api } from "@/lib/api/client";
import { messageOf } from "@/lib/model/problem";
import { CardPage } from "../ui/card-page";
import { useQuery } from "../ui/use-query";
import { NameField } from "./fields";
import { Form } from "./form";
import { LinkPending } from "./link-pending";
import { useLinkSecret } from "./link-secret";

export function GuestEntry(): ReactNode {
  const secret = useLinkSecret();
  return secret === undefined ? <LinkPending title="Guest link" /> : <Welcome secret={secret} />;
}

async function enter(secret: string, name: string): Promise<void> {
  const { reviewId } = await api("POST /guests", { secret, name });
  location.replace(`/r/${reviewId}`);
}

function Welcome({ secret }: { secret: string }): ReactNode {
  const { data, error } = useQuery("POST /guests/preview", { secret });
  const [failure, setFailure] = useState<string>();

  // Members and returning guests have nothing to fill in.
  useEffect(() => {
    if (data?.member) location.replace(`/r/${data.reviewId}`);
    else if (data?.knownAs)
      enter(secret, data.knownAs).catch((cause: unknown) => setFailure(messageOf(cause)));
  }, [data, secret]);

  if (!data || data.member || data.knownAs)
    return <LinkPending title="Guest link" error={error ?? failure} />;
  return (
    <CardPage
      title={data.title}
      description={`You are invited to ${data.canComment ? "comment on" : "read"} this review as a guest. You need no account, only a name for the others to see.`}
    >
      <Form<"name">
        layout="page"
        submitLabel="Open the review"
        onSubmit={({ name }) => enter(secret, name)}
      >
        <NameField />
      </Form>
    </CardPage>
  );
}
