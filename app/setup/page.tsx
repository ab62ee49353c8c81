import type { Metadata } from "next";
import type { ReactNode } from "react";
import { NewAccountForm } from "@/components/account/entry-forms";
import { TextLink } from "@/components/account/text-link";
import { CardPage } from "@/components/ui/card-page";
import { isSetUp } from "@/lib/access/bootstrap";

export const metadata: Metadata = { title: "Set up" };

export default async function SetupPage(): Promise<ReactNode> {
  if (await isSetUp())
    return (
      <CardPage title="Planroom is set up already" description="The set-up link works only once.">
        <TextLink href="/">Go to Planroom</TextLink>
      </CardPage>
    );
  return (
    <CardPage
      title="Set up Planroom"
      description="This first account runs the server and gets a workspace. Everyone else joins by invitation."
    >
      <NewAccountForm route="POST /setup" submitLabel="Create account" />
    </CardPage>
  );
}
