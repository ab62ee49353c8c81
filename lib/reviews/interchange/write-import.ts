import { type Actor, identityOf } from "@/lib/access/actor";
import { writeEntries } from "@/lib/sync/entries";
import { recordSharedEntries } from "./shared-entries";
import { type Importing, type ImportSummary, type StagedImport, stageImport } from "./stage-import";

/** The member who answers for imported text: the importer, or the one whom their agent acts for. */
export function sponsorOf(actor: Actor): Importing["sponsor"] {
  const { id, name, sponsor } = identityOf(actor);
  return sponsor ?? { id, name: name ?? "" };
}

export async function writeImport(
  actor: Actor,
  reviewId: string,
  importing: Importing,
): Promise<ImportSummary> {
  let staged!: StagedImport;
  await writeEntries(reviewId, identityOf(actor), (entries) => {
    staged = stageImport(importing, entries);
    return staged;
  });
  await recordSharedEntries(reviewId, staged.keys);
  return staged.summary;
}
