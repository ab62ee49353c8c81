/** Where a search matched in each review. Snippets come from the text itself, never the index. */
import sql, { join } from "sql-template-tag";
import { query } from "@/lib/db/query";
import type { Hit } from "../listed-review";
import type { VersionPlace } from "./blocks";
import { bySource, type Comment, commentsSql } from "./comments";
import type { Search } from "./search";
import { bestMatch, snippetAround } from "./snippet";
import { findTerms } from "./words";

type BestBlock = { reviewId: string } & (
  | { source: "version"; version: number; place: VersionPlace; stretch: string | null }
  | { source: "comments" | "guestComments"; comments: Comment[] | null }
);

/** By review id. A review that matched by its title alone has none. */
export async function findHits(
  search: Search,
  reviewIds: string[],
  origin: string,
): Promise<Map<string, Hit>> {
  const hits = new Map<string, Hit>();
  if (reviewIds.length === 0) return hits;
  for (const block of await bestBlocks(search, reviewIds)) {
    const url = `${origin}/r/${block.reviewId}`;
    const hit =
      block.source === "version"
        ? versionHit(search, url, block.version, block.place, block.stretch ?? "")
        : commentHit(
            search,
            url,
            (await bySource(block.reviewId, block.comments ?? []))[block.source],
          );
    if (hit) hits.set(block.reviewId, hit);
  }
  return hits;
}

/** The block with the most terms; among equals the newest version, comments, older versions. */
function bestBlocks({ terms, readable }: Search, reviewIds: string[]): Promise<BestBlock[]> {
  const found = terms.map((term) => sql`(strpos(b.words, ${term}) > 0)::int`);
  const comments = commentsSql(
    sql`e."reviewId" = r.id AND e.id BETWEEN b.place->>'first' AND b.place->>'last'`,
  );
  // `left` spares decompressing the rest of a large diff, but is slow to count far into one.
  return query(sql`
    SELECT r.id AS "reviewId", b.source::text, b.version, b.place,
      (SELECT convert_from(substring(convert_to(
            CASE WHEN b.till < 1e6 THEN left(v.content, b.till) ELSE v.content END, 'UTF8')
          FROM b.skip + 1 FOR b.till - b.skip), 'UTF8')
        FROM "Version" v WHERE v."reviewId" = r.id AND v.number = b.version AND v."erasedAt" IS NULL
      ) AS stretch,
      (SELECT json_agg(c) FROM (${comments}) c) AS comments
    FROM "Review" r, LATERAL (
      SELECT b.source, b.version, b.place, ${join(found, " + ")} AS found,
        (b.place->>'byteStart')::int AS skip, (b.place->>'byteEnd')::int AS till
      FROM "SearchBlock" b WHERE b."reviewId" = r.id AND b.source <> 'title' AND ${readable}
      ORDER BY found DESC, coalesce(b.version, r.version - 0.5) DESC, b.ordinal LIMIT 1
    ) b
    WHERE r.id = ANY(${reviewIds}) AND b.found > 0`);
}

function versionHit(
  { query, terms }: Search,
  url: string,
  version: number,
  place: VersionPlace,
  stretch: string,
): Hit | undefined {
  const match = bestMatch(stretch, query, terms);
  if (!match) return undefined;
  const [start, end] = [place.start + match.start, place.start + match.end];
  const snippet = snippetAround(stretch, match);
  return {
    in: "version",
    version,
    start,
    end,
    snippet,
    url: `${url}?v=${version}&at=${start}-${end}`,
  };
}

function commentHit({ query, terms }: Search, url: string, comments: Comment[]): Hit | undefined {
  const [best] = comments
    .map((comment) => ({ ...comment, found: countTerms(comment.text, terms) }))
    .sort((a, b) => b.found - a.found);
  const match = best && bestMatch(best.text, query, terms);
  if (!match) return undefined;
  const { threadId, text } = best;
  return {
    in: "comment",
    threadId,
    snippet: snippetAround(text, match),
    url: `${url}?thread=${threadId}`,
  };
}

function countTerms(text: string, terms: string[]): number {
  return terms.filter((term) => findTerms(text, [term]).length > 0).length;
}
