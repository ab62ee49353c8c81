/** Which reviews match a query, as conditions for the list. */
import type { Actor } from "@/lib/access/actor";
import { Prisma } from "@/lib/db/generated/client";
import { bitsOf } from "./signature";
import { termsOf } from "./words";

/** More bits than this rule out next to nothing more. */
const MAX_BITS = 96;

export interface Search {
  query: string;
  terms: string[];
  /** The blocks that the caller may search, as a condition on `"SearchBlock" b`. */
  readable: Prisma.Sql;
}

export function searchFor(actor: Actor, query: string): Search {
  const readable =
    actor.kind === "agent" ? Prisma.sql`b.source <> 'guestComments'` : Prisma.sql`true`;
  return { query, terms: termsOf(query), readable };
}

/** A quick condition on `"SearchIndex" i` that all matching reviews pass, and few others. */
export function mayMatchSql({ terms }: Search): Prisma.Sql {
  if (terms.length === 0) return Prisma.sql`false`;
  const tests = bitsOf(terms)
    .slice(0, MAX_BITS)
    .map((bit) => Prisma.sql`get_bit(i.signature, ${bit}::int) = 1`);
  // As one opaque test: the planner would multiply its guesses for each bit, and expect no rows.
  return Prisma.sql`coalesce(${Prisma.join(tests, " AND ")}, false)`;
}

/** The exact condition. Scalar subqueries run a review at a time, so they stop with a full page. */
export function matchesSql({ terms, readable }: Search): Prisma.Sql {
  const tests = terms.map(
    (term) => Prisma.sql`(SELECT true FROM "SearchBlock" b
      WHERE b."reviewId" = r.id AND ${readable} AND strpos(b.words, ${term}) > 0 LIMIT 1)`,
  );
  return Prisma.join([Prisma.sql`true`, ...tests], " AND ");
}
