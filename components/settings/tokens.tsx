"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client";
import { Form } from "../account/form";
import { Badge } from "../ui/badge";
import { CopyField } from "../ui/copy-button";
import { Field, Select, TextField } from "../ui/field";
import { Notice } from "../ui/notice";
import { timeAgo } from "../ui/time";
import { useQuery } from "../ui/use-query";
import { RemoveButton, Row, Rows } from "./rows";
import { Loaded, Section } from "./section";

export function TokensSection(): ReactNode {
  const query = useQuery("GET /tokens", {});
  const [made, setMade] = useState<{ id: string; token: string }>();
  return (
    <Section
      title="API tokens"
      description="A token works in this workspace only. An agent token submits, reads and comments for you, and can never give a verdict. A personal token acts as you."
    >
      <Form<"name" | "kind">
        layout="row"
        submitLabel="Create token"
        onSubmit={async ({ name, kind }, form) => {
          setMade(await api("POST /tokens", { name, kind: kind as "agent" | "personal" }));
          form.reset();
          query.reload();
        }}
      >
        <TextField
          label="Token name"
          name="name"
          placeholder="Claude Code"
          autoComplete="off"
          required
        />
        <Field label="Kind">
          {(control) => (
            <Select {...control} name="kind">
              <option value="agent">Agent</option>
              <option value="personal">Personal</option>
            </Select>
          )}
        </Field>
      </Form>
      <Loaded query={query}>
        {({ tokens }) => (
          <>
            {made && tokens.some(({ id }) => id === made.id) && (
              <div className="flex flex-col gap-2">
                <Notice tone="success">Copy the token now. It is not shown again.</Notice>
                <CopyField label="New token" value={made.token} />
              </div>
            )}
            <Rows empty="No tokens yet. Create one here, or run “planroom login” in a terminal.">
              {tokens.map(({ id, name, kind, createdAt, lastUsedAt }) => (
                <Row
                  key={id}
                  title={
                    <>
                      {name} <Badge>{kind === "agent" ? "Agent" : "Personal"}</Badge>
                    </>
                  }
                  detail={`Created ${timeAgo(createdAt)} · ${lastUsedAt ? `Last used ${timeAgo(lastUsedAt)}` : "Never used"}`}
                >
                  <RemoveButton
                    label="Revoke"
                    title={`Revoke ${name}?`}
                    onConfirm={() => api("DELETE /tokens/:id", { id }).then(query.reload)}
                  >
                    Whatever uses this token loses access at once.
                  </RemoveButton>
                </Row>
              ))}
            </Rows>
          </>
        )}
      </Loaded>
    </Section>
  );
}
