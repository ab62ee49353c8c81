import js from "@eslint/js";
import next from "@next/eslint-plugin-next";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

const TESTS = ["**/*.test.ts", "test/**", "e2e/**", "bench/**"];
const PURE = ["model", "markdown", "anchoring", "patch", "share", "feedback"];
const DOMAIN = ["reviews", "access", "sync", "notify"];

/** Imports point one way: `folders` may not reach the `above` folders of lib, nor the pages. */
function layer(folders, above, packages = []) {
  const regex = `^(@/(app|components)/|(@/lib/|\\.\\./)(${above.join("|")})/)`;
  return {
    files: folders.map((folder) => `lib/${folder}/**`),
    ignores: TESTS,
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        {
          patterns: [
            { regex, allowTypeImports: true, message: "See Layers in docs/architecture.md." },
            ...packages.map((name) => ({ regex: `^${name}(/|$)` })),
          ],
        },
      ],
    },
  };
}

export default defineConfig(
  globalIgnores([
    ".next",
    "dist",
    "bench/peers",
    "lib/db/generated",
    "next-env.d.ts",
    "test-results",
  ]),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      "no-undef": "off",
      "@typescript-eslint/no-unused-vars": [
        "error",
        { ignoreRestSiblings: true, argsIgnorePattern: "^_" },
      ],
    },
  },
  {
    files: ["**/*.ts", "**/*.tsx"],
    ignores: TESTS,
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  {
    files: ["app/**", "components/**"],
    extends: [next.configs.recommended],
    plugins: { "react-hooks": reactHooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      // Attachments need the reader's cookie, which the image optimiser would not send.
      "@next/next/no-img-element": "off",
      // A review holds a socket and highlights; a full page load is the cheap way to drop them.
      "@next/next/no-html-link-for-pages": "off",
    },
  },
  layer(PURE, [...DOMAIN, "db", "runtime", "api", "server", "cli"], ["next", "react", "pg"]),
  layer(["db", "runtime"], [...DOMAIN, "api", "server", "cli"]),
  layer(DOMAIN, ["api", "server", "cli"]),
  layer(["cli"], [...DOMAIN, "db", "runtime", "server"]),
);
