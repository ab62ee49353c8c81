import { afterAll, beforeAll } from "vitest";
import { openDatabase } from "@/lib/db/open";
import { createStorage, type Storage } from "./storage";

/** Gives a test file a fresh migrated database: embedded, or on the server at TEST_DATABASE_URL. */
export function useDatabase(): () => Storage {
  let storage: Storage;
  let close: (() => Promise<void>) | undefined;
  beforeAll(async () => {
    storage = await createStorage();
    close = await openDatabase(storage.env);
  });
  afterAll(async () => {
    await close?.();
    await storage?.remove();
  });
  return () => storage;
}
