import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PeopleSections } from "@/components/settings/people";
import { SettingsPage } from "@/components/settings/settings-page";
import { requireUser } from "@/lib/access/page-actor";

export const metadata: Metadata = { title: "People" };

export default async function PeoplePage(): Promise<ReactNode> {
  const { userId } = await requireUser("/settings/people");
  return (
    <SettingsPage tab="people">
      <PeopleSections myId={userId} />
    </SettingsPage>
  );
}
