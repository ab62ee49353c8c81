import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { btree_gin } from "@electric-sql/pglite/contrib/btree_gin";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { unaccent } from "@electric-sql/pglite/contrib/unaccent";

/** What migrations may name in CREATE EXTENSION. */
export const EXTENSIONS = { btree_gin, pg_trgm, unaccent };

const SETTINGS = [
  "wal_sync_method=fsync",
  "min_wal_size=32MB",
  "max_wal_size=64MB",
  "log_min_messages=fatal",
  "log_min_error_statement=panic",
];

export async function openPglite(folder: string, onLog: (line: string) => void): Promise<PGlite> {
  // A first start that was cut short leaves half a database, which holds nothing yet.
  const unfinished = `${folder}.unfinished`;
  if (fs.existsSync(unfinished)) fs.rmSync(folder, { recursive: true, force: true });
  if (!fs.existsSync(folder)) fs.writeFileSync(unfinished, "");
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });

  const pglite = await PGlite.create(folder, {
    extensions: EXTENSIONS,
    onStderr: (line) => (onLog(line), false),
    startParams: [
      ...PGlite.defaultStartParams.filter((flag) => flag !== "-F"),
      ...SETTINGS.flatMap((setting) => ["-c", setting]),
    ],
  });
  passFsyncToDisk(pglite);
  fs.rmSync(unfinished, { force: true });
  return pglite;
}

/** Emscripten's file system ignores fsync. This is an internal API, so a test checks that it fires. */
function passFsyncToDisk(pglite: PGlite): void {
  const { node } = pglite.Module.FS.lookupPath(PGlite.paths.PGDATA, {});
  Object.assign((node as unknown as { stream_ops: object }).stream_ops, {
    fsync({ nfd }: { nfd?: number }) {
      // Folders are opened without a descriptor of the host's.
      if (nfd !== undefined) fs.fsyncSync(nfd);
      return 0;
    },
  });
}
