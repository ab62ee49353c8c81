import { setImmediate } from "node:timers/promises";
import { type Actor, identityOf } from "@/lib/access/actor";
import type { Entry } from "@/lib/model/entry";
import { writeEntries } from "@/lib/sync/entries";
import { addToSummary, emptySummary, type ImportSummary } from "./import-summary";
import { recordSharedEntries } from "./shared-entries";
import { type Importing, type StagedImport, stageImport } from "./stage-import";
import type { Portion } from "./tasks";

/** The member who answers for imported text: the importer, or the one whom their agent acts for. */
export function sponsorOf(actor: Actor): Importing["sponsor"] {
  const { id, name, sponsor } = identityOf(actor);
  return sponsor ?? { id, name: name ?? "" };
}

/** If it is cut off, running it again adds the rest. */
export async function writeImport(
  actor: Actor,
  reviewId: string,
  portions: string[],
  importing: Importing,
): Promise<ImportSummary> {
  const summary = emptySummary(importing.version);
  for (const json of portions) {
    const portion = JSON.parse(json) as Portion;
    let staged!: StagedImport;
    await writeEntries(
      reviewId,
      identityOf(actor),
      (entries) => (staged = stageImport(portion, importing, entries)),
    );
    await recordSharedEntries(reviewId, staged.keys);
    addToSummary(summary, staged, portion.threads.length);
  }
  return summary;
}

export async function previewImport(
  portions: string[],
  importing: Importing,
  entries: Entry[],
): Promise<ImportSummary> {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const summary = emptySummary(importing.version);
  for (const json of portions) {
    const portion = JSON.parse(json) as Portion;
    addToSummary(summary, stageImport(portion, importing, byId), portion.threads.length);
    await setImmediate();
  }
  return summary;
}
