"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/lib/api/client";
import { NewPasswordField } from "../account/fields";
import { Form } from "../account/form";
import { Badge } from "../ui/badge";
import { TextField } from "../ui/field";
import { timeAgo } from "../ui/time";
import { toast } from "../ui/toast";
import { useQuery } from "../ui/use-query";
import { RemoveButton, Row, Rows } from "./rows";
import { Loaded, Section } from "./section";

export function SecuritySections({ hasPassword }: { hasPassword: boolean }): ReactNode {
  const devices = useQuery("GET /sign-ins", {});
  const router = useRouter();
  return (
    <>
      <Section title="Password" description="A new password signs out your other devices.">
        <Form<"currentPassword" | "password">
          submitLabel={hasPassword ? "Change password" : "Set a password"}
          onSubmit={async (fields, form) => {
            await api("PUT /profile/password", fields);
            form.reset();
            toast("Password saved");
            devices.reload();
            router.refresh();
          }}
        >
          <div className="grid gap-4 sm:grid-cols-2">
            {hasPassword && (
              <TextField
                label="Current password"
                name="currentPassword"
                type="password"
                autoComplete="current-password"
                required
              />
            )}
            <NewPasswordField label="New password" />
          </div>
        </Form>
      </Section>
      <Section title="Signed-in devices">
        <Loaded query={devices}>
          {({ signIns }) => (
            <Rows>
              {signIns.map(({ id, device, address, lastUsedAt, current }) => (
                <Row
                  key={id}
                  title={device}
                  detail={`${address} · Last used ${timeAgo(lastUsedAt)}`}
                >
                  {current ? (
                    <Badge tone="accent">This device</Badge>
                  ) : (
                    <RemoveButton
                      label="Sign out"
                      title={`Sign out ${device}?`}
                      onConfirm={() => api("DELETE /sign-ins/:id", { id }).then(devices.reload)}
                    >
                      Its open reviews close at once.
                    </RemoveButton>
                  )}
                </Row>
              ))}
            </Rows>
          )}
        </Loaded>
      </Section>
    </>
  );
}
