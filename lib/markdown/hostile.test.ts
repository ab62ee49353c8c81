import { expect, it } from "vitest";
import { HOSTILE } from "@/test/support/hostile-markdown";
import { renderPlan } from "./render";

/** `bench/markdown.ts --hostile` times these at the largest size of a plan. */
const SIZE = 30_000;
const REFUSED = ['"> # a\\nb\\n"', "lazy lines in deep quotes"];

it.each(Object.keys(HOSTILE))("renders or refuses %s, with HTML in proportion", (name) => {
  const render = () => renderPlan(HOSTILE[name](SIZE)).html;
  if (REFUSED.includes(name)) expect(render).toThrow(/End it with a blank line/);
  else expect(render().length).toBeLessThan(50 * SIZE);
});
