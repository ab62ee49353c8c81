import { z } from "zod";
import {
  answerDeviceLogin,
  claimDeviceLogin,
  findDeviceLogin,
  startDeviceLogin,
} from "@/lib/access/device-login";
import { Name, Secret } from "@/lib/access/fields";
import { LIFETIMES } from "@/lib/access/lifetimes";
import { addressOf, originOf } from "@/lib/access/origin";
import { createToken, listTokens, revokeToken } from "@/lib/access/tokens";
import { Id } from "@/lib/model/fields";
import { openRoute, route } from "../../route";
import { ById, Moment, noContent, Nothing } from "./shapes";

const TokenKind = z.enum(["personal", "agent"]);
const ByUserCode = z.object({ userCode: z.string().max(40) });

export const tokenRoutes = {
  "POST /tokens": route({
    summary: "Make a token for this workspace. It is shown only here",
    input: z.object({ name: Name, kind: TokenKind }),
    output: z.object({ id: Id, token: z.string() }),
    statuses: [201],
    run: (input, { actor }) => createToken(actor, input),
  }),

  "GET /tokens": route({
    summary: "List your tokens for this workspace",
    input: Nothing,
    output: z.object({
      tokens: z.array(
        z.object({
          id: Id,
          name: z.string(),
          kind: TokenKind,
          createdAt: Moment,
          lastUsedAt: Moment.nullable(),
        }),
      ),
    }),
    run: async (_, { actor }) => ({
      tokens: (await listTokens(actor)).map(({ id, name, kind, createdAt, lastUsedAt }) => ({
        id,
        name,
        kind,
        createdAt: createdAt.toISOString(),
        lastUsedAt: lastUsedAt?.toISOString() ?? null,
      })),
    }),
  }),

  "DELETE /tokens/:id": route({
    summary: "Revoke one of your tokens",
    input: ById,
    ...noContent,
    run: ({ id }, { actor }) => revokeToken(actor, id),
  }),

  "POST /device-logins": openRoute({
    summary: "Start a login that someone confirms in a browser",
    input: z.object({ name: Name }),
    output: z.object({
      deviceCode: z.string(),
      userCode: z.string(),
      url: z.string(),
      interval: z.number().describe("Seconds to wait between claims"),
      expiresIn: z.number().describe("Seconds"),
    }),
    statuses: [201],
    async run({ name }, { request: { headers } }) {
      const codes = await startDeviceLogin(name, addressOf(headers));
      const url = `${originOf(headers)}/device?code=${codes.userCode}`;
      return { ...codes, url, interval: 1, expiresIn: LIFETIMES.deviceLogin / 1000 };
    },
  }),

  "POST /device-logins/claim": openRoute({
    summary: "Collect a confirmed login's agent token; 204 until it is confirmed",
    input: z.object({ deviceCode: Secret }),
    output: z.object({ token: z.string(), user: z.string(), workspace: z.string() }).nullable(),
    statuses: [200, 204],
    async run({ deviceCode }, { reply }) {
      const login = await claimDeviceLogin(deviceCode);
      if (!login) reply.status = 204;
      return login;
    },
  }),

  "GET /device-logins/:userCode": route({
    summary: "Say what is asking to log in with this code",
    input: ByUserCode,
    output: z.object({ name: z.string(), address: z.string() }),
    async run({ userCode }, { actor, request }) {
      const { name, address } = await findDeviceLogin(actor, userCode, addressOf(request.headers));
      return { name, address };
    },
  }),

  "PUT /device-logins/:userCode": route({
    summary: "Confirm or decline a login",
    input: ByUserCode.extend({ approve: z.boolean() }),
    ...noContent,
    run: (input, { actor, request }) => answerDeviceLogin(actor, input, addressOf(request.headers)),
  }),
};
