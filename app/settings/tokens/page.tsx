import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SettingsPage } from "@/components/settings/settings-page";
import { TokensSection } from "@/components/settings/tokens";

export const metadata: Metadata = { title: "Tokens" };

export default function TokensPage(): ReactNode {
  return (
    <SettingsPage tab="tokens">
      <TokensSection />
    </SettingsPage>
  );
}
