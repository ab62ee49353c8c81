import { hash, verify } from "@node-rs/argon2";

/** Argon2id with 19 MiB and two passes. One password typed on two keyboards is one password. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"), { memoryCost: 19_456, timeCost: 2 });
}

/** Takes as long for an account that does not exist, so that the time tells nothing. */
export async function passwordMatches(
  passwordHash: string | null | undefined,
  password: string,
): Promise<boolean> {
  if (passwordHash) return verify(passwordHash, password.normalize("NFKC"));
  await hashPassword(password);
  return false;
}
