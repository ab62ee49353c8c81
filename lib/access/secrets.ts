import { createHash, randomBytes } from "node:crypto";

/** 160 random bits, in hex so that no chat program trims a link's last character. */
export function newSecret(): string {
  return randomBytes(20).toString("hex");
}

/** What is stored in a secret's place. A random secret needs no slow hash. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}
