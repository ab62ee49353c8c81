import { z } from "zod";
import sql, { type Sql } from "sql-template-tag";
import { query } from "@/lib/db/query";
import type { Actor } from "@/lib/access/actor";
import { authorizeWorkspace, visibleReviewsSql } from "@/lib/access/policy";
import { NOT_BINNED } from "./conditions";

const MAX_CHOICES = 500;

/** What the list can be filtered by: the most used, in alphabetical order. */
export const Facets = z.object({ projects: z.array(z.string()), tags: z.array(z.string()) });
export type Facets = z.infer<typeof Facets>;

export async function getFacets(actor: Actor): Promise<Facets> {
  await authorizeWorkspace(actor, "list-reviews");
  const visible = sql`${visibleReviewsSql(actor)} AND ${NOT_BINNED}`;
  return {
    projects: await valuesInUse(sql`r.project`, visible),
    tags: await valuesInUse(sql`unnest(r.tags)`, visible),
  };
}

async function valuesInUse(column: Sql, where: Sql): Promise<string[]> {
  const rows = await query<{ value: string }>(sql`
    SELECT value FROM (SELECT ${column} AS value FROM "Review" r WHERE ${where}) used
    WHERE value <> '' GROUP BY value ORDER BY count(*) DESC, value LIMIT ${MAX_CHOICES}`);
  return rows.map(({ value }) => value).sort(new Intl.Collator("en").compare);
}
