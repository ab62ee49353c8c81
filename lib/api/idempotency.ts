/**
 * A POST that repeats an `Idempotency-Key` gets the first one's reply. Replies hold tokens and
 * text that may be erased later, so each is stored under a key that only its caller can supply.
 */
import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import sql from "sql-template-tag";
import { bearerToken } from "@/lib/access/authenticate";
import { readCookie } from "@/lib/access/cookies";
import { hashSecret } from "@/lib/access/secrets";
import { db } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import { Problem } from "@/lib/model/problem";

/** A running request renews its claim. One that has not for this long has died with its process. */
const ABANDONED_AFTER_SECONDS = 30;
const RENEW_MS = 5000;

/** Known to be alive even while their renewals queue for the database. */
const runningHere = new Set<string>();

export async function idempotently(
  request: Request,
  { input, upload }: { input: object; upload?: Buffer },
  run: () => Promise<Response>,
): Promise<Response> {
  const { headers, url } = request;
  const credential =
    bearerToken(headers) ?? readCookie(headers, "session") ?? readCookie(headers, "guest");
  const scope = JSON.stringify([credential, new URL(url).pathname, headers.get("idempotency-key")]);
  const cipherKey = hash("sha256", `reply ${scope}`, "buffer");
  const key = hashSecret(scope);
  const inputHash = hashSecret(
    scope + JSON.stringify(input) + (upload ? hash("sha256", upload) : ""),
  );

  while (runningHere.has(key) || !(await claim(key, inputHash))) {
    const earlier = await db().KeyedRequest.first({ key });
    if (earlier && earlier.inputHash !== inputHash)
      throw new Problem("conflict", "This Idempotency-Key was used for a different request.");
    if (earlier?.reply) return unseal(earlier.reply, cipherKey);
    await sleep(100, undefined, { signal: request.signal });
  }

  return holdingClaim(key, async () => {
    const response = await run().catch(async (error: unknown) => {
      await db().KeyedRequest.where({ key }).deleteAndCount();
      throw error;
    });
    const reply = await seal(response.clone(), cipherKey);
    await db().KeyedRequest.where({ key }).updateAndCount({ reply });
    return response;
  });
}

function holdingClaim(key: string, work: () => Promise<Response>): Promise<Response> {
  runningHere.add(key);
  const renewal = setInterval(() => {
    const renewed = query(sql`UPDATE "KeyedRequest" SET "startedAt" = now() WHERE key = ${key}`);
    // The next renewal tries again.
    renewed.catch(() => {});
  }, RENEW_MS);
  return work().finally(() => {
    clearInterval(renewal);
    runningHere.delete(key);
  });
}

async function claim(key: string, inputHash: string): Promise<boolean> {
  const claimed = await query(sql`
    INSERT INTO "KeyedRequest" AS earlier (key, "inputHash") VALUES (${key}, ${inputHash})
    ON CONFLICT (key) DO UPDATE SET "startedAt" = now()
    WHERE earlier.reply IS NULL AND earlier."inputHash" = ${inputHash}
      AND earlier."startedAt" < now() - make_interval(secs => ${ABANDONED_AFTER_SECONDS})
    RETURNING key`);
  return claimed.length > 0;
}

const CIPHER = "aes-256-ctr";
const IV_BYTES = 16;

interface StoredReply {
  status: number;
  headers: [string, string][];
  body: string;
}

async function seal(response: Response, key: Buffer): Promise<Uint8Array<ArrayBuffer>> {
  const { status, headers } = response;
  const stored: StoredReply = { status, headers: [...headers], body: await response.text() };
  const iv = randomBytes(IV_BYTES);
  return Buffer.concat([iv, createCipheriv(CIPHER, key, iv).update(JSON.stringify(stored))]);
}

function unseal(sealed: Uint8Array, key: Buffer): Response {
  const decipher = createDecipheriv(CIPHER, key, sealed.subarray(0, IV_BYTES));
  const json = decipher.update(sealed.subarray(IV_BYTES)).toString();
  const { body, ...init } = JSON.parse(json) as StoredReply;
  return new Response(body || null, init);
}
