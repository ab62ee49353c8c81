import type { ReactNode } from "react";
import { api } from "@/lib/api/client";
import { Form } from "../account/form";
import { TextField } from "../ui/field";
import { timeAgo } from "../ui/time";
import { useQuery } from "../ui/use-query";
import { RemoveButton, Row, Rows } from "./rows";
import { Loaded, Section } from "./section";

export function WebhooksSection(): ReactNode {
  const query = useQuery("GET /webhooks", {});
  return (
    <Section
      title="Webhooks"
      description="Each gets a message when a review is requested or decided, unless the review is restricted."
    >
      <Loaded query={query}>
        {({ webhooks }) => (
          <Rows empty="None. Paste the address of a Slack incoming webhook below.">
            {webhooks.map(({ id, host, lastDeliveredAt, lastError }) => (
              <Row
                key={id}
                title={host}
                detail={
                  lastError ? (
                    <span className="text-danger">The last attempt failed: {lastError}</span>
                  ) : lastDeliveredAt ? (
                    `Last delivered ${timeAgo(lastDeliveredAt)}`
                  ) : (
                    "Nothing sent yet"
                  )
                }
              >
                <RemoveButton
                  label="Remove"
                  title={`Remove the webhook at ${host}?`}
                  onConfirm={() => api("DELETE /webhooks/:id", { id }).then(query.reload)}
                >
                  Messages that still wait for it are dropped.
                </RemoveButton>
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
      <Form<"url">
        layout="row"
        submitLabel="Add webhook"
        onSubmit={async ({ url }, form) => {
          await api("POST /webhooks", { url });
          form.reset();
          query.reload();
        }}
      >
        <TextField label="Webhook address" name="url" type="url" autoComplete="off" required />
      </Form>
    </Section>
  );
}
