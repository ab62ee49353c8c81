import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { NewAccountForm } from "@/components/account/entry-forms";
import { ProviderButtons } from "@/components/account/provider-buttons";
import { CardPage } from "@/components/ui/card-page";
import { providerNames } from "@/lib/access/accounts/providers";
import { isSignUpOpen } from "@/lib/access/accounts/sign-up";

export const metadata: Metadata = { title: "Create an account" };

export default async function SignUpPage(): Promise<ReactNode> {
  if (!(await isSignUpOpen())) redirect("/login");
  return (
    <CardPage
      title="Create an account"
      description="You get a workspace of your own. To join a team’s, open its invitation instead."
    >
      <ProviderButtons providers={providerNames()} />
      <NewAccountForm route="POST /sign-up" submitLabel="Create account" />
    </CardPage>
  );
}
