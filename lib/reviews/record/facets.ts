import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { authorizeWorkspace, visibleReviewsSql } from "@/lib/access/policy";
import { Prisma } from "@/lib/db/generated/client";
import { NOT_BINNED } from "./conditions";
import { select } from "./select";

const MAX_CHOICES = 500;

/** What the list can be filtered by: the most used, in alphabetical order. */
export const Facets = z.object({ projects: z.array(z.string()), tags: z.array(z.string()) });
export type Facets = z.infer<typeof Facets>;

export async function getFacets(actor: Actor): Promise<Facets> {
  await authorizeWorkspace(actor, "list-reviews");
  const visible = Prisma.sql`${visibleReviewsSql(actor)} AND ${NOT_BINNED}`;
  return {
    projects: await valuesInUse(Prisma.sql`r.project`, visible),
    tags: await valuesInUse(Prisma.sql`unnest(r.tags)`, visible),
  };
}

async function valuesInUse(column: Prisma.Sql, where: Prisma.Sql): Promise<string[]> {
  const rows = await select<{ value: string }>(Prisma.sql`
    SELECT value FROM (SELECT ${column} AS value FROM "Review" r WHERE ${where}) used
    WHERE value <> '' GROUP BY value ORDER BY count(*) DESC, value LIMIT ${MAX_CHOICES}`);
  return rows.map(({ value }) => value).sort(new Intl.Collator("en").compare);
}
