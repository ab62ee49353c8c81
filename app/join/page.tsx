import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Join } from "@/components/account/join";
import { providerNames } from "@/lib/access/accounts/providers";
import { currentActor } from "@/lib/access/page-actor";

export const metadata: Metadata = { title: "Join" };

export default async function JoinPage(): Promise<ReactNode> {
  const actor = await currentActor();
  const signedInAs = actor?.kind === "user" ? actor.name : undefined;
  return <Join providers={providerNames()} signedInAs={signedInAs} />;
}
