import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ProfileSection, ProvidersSection } from "@/components/settings/profile";
import { SecuritySections } from "@/components/settings/security";
import { SettingsPage } from "@/components/settings/settings-page";
import { readProfile } from "@/lib/access/accounts/profile";
import { providerNames } from "@/lib/access/accounts/providers";
import { explainRefusal } from "@/lib/access/accounts/refusals";
import { requireUser } from "@/lib/access/page-actor";
import { canSendMail } from "@/lib/notify/mailer";

export const metadata: Metadata = { title: "Profile" };

export default async function ProfilePage(props: {
  searchParams: Promise<{ error?: string }>;
}): Promise<ReactNode> {
  const { error } = await props.searchParams;
  const profile = await readProfile(await requireUser("/settings/profile"));
  const providers = providerNames();
  return (
    <SettingsPage tab="profile">
      <ProfileSection profile={profile} mailIsSent={canSendMail()} />
      {providers.length > 0 && (
        <ProvidersSection
          providers={providers}
          connected={profile.providers}
          error={error && explainRefusal(error)}
        />
      )}
      <SecuritySections hasPassword={profile.hasPassword} />
    </SettingsPage>
  );
}
