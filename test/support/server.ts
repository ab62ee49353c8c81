import { createClient, type ApiClient } from "@/lib/api/client";
import { packagePath } from "@/lib/runtime/paths";
import { bundle, bundleWorkers } from "@/scripts/bundle";
import { freePort } from "./free-port";
import { type Running, startProcess } from "./process";
import { createStorage, type Storage } from "./storage";

/** The first account of every test server. The token is a personal one. */
export const OPERATOR = {
  email: "olive@example.com",
  password: "a long test password",
  token: "test-operator-token-0123456789abcdef",
};

export interface ServerOptions {
  /** Serve pages too, from the production build, which must exist: `npm run build`. */
  pages?: boolean;
  /** A database that the caller owns, to share between servers. Otherwise it gets a fresh one. */
  storage?: Storage;
  /** Variables to add. An empty one counts as unset. */
  env?: Record<string, string>;
}

export interface TestServer {
  url: string;
  /** The API, as the operator. */
  api: ApiClient;
  env: Record<string, string | undefined>;
  pid(): number;
  /** All that it has printed. */
  output(): string;
  /** Resolves to the exit code. */
  kill(signal?: NodeJS.Signals): Promise<number | null>;
  /** Starts it again after `kill`, on the same port and data. */
  start(): Promise<void>;
  /** Ends it, and removes the database unless that was given. */
  close(): Promise<void>;
}

let bundled: Promise<unknown> | undefined;

/** The real server, as a process. Resolves once it is ready. */
export async function startServer(options: ServerOptions = {}): Promise<TestServer> {
  await (bundled ??= Promise.all([
    bundleWorkers(),
    bundle(["test/support/api-server.ts"], { outdir: "dist/test" }),
  ]));
  const args = options.pages ? ["dist/node/planroom.js", "serve"] : ["dist/test/api-server.js"];
  const storage = options.storage ?? (await createStorage());
  const env = {
    PORT: String(await freePort()),
    DATABASE_URL: "",
    PLANROOM_URL: "",
    PLANROOM_INIT_EMAIL: OPERATOR.email,
    PLANROOM_INIT_PASSWORD: OPERATOR.password,
    PLANROOM_INIT_TOKEN: OPERATOR.token,
    ...storage.env,
    ...options.env,
  };
  const url = `http://127.0.0.1:${env.PORT}`;
  const runs: Running[] = [];

  const server: TestServer = {
    url,
    env,
    api: createClient(url, OPERATOR.token),
    pid: () => runs.at(-1)!.pid,
    output: () => runs.map((run) => run.output()).join(""),
    async kill(signal) {
      runs.at(-1)!.kill(signal);
      return (await runs.at(-1)!.done).code;
    },
    async start() {
      runs.push(startProcess(process.execPath, args, { cwd: packagePath(), env }));
      await runs.at(-1)!.prints(/Planroom is running/);
    },
    async close() {
      await server.kill();
      if (!options.storage) await storage.remove();
    },
  };
  await server.start().catch((error) => server.close().then(() => Promise.reject(error)));
  return server;
}
