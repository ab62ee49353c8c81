/**
 * Turbopack requires an external package as `name-<hash>`, through a link in .next/node_modules.
 * A tarball holds no links, so this puts the packages' own names back.
 */
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "@/lib/runtime/paths";

const links = packagePath(".next/node_modules");
const server = packagePath(".next/server");

const hashed = readdirSync(links).flatMap((name) =>
  name.startsWith("@") ? readdirSync(join(links, name)).map((inner) => `${name}/${inner}`) : name,
);

for (const file of readdirSync(server, { recursive: true, encoding: "utf8" })) {
  if (!file.endsWith(".js")) continue;
  const code = readFileSync(join(server, file), "utf8");
  const plain = hashed.reduce(
    (text, name) => text.replaceAll(name, name.replace(/-\w+$/, "")),
    code,
  );
  if (plain !== code) writeFileSync(join(server, file), plain);
}
rmSync(links, { recursive: true });
