import { mix } from "./mix";

const ENDING = /(?<=^[a-z]{3,}?)(?:ations?|ions?|ings?|ies|ied|ed|es|ly|[ey]|(?<!s)s)$/;

/** Stands for any step's number, since steps are renumbered. */
export const STEP_NUMBER = 0;
export const STEP_WORDS = ["step", "phase", "stage", "part", "task", "milestone"];

/** A short plan is too small a sample to show that these say little. */
const FILLERS = [
  ..."a an the and or of to in on at by for with from as is are be it this that we will not".split(
    " ",
  ),
  ..."은는이가을를의에다한的了和在是",
  ...STEP_WORDS,
];

/** Numbers each word's stem. Both texts of a comparison share one. */
export class Vocabulary {
  /** By hash, which is much quicker than by text. A rare clash only makes two words look alike. */
  private readonly byWord = new Map<number, number>();
  private readonly byStem = new Map([["#", STEP_NUMBER]]);
  /** Ids below this are those of fillers. */
  readonly fillers: number;

  constructor() {
    for (const word of FILLERS) this.idOf(word);
    this.fillers = this.size;
  }

  get size(): number {
    return this.byStem.size;
  }

  idOf(word: string): number {
    let hash = 0;
    for (let at = 0; at < word.length; at++) hash = mix(hash, word.charCodeAt(at));
    let id = this.byWord.get(hash);
    if (id !== undefined) return id;
    const stem = word.length > 24 ? word : word.toLowerCase().replace(ENDING, "");
    id = this.byStem.getOrInsert(stem, this.size);
    this.byWord.set(hash, id);
    return id;
  }
}
