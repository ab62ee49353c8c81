import { z } from "zod";
import { originOf } from "@/lib/access/origin";
import type { IssuedLink } from "@/lib/access/workspaces/invitations";
import { Id } from "@/lib/model/fields";

export const Nothing = z.object({});
export const ById = z.object({ id: Id });
export const Moment = z.iso.datetime();

/** Spread into a route that answers 204. */
export const noContent = { output: z.void(), statuses: [204] as [number] };

export const Days = z.number().positive().max(365);

/** Shown once: only the hash of its secret is kept. */
export const Link = z.object({ id: Id, url: z.string(), expiresAt: Moment });

export function toLink(
  { id, path, expiresAt }: IssuedLink,
  request: Request,
): z.infer<typeof Link> {
  return { id, url: originOf(request.headers) + path, expiresAt: expiresAt.toISOString() };
}
