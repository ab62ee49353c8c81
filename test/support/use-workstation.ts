import { afterAll, beforeAll } from "vitest";
import { startServer, type TestServer } from "./server";
import { createWorkstation, type Workstation } from "./workstation";

/** Gives a test file a server and a machine that talks to it, both filled in before its first test. */
export function useWorkstation() {
  const [server, machine] = [{} as TestServer, {} as Workstation];
  beforeAll(async () => {
    Object.assign(server, await startServer());
    Object.assign(machine, await createWorkstation(server));
  });
  afterAll(async () => {
    await server.close();
    machine.remove();
  });
  return { server, machine };
}
