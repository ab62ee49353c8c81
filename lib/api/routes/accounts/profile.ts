import { z } from "zod";
import { changePassword, readProfile, updateProfile } from "@/lib/access/accounts/profile";
import { listSignIns, signOutDevice } from "@/lib/access/accounts/sign-ins";
import { whoAmI } from "@/lib/access/accounts/who-am-i";
import { Name, NewPassword, Password, RoleName } from "@/lib/access/fields";
import { addressOf, REACHES, reachOf } from "@/lib/access/origin";
import { Id } from "@/lib/model/fields";
import { route } from "../../route";
import { ById, Moment, noContent, Nothing } from "./shapes";

const Membership = z.object({ id: Id, name: z.string(), role: RoleName });

export const profileRoutes = {
  "GET /me": route({
    summary: "Say who the caller is, and in which workspace",
    input: Nothing,
    output: z.object({
      id: Id,
      kind: z.enum(["user", "agent", "guest"]),
      name: z.string(),
      workspace: Membership.nullable(),
      reach: z.enum(REACHES).describe("Whether other machines can open this server's links"),
    }),
    run: async (_, { actor, request }) => ({
      ...(await whoAmI(actor)),
      reach: reachOf(request.headers),
    }),
  }),

  "GET /profile": route({
    summary: "Read your profile and list your workspaces",
    input: Nothing,
    output: z.object({
      id: Id,
      name: z.string(),
      email: z.string(),
      operator: z.boolean(),
      emailNotifications: z.boolean(),
      hasPassword: z.boolean(),
      providers: z.array(z.string()),
      workspaces: z.array(Membership.extend({ current: z.boolean() })),
    }),
    run: (_, { actor }) => readProfile(actor),
  }),

  "PATCH /profile": route({
    summary: "Change your name, or whether you get e-mail",
    input: z.object({ name: Name.optional(), emailNotifications: z.boolean().optional() }),
    ...noContent,
    run: (changes, { actor }) => updateProfile(actor, changes),
  }),

  "PUT /profile/password": route({
    summary: "Change your password, and sign out your other devices",
    input: z.object({ currentPassword: Password.optional(), password: NewPassword }),
    ...noContent,
    run: (input, { actor, request }) => changePassword(actor, input, addressOf(request.headers)),
  }),

  "GET /sign-ins": route({
    summary: "List your signed-in devices",
    input: Nothing,
    output: z.object({
      signIns: z.array(
        z.object({
          id: Id,
          device: z.string(),
          address: z.string(),
          lastUsedAt: Moment,
          current: z.boolean(),
        }),
      ),
    }),
    run: async (_, { actor }) => ({
      signIns: (await listSignIns(actor)).map(({ id, device, address, lastUsedAt, current }) => ({
        id,
        device,
        address,
        lastUsedAt: lastUsedAt.toISOString(),
        current,
      })),
    }),
  }),

  "DELETE /sign-ins/:id": route({
    summary: "Sign out one of your devices",
    input: ById,
    ...noContent,
    run: ({ id }, { actor }) => signOutDevice(actor, id),
  }),
};
