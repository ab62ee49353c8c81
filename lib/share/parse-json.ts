import { LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";

/** Parsing gives each list or object far more memory than its two brackets take. */
const MAX_CONTAINERS = 50 * LIMITS.entriesPerReview;

function countContainers(json: string): number {
  let [count, inString] = [0, false];
  for (let at = 0; at < json.length; at++) {
    const unit = json[at];
    if (unit === "\\") at++;
    else if (unit === '"') inString = !inString;
    else if (!inString && (unit === "[" || unit === "{")) count++;
  }
  return count;
}

/** Undefined if it is not JSON. */
export function parseJson(json: string): unknown {
  if (json.length > MAX_CONTAINERS && countContainers(json) > MAX_CONTAINERS) {
    throw new Problem("too-large", "This share link holds more lists than any review could.");
  }
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
