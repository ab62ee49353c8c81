import { Problem } from "@/lib/model/problem";
import { offload } from "@/lib/runtime/offload";
import { isCodeDraft } from "../threads/draft";
import type { KindRules } from "./rules";

export const planRules: KindRules = {
  async place(content, drafts) {
    const planDrafts = drafts.map((draft) => {
      if (!isCodeDraft(draft)) return draft;
      throw new Problem("invalid", `A "${draft.type}" is for a diff, and this review is a plan.`);
    });
    return offload("placeInPlan", content, planDrafts);
  },

  carry: (before, after, notes) => offload("carryPlanNotes", before, after, notes),

  feedback(content, notes, preface) {
    const planNotes = notes.filter((note) => "createdA" in note);
    return offload("writePlanFeedback", content, planNotes, preface);
  },
};
