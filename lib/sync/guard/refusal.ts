import { Problem, type ProblemCode } from "@/lib/model/problem";

/** The guard's no. A command passes it on like any `Problem`; a socket is closed with it. */
export class Refusal extends Problem {
  /** The entry at fault, where the rest of the update would do without it. */
  readonly entryId?: string;
  /** It builds on something that the server has not received. */
  readonly premature?: boolean;

  constructor(
    code: ProblemCode,
    message: string,
    about: Pick<Refusal, "entryId" | "premature"> = {},
  ) {
    super(code, message);
    this.entryId = about.entryId;
    this.premature = about.premature;
  }
}
