import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LoginForm, Onward } from "@/components/account/login-form";
import { ProviderButtons } from "@/components/account/provider-buttons";
import { TextLink } from "@/components/account/text-link";
import { HashImport } from "@/components/interchange/hash-import";
import { CardPage } from "@/components/ui/card-page";
import { Notice } from "@/components/ui/notice";
import { providerNames } from "@/lib/access/accounts/providers";
import { explainRefusal } from "@/lib/access/accounts/refusals";
import { isSignUpOpen } from "@/lib/access/accounts/sign-up";
import { isSetUp } from "@/lib/access/bootstrap";
import { currentActor } from "@/lib/access/page-actor";
import { returnPath } from "@/lib/access/return-path";

export const metadata: Metadata = { title: "Sign in" };

export default async function LoginPage(props: {
  searchParams: Promise<{ next?: unknown; error?: string }>;
}): Promise<ReactNode> {
  const { next: asked, error } = await props.searchParams;
  const next = returnPath(asked);
  if ((await currentActor())?.kind === "user")
    return (
      <CardPage title="Planroom">
        <Onward next={next} />
      </CardPage>
    );
  return (
    <CardPage title="Sign in to Planroom">
      {!(await isSetUp()) && (
        <Notice tone="accent">
          This server has no accounts yet. Open the set-up link that it printed when it started.
        </Notice>
      )}
      {next === "/" && <HashImport />}
      <ProviderButtons providers={providerNames()} />
      <LoginForm next={next} error={error && explainRefusal(error)} />
      <div className="flex justify-between text-[13px]">
        <TextLink href="/forgot">Can’t sign in?</TextLink>
        {(await isSignUpOpen()) && <TextLink href="/signup">Create an account</TextLink>}
      </div>
    </CardPage>
  );
}
