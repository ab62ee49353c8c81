import sql from "sql-template-tag";
import { pool } from "@/lib/db/client";
import type { Role } from "@/lib/db/rows";
import { openToSql } from "./standing";

export interface Person {
  id: string;
  name: string;
  email: string;
  role: Role;
}

/** The members who may see a review, by name. */
export async function audienceOf(review: { id: string }): Promise<Person[]> {
  const { rows } = await pool().query<Person>(
    `SELECT u.id, u.name, u.email, m.role
     FROM "Review" r
     JOIN "Membership" m ON m."workspaceId" = r."workspaceId"
     JOIN "User" u ON u.id = m."userId"
     WHERE r.id = $1 AND ${openToSql(sql`u.id`).text}
     ORDER BY u.name, u.id`,
    [review.id],
  );
  return rows;
}
