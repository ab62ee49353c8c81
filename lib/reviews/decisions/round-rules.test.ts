import { expect, test } from "vitest";
import { outcomeOf } from "./round-rules";

const person = (id) => ({ id, name: id });

/** Verdicts are in order, such as "a+ o-": `a` approves, then the owner asks for changes. */
function outcome(reviewers, verdicts, requiredApprovals) {
  const given = verdicts.split(" ").map(([id, sign]) => ({
    by: person(id),
    verdict: sign === "+" ? "approve" : "request-changes",
  }));
  const tally = { owner: person("o"), reviewers: [...reviewers].map(person), requiredApprovals };
  return outcomeOf({ ...tally, verdicts: given }, given.at(-1).by.id === "o");
}

test.each([
  ["", "a+", 0, null],
  ["", "a-", 0, null],
  ["", "a+", 1, null],
  ["", "o+", 0, "approved"],
  ["ab", "o-", 2, "changes-requested"],
  ["ab", "a- o+", 0, "approved"],
  ["ab", "a-", 0, null],
  ["ab", "a+ c+", 0, null],
  ["ab", "a+ b+", 0, "approved"],
  ["ab", "a- b+", 0, "changes-requested"],
  ["a", "c- a+", 0, "changes-requested"],
  ["a", "a+", 2, null],
  ["a", "a-", 2, "changes-requested"],
  ["a", "a+ c+", 2, "approved"],
  ["", "o+", 1, null],
  ["", "o+ a+", 1, "approved"],
  ["", "o+ b- a+", 1, null],
  ["ab", "o+ a+", 1, null],
])("reviewers %j, verdicts %j, %i required: %s", (reviewers, verdicts, required, expected) => {
  expect(outcome(reviewers, verdicts, required)).toBe(expected);
});
