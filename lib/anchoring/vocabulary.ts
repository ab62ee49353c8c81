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
  private readonly byWord = new Map<string, number>();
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
    let id = this.byWord.get(word);
    if (id !== undefined) return id;
    const stem = word.length > 24 ? word : word.toLowerCase().replace(ENDING, "");
    id = this.byStem.get(stem) ?? this.size;
    this.byStem.set(stem, id);
    this.byWord.set(word, id);
    return id;
  }
}
