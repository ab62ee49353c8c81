import { homedir } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { Problem } from "@/lib/model/problem";
import { DEFAULT_PASTE_SERVICE } from "@/lib/share/short-link";

const postgresUrl = z
  .string()
  .regex(/^postgres(ql)?:\/\//, "must look like postgres://user:password@host/database");

const address = z.url({
  protocol: /^https?$/,
  error: "must be an address such as https://example.com",
});

const origin = address
  .transform((text) => new URL(text))
  .refine((url) => url.pathname === "/", "must have no path")
  .transform((url) => url.origin);

const commaSeparated = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));
const secret = z.string().min(32, "must have 32 characters or more");

function integer(min: number, max: number) {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error);
}

/** Every variable that the server reads. docs/self-hosting.md has the same table. */
const variables = z.object({
  PORT: integer(1, 65_535).default(3000),
  HOST: z.string().default("127.0.0.1"),
  PLANROOM_URL: origin.optional(),
  PLANROOM_TRUSTED_PROXIES: integer(0, 10).default(0),
  DATABASE_URL: postgresUrl.optional(),
  DATABASE_LISTEN_URL: postgresUrl.optional(),
  DATABASE_POOL_SIZE: integer(1, 1000).default(10),
  PLANROOM_DATA_DIR: z
    .string()
    .prefault("~/.planroom")
    .transform((path) => resolve(path.replace(/^~(?=$|\/)/, homedir))),
  PLANROOM_INIT_EMAIL: z.email("must be an e-mail address").optional(),
  PLANROOM_INIT_PASSWORD: z.string().optional(),
  PLANROOM_INIT_TOKEN: secret.optional(),
  PLANROOM_PASTE_HOSTS: commaSeparated.pipe(z.array(origin)).default([DEFAULT_PASTE_SERVICE]),
  PLANROOM_METRICS_TOKEN: secret.optional(),
  PLANROOM_LOG_LEVEL: z
    .enum(
      ["debug", "info", "warn", "error", "silent"],
      "must be debug, info, warn, error or silent",
    )
    .default("info"),
  PLANROOM_WEBHOOK_ALLOW_PRIVATE: z.stringbool({ error: "must be true or false" }).default(false),
  SMTP_URL: z
    .string()
    .regex(/^smtps?:\/\//, "must look like smtps://user:password@host")
    .optional(),
  SMTP_FROM: z.string().optional(),
  AUTH_SECRET: secret.optional(),
  AUTH_GITHUB_ID: z.string().optional(),
  AUTH_GITHUB_SECRET: z.string().optional(),
  AUTH_GOOGLE_ID: z.string().optional(),
  AUTH_GOOGLE_SECRET: z.string().optional(),
  AUTH_OIDC_ISSUER: address.optional(),
  AUTH_OIDC_ID: z.string().optional(),
  AUTH_OIDC_SECRET: z.string().optional(),
  AUTH_OIDC_NAME: z.string().optional(),
});

export type Config = z.output<typeof variables>;
type Name = keyof Config;

/** Variables that are useless without certain others. */
const NEEDS: Partial<Record<Name, Name[]>> = {
  DATABASE_LISTEN_URL: ["DATABASE_URL"],
  PLANROOM_INIT_EMAIL: ["PLANROOM_INIT_PASSWORD"],
  PLANROOM_INIT_PASSWORD: ["PLANROOM_INIT_EMAIL"],
  PLANROOM_INIT_TOKEN: ["PLANROOM_INIT_EMAIL"],
  AUTH_GITHUB_ID: ["AUTH_GITHUB_SECRET"],
  AUTH_GOOGLE_ID: ["AUTH_GOOGLE_SECRET"],
  AUTH_OIDC_ISSUER: ["AUTH_OIDC_ID", "AUTH_OIDC_SECRET"],
};

export function parseConfig(env: Record<string, string | undefined>): Config {
  // Compose files and shells often pass an unset variable as an empty one.
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
  const parsed = variables.safeParse(given);
  const faults = [
    ...(parsed.error?.issues ?? []).map(({ path, message }) => `${String(path[0])} ${message}.`),
    ...Object.entries(NEEDS).flatMap(([name, others]) =>
      others
        .filter((other) => given[name] && !given[other])
        .map((other) => `${name} needs ${other}.`),
    ),
  ];
  if (!parsed.success || faults.length > 0) throw new Problem("invalid", faults.join("\n"));
  return parsed.data;
}

export const VARIABLES = Object.keys(variables.shape);
let cached: { key: string; config: Config } | undefined;

/** The validated environment. */
export function config(): Config {
  const key = VARIABLES.map((name) => process.env[name]).join("\0");
  if (cached?.key !== key) cached = { key, config: parseConfig(process.env) };
  return cached.config;
}
