import { db } from "@/lib/db/client";
import type { User } from "@/lib/db/rows";
import { countAttempt } from "../attempts";
import { passwordMatches } from "./passwords";

/** The user with this address and password. An unknown address fails just as a wrong password. */
export async function checkPassword(
  { email, password }: { email: string; password: string },
  address: string,
): Promise<User | null> {
  const forgive = await countAttempt("password", { address, account: email });
  const user = await db().User.first({ email });
  if (!(await passwordMatches(user?.passwordHash, password))) return null;
  await forgive();
  return user;
}
