import { createTwoFilesPatch } from "diff";
import type { DiffResult } from "@/lib/model/document";
import { renderPlan, type RenderedPlan } from "./render";

export function renderComparison(_older: string, newer: string): RenderedPlan {
  return renderPlan(newer);
}

export function diffSource(original: string, modified: string): DiffResult {
  return { original, modified, diffText: createTwoFilesPatch("a", "b", original, modified) };
}
