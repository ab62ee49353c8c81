import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { ServerSections } from "@/components/settings/server";
import { SettingsPage } from "@/components/settings/settings-page";
import { isSignUpOpen } from "@/lib/access/accounts/sign-up";
import { requireUser } from "@/lib/access/page-actor";

export const metadata: Metadata = { title: "Server" };

export default async function ServerPage(): Promise<ReactNode> {
  if (!(await requireUser("/settings/server")).operator) notFound();
  return (
    <SettingsPage tab="server">
      <ServerSections signUpOpen={await isSignUpOpen()} />
    </SettingsPage>
  );
}
