import type { ReactNode } from "react";
import { readProfile } from "@/lib/access/accounts/profile";
import { isSignUpOpen } from "@/lib/access/accounts/sign-up";
import { requireUser } from "@/lib/access/page-actor";
import { AccountControls } from "./account-controls";

/** The right end of the top bar: inviting, workspaces, settings and signing out. */
export async function AccountMenu(): Promise<ReactNode> {
  const profile = await readProfile(await requireUser("/"));
  const canCreate = profile.operator || (await isSignUpOpen());
  return <AccountControls profile={profile} canCreateWorkspace={canCreate} />;
}
