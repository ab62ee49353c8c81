"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api, type OutputOf } from "@/lib/api/client";
import { Form } from "../account/form";
import { Field, Textarea, TextField } from "../ui/field";
import { Notice } from "../ui/notice";
import { toast } from "../ui/toast";
import { useQuery } from "../ui/use-query";
import { DefaultReviewersSection } from "./default-reviewers";
import { Loaded, Section } from "./section";
import { WebhooksSection } from "./webhooks";

export function WorkspaceSections(): ReactNode {
  return (
    <Loaded query={useQuery("GET /workspace", {})}>
      {(workspace) =>
        workspace.role === "admin" ? (
          <>
            <Section title="Workspace">
              <SettingsForm workspace={workspace} />
            </Section>
            <DefaultReviewersSection />
            <WebhooksSection />
          </>
        ) : (
          <Section title={workspace.name}>
            <Notice>Only admins change the workspace’s settings. People shows who they are.</Notice>
          </Section>
        )
      }
    </Loaded>
  );
}

function split(text: string, separator: RegExp): string[] {
  return text.split(separator).filter((item) => item.trim());
}

function SettingsForm({ workspace }: { workspace: OutputOf<"GET /workspace"> }): ReactNode {
  const router = useRouter();
  return (
    <Form<"name" | "approvals" | "labels" | "domains">
      submitLabel="Save"
      onSubmit={async ({ name, approvals, labels, domains }) => {
        await api("PATCH /workspace", {
          name,
          requiredApprovals: Number(approvals),
          labels: split(labels, /\n/),
          domains: split(domains, /[\s,;]/),
        });
        toast("Workspace saved");
        router.refresh();
      }}
    >
      <TextField label="Workspace name" name="name" defaultValue={workspace.name} required />
      <TextField
        label="Required approvals"
        hint="From people other than a review’s owner. With fewer, nothing is approved."
        name="approvals"
        type="number"
        min={0}
        max={20}
        required
        defaultValue={workspace.requiredApprovals}
        className="max-w-24"
      />
      <Field label="Labels" hint="One-click comments, one a line.">
        {(control) => (
          <Textarea
            {...control}
            name="labels"
            rows={4}
            defaultValue={workspace.labels.join("\n")}
          />
        )}
      </Field>
      <TextField
        label="Admitted e-mail domains"
        hint="Whoever a sign-in provider verifies at one of these joins as a member, with no invitation."
        name="domains"
        placeholder="example.com"
        defaultValue={workspace.domains.join(", ")}
      />
    </Form>
  );
}
