/**
 * A prop is sent to the browser as data, besides the markup made from it, which would double a long
 * plan. So the page hands its HTML to the server's render directly, and the prop is only a claim.
 * That is why links to a review are plain ones: Next's router would bring no markup.
 */
import { singleton } from "@/lib/runtime/singleton";

export type HtmlClaim = string;

const LONGEST_RENDER_MS = 30_000;
const waiting = singleton("html-handover", () => new Map<HtmlClaim, string>());

export function handOver(html: string): HtmlClaim {
  const claim = crypto.randomUUID();
  waiting.set(claim, html);
  setTimeout(() => waiting.delete(claim), LONGEST_RENDER_MS).unref();
  return claim;
}

export function claimedHtml(claim: HtmlClaim): string | undefined {
  return waiting.get(claim);
}
