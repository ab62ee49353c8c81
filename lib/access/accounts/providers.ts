/** The sign-in providers that the environment turns on, and what each says about a person. */
import type { Account, Profile } from "next-auth";
import type { OAuthConfig } from "next-auth/providers";
import GitHub from "next-auth/providers/github";
import Google from "next-auth/providers/google";
import { LIMITS } from "@/lib/model/limits";
import { config } from "@/lib/runtime/config";
import { Email, Name } from "../fields";
import type { Vouched } from "./provider-sign-in";

export interface ProviderName {
  id: string;
  name: string;
}

export function oauthProviders(): OAuthConfig<Profile>[] {
  const env = config();
  const client = (name: "GITHUB" | "GOOGLE" | "OIDC") => ({
    clientId: env[`AUTH_${name}_ID`],
    clientSecret: env[`AUTH_${name}_SECRET`],
    checks: ["pkce" as const, "state" as const],
  });
  const providers = [
    env.AUTH_GITHUB_ID && GitHub(client("GITHUB")),
    env.AUTH_GOOGLE_ID && Google(client("GOOGLE")),
    env.AUTH_OIDC_ISSUER && {
      ...client("OIDC"),
      id: "oidc",
      type: "oidc",
      name: env.AUTH_OIDC_NAME ?? "single sign-on",
      issuer: env.AUTH_OIDC_ISSUER,
      // Many providers keep the address out of the ID token, so ask the user-info endpoint.
      idToken: false,
    },
  ];
  return providers.filter(Boolean) as OAuthConfig<Profile>[];
}

export function providerNames(): ProviderName[] {
  return oauthProviders().map(({ id, name }) => ({ id, name }));
}

export async function vouchedBy(account: Account, profile: Profile): Promise<Vouched> {
  const claim =
    account.provider === "github"
      ? await primaryGitHubEmail(account)
      : { email: profile.email, verified: profile.email_verified === true };
  const email = Email.safeParse(claim?.email).data;
  const name = Name.safeParse(profile.name ?? profile.login).data;
  // A subject is unique only within its issuer, and an operator may change the issuer.
  const issuer = account.provider === "oidc" ? `${config().AUTH_OIDC_ISSUER} ` : "";
  return {
    provider: account.provider,
    subject: issuer + account.providerAccountId,
    name: name ?? email?.split("@")[0]?.slice(0, LIMITS.nameLength) ?? "Unnamed",
    email,
    verified: claim?.verified ?? false,
  };
}

interface GitHubEmail {
  email: string;
  primary: boolean;
  verified: boolean;
}

/** A GitHub profile does not say whether its address is verified. */
async function primaryGitHubEmail(account: Account): Promise<GitHubEmail | undefined> {
  const response = await fetch("https://api.github.com/user/emails", {
    headers: { authorization: `Bearer ${account.access_token}`, "user-agent": "Planroom" },
    signal: AbortSignal.timeout(10_000),
  });
  if (!response.ok) return undefined;
  return ((await response.json()) as GitHubEmail[]).find(({ primary }) => primary);
}
