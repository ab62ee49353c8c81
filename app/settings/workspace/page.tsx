import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SettingsPage } from "@/components/settings/settings-page";
import { WorkspaceSections } from "@/components/settings/workspace";

export const metadata: Metadata = { title: "Workspace" };

export default function WorkspacePage(): ReactNode {
  return (
    <SettingsPage tab="workspace">
      <WorkspaceSections />
    </SettingsPage>
  );
}
