import type { Condition, TimeField } from "@/lib/db/rows";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const LIFETIMES = {
  signIn: 30 * DAY,
  guestCookie: 365 * DAY,
  invitationCookie: 15 * MINUTE,
  passwordReset: 2 * HOUR,
  deviceLogin: 15 * MINUTE,
  idempotencyKey: DAY,
} as const;

export function fromNow(milliseconds: number): Date {
  return new Date(Date.now() + milliseconds);
}

export function unexpired({ expiresAt }: { expiresAt: TimeField }): Condition {
  return expiresAt.gt(new Date());
}
