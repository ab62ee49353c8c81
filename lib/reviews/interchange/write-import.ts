import { setImmediate } from "node:timers/promises";
import { type Actor, identityOf } from "@/lib/access/actor";
import type { Entry } from "@/lib/model/entry";
import { writeEntries } from "@/lib/sync/entries";
import { type ImportSummary, summarizeImport } from "./import-summary";
import { recordSharedEntries } from "./shared-entries";
import { type Importing, type StagedImport, stageImport } from "./stage-import";

/** The member who answers for imported text: the importer, or the one whom their agent acts for. */
export function sponsorOf(actor: Actor): Importing["sponsor"] {
  const { id, name, sponsor } = identityOf(actor);
  return sponsor ?? { id, name: name ?? "" };
}

/** Threads, or images, in one commit. More would hold up every other room in the process. */
const PORTION = 250;

function* portionsOf({ threads, images, keys }: Importing["link"]): Generator<Importing["link"]> {
  for (let at = 0; at < Math.max(threads.length, images.length); at += PORTION) {
    const cut = <Item>(items: Item[]): Item[] => items.slice(at, at + PORTION);
    yield {
      threads: cut(threads),
      images: cut(images),
      keys: { threads: cut(keys.threads), images: cut(keys.images) },
    };
  }
}

/** If it is cut off, running it again adds the rest. */
export async function writeImport(
  actor: Actor,
  reviewId: string,
  importing: Importing,
): Promise<ImportSummary> {
  const written: StagedImport[] = [];
  for (const link of portionsOf(importing.link)) {
    let staged!: StagedImport;
    await writeEntries(
      reviewId,
      identityOf(actor),
      (entries) => (staged = stageImport({ ...importing, link }, entries)),
    );
    await recordSharedEntries(reviewId, staged.keys);
    written.push(staged);
  }
  return summarizeImport(written, importing.link.threads.length, importing.version);
}

export async function previewImport(
  importing: Importing,
  entries: Entry[],
): Promise<ImportSummary> {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const staged: StagedImport[] = [];
  for (const link of portionsOf(importing.link)) {
    staged.push(stageImport({ ...importing, link }, byId));
    await setImmediate();
  }
  return summarizeImport(staged, importing.link.threads.length, importing.version);
}
