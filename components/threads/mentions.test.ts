import { expect, test } from "vitest";
import { mentionAt, mentionedIn } from "./mentions";

const people = [
  { id: "ann", name: "Ann" },
  { id: "lee", name: "Ann Lee" },
  { id: "min", name: "민준" },
];
const offered = (text) => mentionAt(text, text.length, people).people.map(({ id }) => id);

test("completion matches the start of any word of a name", () => {
  expect(offered("ask @")).toEqual(["ann", "lee", "min"]);
  expect(offered("ask @le")).toEqual(["lee"]);
  expect(offered("ask @민")).toEqual(["min"]);
  expect(mentionAt("ask @le now", 7, people).start).toBe(4);
});

test("an e-mail address is no mention", () => {
  expect(offered("ops@a")).toEqual([]);
  expect(mentionedIn("ops@Ann.example", people)).toEqual([]);
});

test("the longest whole name wins", () => {
  expect(mentionedIn("@Ann Lee, and @민준님", people)).toEqual(["lee", "min"]);
  expect(mentionedIn("@Ann please", people)).toEqual(["ann"]);
  expect(mentionedIn("@Annotated", people)).toEqual([]);
});

test("a first name is enough, in any case, unless two people have it", () => {
  const team = ["Mina Cho", "Tom Berg", "Tom Ito"].map((name) => ({ id: name, name }));
  expect(mentionedIn("@mina, what do you think?", team)).toEqual(["Mina Cho"]);
  expect(mentionedIn("@Tom or @Minaret", team)).toEqual([]);
});
