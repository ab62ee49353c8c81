/** Reduces text to what a quote and its passage have in common. */

export interface Folded {
  /** The text that was folded, with look-alikes made equal. No offset has moved. */
  text: string;
  units: Uint16Array;
  /** Where each unit is in `text`. */
  at: Int32Array;
}

/** Stands for every unit of an emoji and of a `:shortcode:`, which Plannotator shows as one. */
export const EMOJI = "\uE000";
export const BULLET = "•";

const LOOK_ALIKES: [RegExp, string][] = [
  [/[“”]/g, '"'],
  [/[‘’]/g, "'"],
  [/[–—]/g, "-"],
  [/(?<![\w:]):[a-z\d+-][\w+-]{1,40}:(?!\w)|\p{Extended_Pictographic}[\uFE0F\u200D]*/gu, EMOJI],
];

const [SPACE, MARK] = [1, 2];
const KINDS = new Uint8Array(0x10000);
for (const unit of " \t\n\r\f\v\u00A0\u2028\u2029\u3000\uFEFF") KINDS[unit.charCodeAt(0)] = SPACE;
for (const unit of `*_~\`|#<>+-[]()!\\${BULLET}${EMOJI}`) KINDS[unit.charCodeAt(0)] = MARK;

export function isSpace(text: string, at: number): boolean {
  return KINDS[text.charCodeAt(at)] === SPACE;
}

/** Any run of white space is one space, and there is none at either end. */
export function foldSpaces(text: string): Folded {
  const units = new Uint16Array(text.length);
  const at = new Int32Array(text.length);
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    const space = isSpace(text, index);
    if (space && (length === 0 || units[length - 1] === 32)) continue;
    units[length] = space ? 32 : text.charCodeAt(index);
    at[length++] = index;
  }
  if (units[length - 1] === 32) length--;
  return { text, units: units.subarray(0, length), at: at.subarray(0, length) };
}

/** Blind to white space, Markdown marks, bullets, emoji and smart punctuation. */
export function foldMarks(original: string): Folded {
  const text = LOOK_ALIKES.reduce(
    (result, [pattern, plain]) => result.replace(pattern, (match) => plain.repeat(match.length)),
    original,
  );
  const room = text.length + 2 * (text.split("…").length - 1);
  const units = new Uint16Array(room);
  const at = new Int32Array(room);
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (KINDS[unit]) continue;
    const ellipsis = unit === 0x2026;
    for (let copies = ellipsis ? 3 : 1; copies > 0; copies--) {
      units[length] = ellipsis ? 0x2e : unit;
      at[length++] = index;
    }
  }
  return { text, units: units.subarray(0, length), at: at.subarray(0, length) };
}
