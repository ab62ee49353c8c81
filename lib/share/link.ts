import { Problem } from "@/lib/model/problem";
import { decodePayload, encodePayload } from "./codec";
import { findLink, type ShortLink } from "./find-link";
import { parsePayload, type SharePayload } from "./payload";

export const PLANNOTATOR_PORTAL = "https://share.plannotator.ai";

export type ReadLink = { kind: "payload"; payload: SharePayload } | ({ kind: "short" } & ShortLink);

export function encodeLink(payload: SharePayload, base: string): string {
  return `${base.replace(/\/$/, "")}/#${encodePayload(payload)}`;
}

/** Reads a pasted link or a payload file. It makes no request, so a short link is only named. */
export function readLink(pasted: string): ReadLink {
  const link = findLink(pasted);
  switch (link?.kind) {
    case "short":
      return link;
    case "file":
      return { kind: "payload", payload: parsePayload(link.json) };
    case "hash":
      return { kind: "payload", payload: decodeAny(link.candidates) };
    case "bare":
      return { kind: "payload", payload: decodePayload(link.data) };
    case "room":
      throw new Problem(
        "invalid",
        "This is a link to a live Plannotator room, which holds no plan. Ask for a share link from its Export menu.",
      );
    default:
      throw new Problem(
        "invalid",
        "This is not a share link. One looks like https://share.plannotator.ai/#… or …/p/<id>#key=….",
      );
  }
}

/** The first candidate that decodes, or else the failure of the first. */
function decodeAny([first = "", ...others]: string[]): SharePayload {
  try {
    return decodePayload(first);
  } catch (error) {
    try {
      if (others.length > 0) return decodeAny(others);
    } catch {
      // The longest candidate is the likeliest, so its failure is the one to tell.
    }
    throw error;
  }
}
