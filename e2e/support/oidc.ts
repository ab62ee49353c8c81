import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

/** A real OpenID provider on loopback. It asks nothing, and vouches for whoever `person` is. */
export async function startOidcProvider(planroomUrl: string) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const client = { client_id: "planroom", client_secret: "a test client secret" };
  const oidc = {
    person: { sub: "", name: "", email: "", email_verified: true },
    env: {
      AUTH_OIDC_ISSUER: `http://127.0.0.1:${server.address().port}`,
      AUTH_OIDC_ID: client.client_id,
      AUTH_OIDC_SECRET: client.client_secret,
      AUTH_OIDC_NAME: "Company ID",
    },
    close: () => server.close().closeAllConnections(),
  };

  const provider = new Provider(oidc.env.AUTH_OIDC_ISSUER, {
    clients: [{ ...client, redirect_uris: [`${planroomUrl}/api/auth/callback/oidc`] }],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, accountId) => ({ accountId, claims: () => oidc.person }),
  });
  const answer = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return answer(request, response);
    const accountId = oidc.person.sub;
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email profile");
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });
  return oidc;
}
