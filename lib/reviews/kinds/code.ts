import { Problem } from "@/lib/model/problem";
import { exportCodeFeedback } from "@/lib/feedback/code";
import { offload } from "@/lib/runtime/offload";
import { type Draft, isCodeDraft, toGlobalComment } from "../threads/draft";
import type { KindRules, PlacedDraft } from "./rules";

export const codeRules: KindRules = {
  async place(content, drafts) {
    const quotes = (await offload("quoteCodeLines", content, drafts.filter(isCodeDraft))).values();
    return drafts.map((draft) =>
      isCodeDraft(draft)
        ? { ...draft, kind: "code-annotation", originalText: quotes.next().value ?? "" }
        : onWholeChange(draft),
    );
  },

  async carry(before, after, notes) {
    // The room takes any well-formed note, so one meant for a plan can turn up here.
    const onLines = notes.flatMap(({ note, range }) =>
      note.kind === "code-annotation" && "filePath" in range ? [{ note, range }] : [],
    );
    const fates = await offload("carryCodeNotes", before, after, onLines);
    const fateOf = new Map(onLines.map(({ note }, index) => [note.id, fates[index]]));
    return notes.map(({ note }) => fateOf.get(note.id) ?? { placement: { state: "unplaced" } });
  },

  feedback: async (_content, notes, preface) => exportCodeFeedback(notes, preface),
};

function onWholeChange(draft: Draft): PlacedDraft {
  if (draft.type === "GLOBAL_COMMENT") return toGlobalComment(draft);
  throw new Problem(
    "invalid",
    `A "${draft.type}" is for a plan. On a diff, use comment, suggestion, concern or GLOBAL_COMMENT.`,
  );
}
